package route

import (
	"math"

	"rrbench/internal/sys/lists"

	"github.com/paulmach/orb"
)

// Box is a rectangle on the floor, turned any way.
type Box struct {
	centre, half orb.Point
	sin, cos     float64
	bound        orb.Bound
}

// NewBox makes a box whose depth lies along yaw.
func NewBox(centre orb.Point, yaw, depth, width float64) Box {
	sin, cos := math.Sincos(yaw)
	return Box{centre: centre, half: orb.Point{depth / 2, width / 2}, sin: sin, cos: cos}.Grown(0)
}

// Grown moves every side out by a margin.
func (b Box) Grown(margin float64) Box {
	b.half = orb.Point{b.half[0] + margin, b.half[1] + margin}
	x := math.Abs(b.half[0]*b.cos) + math.Abs(b.half[1]*b.sin)
	y := math.Abs(b.half[0]*b.sin) + math.Abs(b.half[1]*b.cos)
	b.bound = orb.Bound{Min: orb.Point{b.centre[0] - x, b.centre[1] - y}, Max: orb.Point{b.centre[0] + x, b.centre[1] + y}}
	return b
}

// Corners go anticlockwise.
func (b *Box) Corners() (corners [4]orb.Point) {
	for i, sign := range [4]orb.Point{{1, -1}, {1, 1}, {-1, 1}, {-1, -1}} {
		x, y := sign[0]*b.half[0], sign[1]*b.half[1]
		corners[i] = orb.Point{b.centre[0] + x*b.cos - y*b.sin, b.centre[1] + x*b.sin + y*b.cos}
	}
	return corners
}

func (b *Box) local(p orb.Point) orb.Point {
	x, y := p[0]-b.centre[0], p[1]-b.centre[1]
	return orb.Point{x*b.cos + y*b.sin, y*b.cos - x*b.sin}
}

// Distance is 0 for a point in the box.
func (b *Box) Distance(p orb.Point) float64 {
	p = b.local(p)
	x, y := max(math.Abs(p[0])-b.half[0], 0), max(math.Abs(p[1])-b.half[1], 0)
	return math.Sqrt(x*x + y*y)
}

// Exit tells whether a segment meets the box, and what share of it lies before it last does.
func (b *Box) Exit(from, to orb.Point) (float64, bool) {
	from, to = b.local(from), b.local(to)
	enter, exit := 0.0, 1.0
	for axis := range 2 {
		step := to[axis] - from[axis]
		if step == 0 {
			if math.Abs(from[axis]) >= b.half[axis] {
				return 0, false
			}
			continue
		}
		near, far := (-b.half[axis]-from[axis])/step, (b.half[axis]-from[axis])/step
		if near > far {
			near, far = far, near
		}
		if near > enter {
			enter = near
		}
		if far < exit {
			exit = far
		}
	}
	return exit, enter < exit
}

// Overlaps tells whether two boxes share floor.
func (b Box) Overlaps(other Box) bool { return Boxes{b}.Overlap(other) }

// Boxes is a set of obstacles.
type Boxes []Box

// Cross tells whether a segment, which may be a single point, meets any of them.
func (boxes Boxes) Cross(from, to orb.Point) bool {
	low, high := orb.Point{min(from[0], to[0]), min(from[1], to[1])}, orb.Point{max(from[0], to[0]), max(from[1], to[1])}
	for i := range boxes {
		b := &boxes[i]
		if b.bound.Min[0] > high[0] || b.bound.Max[0] < low[0] || b.bound.Min[1] > high[1] || b.bound.Max[1] < low[1] {
			continue
		}
		if _, meets := b.Exit(from, to); meets {
			return true
		}
	}
	return false
}

// Overlap tells whether any of them shares floor with a box.
func (boxes Boxes) Overlap(box Box) bool {
	corners := box.Corners()
	for i := range boxes {
		one := boxes[i : i+1]
		if !one[0].bound.Intersects(box.bound) {
			continue
		}
		for n, corner := range corners {
			if one.Cross(corner, corners[(n+1)%4]) {
				return true
			}
		}
		if box.Distance(one[0].centre) == 0 {
			return true
		}
	}
	return false
}

// Grown grows each of them.
func (boxes Boxes) Grown(margin float64) Boxes {
	return lists.Map(boxes, func(b Box) Box { return b.Grown(margin) })
}

// Toward is the point at a distance from p in a direction.
func Toward(p orb.Point, yaw, distance float64) orb.Point {
	sin, cos := math.Sincos(yaw)
	return orb.Point{p[0] + distance*cos, p[1] + distance*sin}
}

// Bearing is the direction from one point to another.
func Bearing(from, to orb.Point) float64 { return math.Atan2(to[1]-from[1], to[0]-from[0]) }

// Turn is the shortest turn from one direction to another, positive anticlockwise.
func Turn(from, to float64) float64 { return math.Remainder(to-from, 2*math.Pi) }

// Between is the point at a share of the way from a to b.
func Between(a, b orb.Point, share float64) orb.Point {
	return orb.Point{a[0] + (b[0]-a[0])*share, a[1] + (b[1]-a[1])*share}
}
