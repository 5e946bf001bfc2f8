package render

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
)

const (
	shadowSide  = 400  // cells
	shadowCell  = 0.01 // metres
	shadowAhead = 1.5  // from the camera to the middle of the map
	shadowBias  = 0.004
	shadowFade  = 30 // cells from the map's edge
)

// The lamp shines from above the camera's left shoulder, so it reaches into shelves and fridges.
const lampBehind, lampLeft = 0.25, 0.45

func (c *camera) towardLamp() mgl64.Vec3 {
	return up.Sub(c.ahead.Mul(lampBehind)).Add(c.left.Mul(lampLeft)).Normalize()
}

// shadowMap holds the height of the highest surface along each ray of the lamp. The map is
// sheared, not turned, so a level surface has one height and cannot shade itself.
type shadowMap struct {
	cells [shadowSide * shadowSide]sample
	// from takes a point to its cell and its height.
	from   mgl64.Mat4
	points []point
}

func (s *shadowMap) cast(c camera, instances []instance) {
	middle, lamp := c.eye.Add(c.ahead.Mul(shadowAhead)).Vec2().Vec3(0), c.towardLamp()
	// Cells follow the house's axes, as most edges do, and do not creep as the robot drives.
	x := mgl64.Vec3{1, 0, -lamp[0] / lamp[2]}.Mul(1 / shadowCell)
	y := mgl64.Vec3{0, -1, lamp[1] / lamp[2]}.Mul(1 / shadowCell)
	row := func(axis mgl64.Vec3) mgl64.Vec4 { return axis.Vec4(math.Round(shadowSide/2 - axis.Dot(middle))) }
	const lift = 1 // keeps heights positive
	s.from = mgl64.Mat4FromRows(row(x), row(y), up.Vec4(lift), mgl64.Vec4{0, 0, 0, 1})
	clear(s.cells[:])
	for i := range instances {
		if in := &instances[i]; in.role != ofRoom && !in.unseen {
			s.add(in)
		}
	}
}

func (s *shadowMap) add(in *instance) {
	g := grid{s.cells[:], shadowSide, 0, shadowSide, centred}
	toMap, flipped := s.from.Mul4(in.place), in.place.Mat3().Det() < 0
	var t triangle
	for i := range in.mesh.Patches {
		patch := &in.mesh.Patches[i]
		s.points = slices.Grow(s.points[:0], len(patch.Points))
		for j := range patch.Points {
			p := apply(&toMap, vec(&patch.Points[j]))
			s.points = append(s.points, point{p.X, p.Y, p.Z})
		}
		for _, corners := range patch.Triangles {
			a, b, c := &s.points[corners[0]], &s.points[corners[1]], &s.points[corners[2]]
			if flipped {
				b, c = c, b
			}
			if facing(a, b, c) {
				t.set(a, b, c, 0)
				g.fill(&t)
			}
		}
	}
}

// shade is the share of the lamp's light that is cut off at a point of the map. It is smoothed
// over three cells each way.
func (s *shadowMap) shade(x, y, height float64) float64 {
	column, row := int(x), int(y)
	margin := min(column, row, shadowSide-1-column, shadowSide-1-row)
	if margin < 1 {
		return 0
	}
	level := sample(int64((height+shadowBias)*nearnessScale)) << 32
	cells := (*[2*shadowSide + 3]sample)(s.cells[(row-1)*shadowSide+column-1:])
	covered := func(i int) uint64 {
		return (level-cells[i])>>63 | (level-cells[i+1])>>63<<1 | (level-cells[i+2])>>63<<2
	}
	before, own, after := covered(0), covered(shadowSide), covered(2*shadowSide)
	if before|own|after == 0 {
		return 0
	}
	strength := float64(min(margin, shadowFade)) / shadowFade
	if before&own&after == 7 {
		return strength
	}
	a, b, c := spline(x - float64(column))
	sums := [8]float64{0, a, b, a + b, c, a + c, b + c, 1}
	a, b, c = spline(y - float64(row))
	return strength * (a*sums[before] + b*sums[own] + c*sums[after])
}

// spline gives the weights of a quadratic B-spline at t within the middle one of three cells.
func spline(t float64) (before, own, after float64) {
	before, after = (1-t)*(1-t)/2, t*t/2
	return before, 1 - before - after, after
}
