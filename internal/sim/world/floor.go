package world

import (
	"math"
	"slices"

	"github.com/paulmach/orb"
	"github.com/paulmach/orb/planar"

	"rrbench/internal/sim/house"
	"rrbench/internal/sim/route"
)

// findFloor draws a spot on the floor near a point, where a thing blocks nothing that the robot needs.
func (w *World) findFloor(thing int, near orb.Point, within float64, others []obstacle) (Pose, error) {
	h, robot, clutter := w.scene.House, w.Robot().At, w.clutter()
	room, radius := h.RoomAt(near), w.sizes[thing].Vec2().Len()/2
	for range 40 {
		p := route.Toward(near, w.between(0, 2*math.Pi), w.between(0.1, within))
		pose := poseAt(p, 0, route.Bearing(p, robot))
		box := w.footprint(thing, pose)
		after := append(slices.Clip(clutter), box)
		free := w.routes.Clearance(p) > radius+0.03 && !w.walls.Cross(near, p) && h.RoomAt(p) == room &&
			planar.DistanceFrom(h.Rooms[room].Floor, p) > 0.3 && planar.Distance(robot, p) > radius+2*house.RobotRadius &&
			!clutter.Overlap(box) && !slices.ContainsFunc(others, func(o obstacle) bool { return o.bottom == 0 && o.box.Overlaps(box) })
		if free && w.canFetch(focus{pose.At, floorOf(room), pose.Yaw}, after) && w.blocksNothing(thing, box, clutter, after) {
			return pose, nil
		}
	}
	return Pose{}, ErrNoRoom
}

// blocksNothing tells whether, with one more box on the floor, the robot can still get to every
// room, open every drawer and reach every thing that it could before.
func (w *World) blocksNothing(thing int, box route.Box, before, after route.Boxes) bool {
	robot := w.Robot().At
	for _, f := range w.pieces {
		if d := f.drawer; d != nil && d.block.Front(d.Slide+pullGap+house.RobotRadius).Overlaps(box) {
			return false
		}
	}
	for other := range w.sizes {
		if other == thing || box.Distance(flat(w.pose(other).At)) > 3 {
			continue
		}
		if f := w.focusOn(other); !f.rest.Held && !f.rest.Inside && w.workable(f, before) && !w.canFetch(f, after) {
			return false
		}
	}
	for _, points := range w.standpoints {
		if len(points) > 0 && w.routes.Path(robot, points[0], after) == nil {
			return false
		}
	}
	return true
}

func (w *World) canFetch(f focus, clutter route.Boxes) bool {
	for p := range w.stances(f, workRanges, clutter) {
		return w.routes.Path(w.Robot().At, p, clutter) != nil
	}
	return false
}
