package world

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/paulmach/orb"
	"github.com/paulmach/orb/planar"

	"rrbench/internal/core/journal"
	"rrbench/internal/sim/route"
)

const (
	driveSpeed   = 0.7 // metres a second
	shuffleSpeed = 0.4
	turnSpeed    = 1.9 // radians a second
	// shuffleRange is how far the base moves sideways or backwards, still facing its work.
	shuffleRange = 1.0
	glanceFrames = 15
)

// ahead is where the robot looks while it drives.
var ahead = mgl64.Vec3{2.2, 0, 0.7}

// GoTo drives to a point, faces along yaw and looks ahead. With an empty gripper it ends in the
// very same Robot value wherever it came from.
func (w *World) GoTo(p orb.Point, yaw float64) error { return w.drive(p, yaw, nil) }

// GoToRoom drives to the roomiest part of a room, and faces its furniture.
func (w *World) GoToRoom(room int) error {
	clutter := w.clutter()
	for _, p := range w.standpoints[room] {
		if w.routes.Clear(p, p, clutter) {
			return w.GoTo(p, route.Bearing(p, w.centreOf(room)))
		}
	}
	return ErrNoWay
}

// centreOf is the first piece in a room, or failing that its middle.
func (w *World) centreOf(room int) orb.Point {
	for _, p := range w.scene.House.Furniture {
		if p.Room == room {
			return p.Blocks[0].Centre
		}
	}
	return w.scene.House.Rooms[room].Floor.Bound().Center()
}

// LookAt turns on the spot to face a point, and aims the cameras at it.
func (w *World) LookAt(point mgl64.Vec3) {
	at := w.Robot().At
	w.arrive(at, route.Bearing(at, flat(point)), &point)
}

// drive goes to a pose, and ends looking at gaze, or ahead if that is nil.
func (w *World) drive(to orb.Point, yaw float64, gaze *mgl64.Vec3) error {
	from, clutter := w.Robot().At, w.clutter()
	if planar.Distance(from, to) < shuffleRange && w.routes.Clear(from, to, clutter) {
		w.arrive(to, yaw, gaze)
		return nil
	}
	path := w.routes.Path(from, to, clutter)
	if path == nil {
		return ErrNoWay
	}
	w.arrive(from, route.Bearing(from, path[1]), nil)
	start := w.Frame()
	for i := 1; i < len(path); i++ {
		heading := route.Bearing(path[i-1], path[i])
		if i+1 < len(path) {
			// Most of a bend is taken on its shorter side, so that long stretches are driven straight.
			in, out := planar.Distance(path[i-1], path[i]), planar.Distance(path[i], path[i+1])
			heading += route.Turn(heading, route.Bearing(path[i], path[i+1])) * out / (in + out)
		}
		w.roll(path[i], heading, driveSpeed, 1)
	}
	hand := w.handAtEase(ahead)
	w.swing(start, hand, hand, w.clearOfWalls(hand, w.Frame(), w.Frame()))
	w.arrive(to, yaw, gaze)
	return nil
}

// arrive moves the base straight to a pose while the gaze and the hand settle.
func (w *World) arrive(to orb.Point, yaw float64, gaze *mgl64.Vec3) {
	w.Release()
	aim := ahead
	if gaze != nil {
		aim = Robot{At: to, Yaw: yaw}.Local(*gaze)
	}
	start := w.Frame()
	w.roll(to, yaw, shuffleSpeed, glanceFrames)
	w.timeline.Gaze.glide(start, w.Frame(), aim.Vec4(0))
	w.ease(start, w.handAtEase(aim))
}

// roll moves the base in a straight line, and notes each room that it enters.
func (w *World) roll(to orb.Point, yaw, speed float64, leastFrames int) {
	r, start := w.Robot(), w.Frame()
	turn := route.Turn(r.Yaw, yaw)
	seconds := max(planar.Distance(r.At, to)/speed, math.Abs(turn)/turnSpeed)
	w.Wait(max(leastFrames, int(math.Ceil(seconds*FPS))))
	w.timeline.Base.glide(start, w.Frame(), mgl64.Vec4{to[0], to[1], r.Yaw + turn})
	// A second key at the same frame takes out whole turns, so that a heading has one value.
	w.timeline.Base.glide(w.Frame(), w.Frame(), mgl64.Vec4{to[0], to[1], route.Turn(0, yaw)})

	h := w.scene.House
	room := h.RoomAt(r.At)
	for frame := start + 1; frame <= w.Frame() && r.At != to; frame++ {
		if now := h.RoomAt(flat(w.timeline.Base.at(frame).Vec3())); now != room {
			room = now
			w.timeline.Events = append(w.timeline.Events, Event{Frame: frame, Action: journal.Enter, Actor: TheRobot, Thing: None, Where: floorOf(room)})
		}
	}
}

// Driven is how far the base has moved, in metres.
func (w *World) Driven() float64 { return planar.Length(orb.LineString(w.timeline.Path())) }

// Way is the length of the path that the robot would take between two points. It is infinite if there is none.
func (w *World) Way(from, to orb.Point) float64 {
	clutter := w.clutter()
	if w.routes.Clear(from, to, clutter) {
		return planar.Distance(from, to)
	}
	path := w.routes.Path(from, to, clutter)
	if path == nil {
		return math.Inf(1)
	}
	return planar.Length(orb.LineString(path))
}
