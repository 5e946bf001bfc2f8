package world

import (
	"slices"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/paulmach/orb"

	"rrbench/internal/sim/route"
)

// In a lived-in home the hand is drawn in wherever it, or what it holds, would meet a wall.

// dodgeFrames lie between the keys of a hand that dodges.
const dodgeFrames = 4

// tucks are places for it over the base, the least drawn in first. The later ones are for long things.
var tucks = []orb.Point{
	{0.35, -0.12}, {0.22, -0.05}, {0.3, 0.1}, {0.1, 0}, {0.15, 0.18}, {0.1, -0.2}, {0.4, 0.2},
	{0, 0.2}, {0, 0}, {-0.12, 0.15}, {-0.12, -0.15}, {0, 0.32}, {0, -0.32}, {-0.25, 0},
}

// ease takes the hand, between a past frame and the latest, to a pose or to a tuck in its stead.
func (w *World) ease(start int, to mgl64.Vec4) {
	w.swing(start, w.timeline.Hand.at(start), to, w.clearOfWalls(to, w.Frame(), w.Frame()))
}

// swing moves the hand along a line wherever that is clear, between a past frame and the latest, and ends at a pose.
func (w *World) swing(start int, from, to, end mgl64.Vec4) {
	const step = dodgeFrames
	line := func(frame int) mgl64.Vec4 {
		return from.Add(to.Sub(from).Mul(float64(frame-start) / float64(w.Frame()-start)))
	}
	last, onLine := start, from == w.timeline.Hand.at(start)
	for frame := start + 1; frame < w.Frame() && w.scene.House.LivedIn; frame += step {
		pose := w.clearOfWalls(line(frame), max(frame-step, start), min(frame+step, w.Frame()))
		dodges := pose != line(frame)
		if dodges && onLine && frame-step > last {
			w.timeline.Hand.glide(last, frame-step, line(frame-step))
			last = frame - step
		}
		if dodges || !onLine {
			w.timeline.Hand.glide(last, frame, pose)
			last = frame
		}
		onLine = !dodges
	}
	w.timeline.Hand.glide(last, w.Frame(), end)
}

// turnHeld sets which way the held thing faces from a frame on. Over its spot it faces as it lies there, where it is known to fit.
func (w *World) turnHeld(yaw float64, frame int) {
	r, k := w.Robot(), w.timeline.Contact.latest(w.Frame())
	turn := newKey(0, mgl64.Vec4{route.Turn(r.Yaw+carriedYaw, yaw)})[1]
	if w.scene.House.LivedIn && r.Holding != None && turn != k[4] {
		k[0], k[4] = int32(frame), turn
		w.timeline.Contact = append(w.timeline.Contact, k)
	}
}

// clearOfWalls gives the pose of the hand, or failing that the first tuck, that meets no wall over some frames.
func (w *World) clearOfWalls(hand mgl64.Vec4, first, last int) mgl64.Vec4 {
	if !w.scene.House.LivedIn {
		return hand
	}
	const margin = 0.04
	size := mgl64.Vec3{openGrip, openGrip}
	if held := w.timeline.Contact.step(last); held != None {
		size = w.sizes[held]
	}
	clear := func(p orb.Point) bool {
		for frame := first; frame <= last; frame += 2 {
			base := w.timeline.Base.at(frame)
			r := Robot{At: flat(base.Vec3()), Yaw: base[2]}
			at := flat(r.Point(raised(p, 0)))
			if w.walls.Cross(r.At, at) || w.walls.Overlap(route.NewBox(at, r.Yaw+carriedYaw, size.X()+2*margin, size.Y()+2*margin)) {
				return false
			}
		}
		return true
	}
	if clear(flat(hand.Vec3())) {
		return hand
	}
	tuck := orb.Point{}
	if i := slices.IndexFunc(tucks, clear); i >= 0 {
		tuck = tucks[i]
	}
	return mgl64.Vec4{tuck[0], tuck[1], hand[2], hand[3]}
}
