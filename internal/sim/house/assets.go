package house

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/paulmach/orb"

	"rrbench/internal/core/vocab"
	"rrbench/internal/sim/route"
	"rrbench/internal/sim/shape"
)

// notFurniture holds assets whose names have the name of furniture in them.
var notFurniture = regexp.MustCompile(`(?i)dog_?bed|floor_?lamp`)

// furnitureName is the longest name within an asset's id, if that is furniture.
func furnitureName(assetID string) (string, bool) {
	var longest vocab.Mention
	for _, m := range vocab.Standard().Mentions(assetID) {
		if len(m.Words) > len(longest.Words) {
			longest = m
		}
	}
	return longest.Name, longest.Kind == vocab.Surface && longest.Name != vocab.Floor && !notFurniture.MatchString(assetID)
}

// blocks guesses an object's size, which the house does not give. Its position is its middle, so
// that tells its height, and its depth if it has its back to a wall.
func (o thorObject) blocks(name string, walls route.Boxes) []Block {
	kind, _ := shape.Furniture(name)
	b := Block{Centre: o.Position.floor(), Yaw: quarter - mgl64.DegToRad(o.Rotation.Y), Depth: kind.Size.X(), Width: kind.Size.Y()}
	b.Height = mgl64.Clamp(2*o.Position.Y, kind.Min.Z(), kind.Max.Z())
	if match := counterAsset.FindStringSubmatch(o.AssetID); match != nil {
		const foot = 0.305
		width, _ := strconv.Atoi(match[2])
		depth, _ := strconv.Atoi(match[3])
		b.Width, b.Depth = float64(width)*foot, float64(depth)*foot
		return counterRuns(b, strings.ToUpper(match[1]), walls)
	}
	if behind := gap(walls, b.Centre, b.Yaw+math.Pi); behind < kind.Max.X()/2+0.15 {
		b.Depth = mgl64.Clamp(2*behind, kind.Min.X(), kind.Max.X())
		b.Centre = b.Point(orb.Point{b.Depth/2 - behind + skirting - WallThickness/2, 0})
	}
	return []Block{b}
}

// gap is the distance to the first wall in a direction, or 3 m.
func gap(walls route.Boxes, from orb.Point, yaw float64) float64 {
	const far = 3.0
	nearest := far
	for _, w := range walls {
		if share, meets := w.Exit(route.Toward(from, yaw, far), from); meets {
			nearest = min(nearest, (1-share)*far)
		}
	}
	return nearest
}

// counterAsset finds a counter's form, and its width and depth in feet.
var counterAsset = regexp.MustCompile(`(?i)^countertop_([a-z]+)_([1-9]\d?)x([1-9]\d?)`)

// counterRuns fills the outline of a counter. An L or a C is a run along the back, and one or
// two along the sides.
func counterRuns(outline Block, form string, walls route.Boxes) []Block {
	const depth, shortest, seam = 0.62, 0.45, 0.004
	// An outline reaches the middle of the walls that it touches.
	outline.Width, outline.Depth = outline.Width-2*skirting-0.01, max(outline.Depth-2*skirting-0.01, depth)
	if form != "L" && form != "C" {
		return []Block{outline}
	}
	if form == "L" && gap(walls, outline.Centre, outline.Yaw) < gap(walls, outline.Centre, outline.Yaw+math.Pi) {
		outline.Yaw += math.Pi
	}
	back := outline
	back.Centre, back.Depth = outline.Point(orb.Point{(depth - outline.Depth) / 2, 0}), depth
	sides := []float64{1, -1}
	if gap(walls, outline.Centre, outline.Yaw-quarter) < gap(walls, outline.Centre, outline.Yaw+quarter) {
		slices.Reverse(sides)
	}
	if form == "L" {
		sides = sides[:1]
	}
	runs := []Block{back}
	for _, side := range sides {
		if length := outline.Depth - depth - 2*seam; length >= shortest {
			centre := outline.Point(orb.Point{depth/2 + seam, side * (outline.Width - depth) / 2})
			runs = append(runs, Block{centre, outline.Yaw - side*quarter, length, depth, outline.Height})
		}
	}
	return runs
}
