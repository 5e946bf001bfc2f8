package house

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/paulmach/orb"

	"rrbench/internal/sim/route"
)

// Point turns a position in the block (from its centre, x to the front, y to the left) into one in the house.
func (b Block) Point(local orb.Point) orb.Point {
	sin, cos := math.Sincos(b.Yaw)
	return orb.Point{b.Centre[0] + local[0]*cos - local[1]*sin, b.Centre[1] + local[0]*sin + local[1]*cos}
}

// Local undoes Point.
func (b Block) Local(p orb.Point) orb.Point {
	sin, cos := math.Sincos(b.Yaw)
	x, y := p[0]-b.Centre[0], p[1]-b.Centre[1]
	return orb.Point{x*cos + y*sin, y*cos - x*sin}
}

// Covers tells whether a point is over the block.
func (b Block) Covers(p orb.Point) bool {
	local := b.Local(p)
	return math.Abs(local[0]) <= b.Depth/2 && math.Abs(local[1]) <= b.Width/2
}

// Size is in the order of package shape: depth, width, height.
func (b Block) Size() mgl64.Vec3 { return mgl64.Vec3{b.Depth, b.Width, b.Height} }

// Box is the floor that the block covers.
func (b Block) Box() route.Box { return route.NewBox(b.Centre, b.Yaw, b.Depth, b.Width) }

// Front is the floor just before the block, to a depth.
func (b Block) Front(depth float64) route.Box {
	return route.NewBox(b.Point(orb.Point{(b.Depth + depth) / 2, 0}), b.Yaw, depth, b.Width)
}

// rounded keeps files short, and the same on every processor.
func (b Block) rounded() Block {
	return Block{roundedPoint(b.Centre), mgl64.Round(route.Turn(0, b.Yaw), 4), mm(b.Width), mm(b.Depth), mm(b.Height)}
}

func mm(metres float64) float64 { return mgl64.Round(metres, 3) }

func roundedPoint(p orb.Point) orb.Point { return orb.Point{mm(p[0]), mm(p[1])} }
