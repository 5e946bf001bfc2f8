package world

import (
	"github.com/go-gl/mathgl/mgl64"
	"github.com/paulmach/orb"
	"github.com/paulmach/orb/planar"

	"rrbench/internal/core/journal"
)

// tumble is how far a falling thing gets.
const tumble = 0.9

// Drop lets the held thing slip where the robot stands. Like Miss and Knock, it leaves the
// thing on the floor or on a neighbouring piece, where it can be fetched, and the robot looking at it.
func (w *World) Drop() error { return w.slip(None) }

// Miss drives to a target as Place does, but the thing falls off it.
func (w *World) Miss(target Target) error {
	return w.Try(func() error {
		pose, err := w.goToSpot(target)
		if err == nil {
			w.swingTo(pose.At.Add(mgl64.Vec3{0, 0, 2 * hover}), w.Robot().Grip)
		}
		return err
	}, func() error { return w.slip(target.Piece) })
}

func (w *World) slip(avoid int) error {
	r := w.Robot()
	thing := r.Holding
	if thing == None {
		return ErrHandEmpty
	}
	landing, err := w.findLanding(thing, flat(r.Point(mgl64.Vec3{0.5, 0, 0})), avoid)
	if err != nil {
		return err
	}
	w.Wait(1)
	w.letGo(thing, w.pose(thing))
	w.fall(thing, landing, journal.Drop, nil)
	return nil
}

// Knock sweeps a thing within reach off its furniture.
func (w *World) Knock(thing int) error {
	if err := w.InReach(thing); err != nil {
		return err
	}
	rest, pose := w.Rest(thing), w.pose(thing)
	if rest.Piece == None || rest.Inside {
		return ErrNoRoom
	}
	landing, err := w.findLanding(thing, flat(pose.At), rest.Piece)
	if err != nil {
		return err
	}
	w.Release()
	w.swingTo(pose.At.Add(mgl64.Vec3{0, 0, hover / 2}), w.Robot().Grip)
	w.fall(thing, landing, journal.Knock, &rest)
	return nil
}

// findLanding tries the lower furniture near a point, some of the time, and then the floor.
func (w *World) findLanding(thing int, near orb.Point, avoid int) (Pose, error) {
	others, height := w.others(thing), 0.95
	if w.Robot().Holding != thing {
		height = w.pose(thing).At.Z()
	}
	for piece, f := range w.pieces {
		neighbour := piece != avoid && len(f.tops) > 0 && f.tops[0].Height <= height && w.Distance(near, piece) < tumble/2
		if neighbour && w.oneOf(2) == 0 {
			pose, err := w.find(thing, Target{Piece: piece}, others)
			if err == nil && planar.Distance(flat(pose.At), near) < tumble && !w.walls.Cross(near, flat(pose.At)) {
				return pose, nil
			}
		}
	}
	return w.findFloor(thing, near, tumble, others)
}

func (w *World) fall(thing int, to Pose, action journal.Action, from *Rest) {
	const frames = 7
	w.carry(thing, Pose{raised(flat(to.At), max(to.At.Z(), w.pose(thing).At.Z()-0.05)), to.Yaw}, frames)
	w.carry(thing, to, frames)
	w.note(Event{Action: action, Actor: TheRobot, Thing: thing, Where: w.Rest(thing), From: from})
	w.LookAt(w.framing(w.focusOn(thing)))
}
