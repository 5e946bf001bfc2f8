package house

import (
	"cmp"
	"math"
	"slices"

	"github.com/paulmach/orb"
	"github.com/paulmach/orb/planar"

	"rrbench/internal/sim/route"
	"rrbench/internal/sys/lists"
)

// RobotRadius is the size of the base for which houses keep their ways clear.
const RobotRadius = 0.2

// Routes maps the ways through the house. It takes milliseconds, so keep the result.
func (h *House) Routes() *route.Map {
	var waypoints []orb.Point
	for _, w := range h.Walls {
		for _, o := range w.Openings {
			if o.Kind == Doorway {
				waypoints = append(waypoints, w.point((o.From+o.To)/2, 0.45))
			}
		}
	}
	for _, room := range h.Rooms {
		waypoints = append(waypoints, room.Floor.Bound().Center())
	}
	return route.New(append(h.furnitureBoxes(), h.WallBoxes()...), RobotRadius, waypoints, h.indoors)
}

func (h *House) indoors(p orb.Point) bool {
	return slices.ContainsFunc(h.Rooms, func(r Room) bool { return planar.RingContains(r.Floor, p) })
}

func (h *House) furnitureBoxes() route.Boxes {
	return slices.Concat(lists.Map(h.Furniture, Piece.boxes)...)
}

func (p Piece) boxes() route.Boxes { return lists.Map(p.Blocks, Block.Box) }

// Standpoints lists places well inside a room to which the robot can drive, the roomiest first.
func (h *House) Standpoints(routes *route.Map, room int) []orb.Point {
	const spacing, wellInside = 0.3, 0.35
	floor := h.Rooms[room].Floor
	bound := floor.Bound()
	var points []orb.Point
	space := map[orb.Point]float64{}
	for x := bound.Min[0] + spacing/2; x < bound.Max[0]; x += spacing {
		for y := bound.Min[1] + spacing/2; y < bound.Max[1]; y += spacing {
			p := roundedPoint(orb.Point{x, y})
			if edge := planar.DistanceFrom(floor, p); edge > wellInside && planar.RingContains(floor, p) && routes.Reaches(p) {
				points, space[p] = append(points, p), mm(min(edge, routes.Clearance(p)))
			}
		}
	}
	slices.SortStableFunc(points, func(a, b orb.Point) int { return cmp.Compare(space[b], space[a]) })
	return points
}

// cutOff lists the rooms that the robot cannot get into.
func (h *House) cutOff(routes *route.Map) []int {
	var rooms []int
	for room := range h.Rooms {
		if len(h.Standpoints(routes, room)) == 0 {
			rooms = append(rooms, room)
		}
	}
	return rooms
}

// approachable tells whether the robot can stand right before a block.
func approachable(routes *route.Map, b Block) bool {
	return routes.Reaches(b.Point(orb.Point{b.Depth/2 + RobotRadius + 0.1, 0}))
}

// quarter is a right angle.
const quarter = math.Pi / 2
