package house

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/paulmach/orb"
	"github.com/paulmach/orb/planar"

	"rrbench/internal/sim/route"
	"rrbench/internal/sim/shape"
)

// maxGiven leaves room within maxPieces for what is added.
const maxGiven = 150

// placeFurniture furnishes an empty house with a ProcTHOR house's furniture, the largest first. Since
// sizes are guesses, a piece may be nudged or narrowed, and one that still does not fit is left out.
func (h *House) placeFurniture(objects []thorObject) error {
	var pieces []Piece
	walls := h.WallBoxes()
	for _, o := range objects {
		if name, ok := furnitureName(o.AssetID); ok && h.indoors(o.Position.floor()) {
			pieces = append(pieces, Piece{Name: name, Room: h.RoomAt(o.Position.floor()), Blocks: o.blocks(name, walls)})
		}
	}
	if len(pieces) > maxGiven {
		return fmt.Errorf("the house has %d pieces of furniture, and the limit is %d", len(pieces), maxGiven)
	}
	slices.SortStableFunc(pieces, func(a, b Piece) int { return cmp.Compare(b.area(), a.area()) })
	for _, p := range pieces {
		h.fit(p, slices.Concat(walls, h.doorSwings(0.35), h.furnitureBoxes()))
	}
	h.clearWays()
	h.complete()
	return nil
}

func (p Piece) area() (sum float64) {
	for _, b := range p.Blocks {
		sum += b.Width * b.Depth
	}
	return sum
}

// nudges are the shifts that fit tries, the smallest first.
var nudges = func() (all []orb.Point) {
	const step, steps = 0.05, 11
	for x := -steps; x <= steps; x++ {
		for y := -steps; y <= steps; y++ {
			all = append(all, orb.Point{float64(x) * step, float64(y) * step})
		}
	}
	slices.SortStableFunc(all, func(a, b orb.Point) int { return cmp.Compare(math.Hypot(a[0], a[1]), math.Hypot(b[0], b[1])) })
	return all
}()

func (h *House) fit(p Piece, taken route.Boxes) {
	kind, _ := shape.Furniture(p.Name)
	original := p.Blocks
	for _, nudge := range nudges {
		for _, shrink := range []float64{1, 0.9, 0.78} {
			p.Blocks = slices.Clone(original)
			to := original[0].Point(nudge)
			for i, b := range p.Blocks {
				b.Centre = orb.Point{b.Centre[0] + to[0] - original[0].Centre[0], b.Centre[1] + to[1] - original[0].Centre[1]}
				if len(original) == 1 {
					b.Width = max(b.Width*shrink, min(b.Width, kind.Min.Y()))
				}
				p.Blocks[i] = b.rounded()
			}
			if !slices.ContainsFunc(p.Blocks, func(b Block) bool {
				return taken.Overlap(b.Box().Grown(0.002)) || !planar.RingContains(h.Rooms[p.Room].Floor, b.Centre)
			}) {
				h.Furniture = append(h.Furniture, p)
				return
			}
		}
	}
	if len(original) > 1 {
		p.Blocks = original[:len(original)-1]
		h.fit(p, taken)
	}
}

// clearWays takes out furniture until the robot can enter every room: the smallest piece that
// helps, or where no single piece does, simply the smallest.
func (h *House) clearWays() {
	for cut := h.cutOff(h.Routes()); len(cut) > 0; cut = h.cutOff(h.Routes()) {
		all := h.Furniture
		helps := false
		for i := len(all) - 1; i >= 0 && !helps; i-- {
			h.Furniture = slices.Delete(slices.Clone(all), i, i+1)
			helps = len(h.cutOff(h.Routes())) < len(cut)
		}
		if !helps {
			h.Furniture = all[:len(all)-1]
		}
	}
}
