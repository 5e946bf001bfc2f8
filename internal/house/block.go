package house

import (
	"math"

	"github.com/paulmach/orb"
)

// RobotRadius is the size of the base for which houses keep their ways clear.
const RobotRadius = 0.2

// WallThickness is centred on the line from a wall's A to its B.
const WallThickness = 0.1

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
