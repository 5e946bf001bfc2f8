package generate

import (
	"math"
	"slices"

	"github.com/paulmach/orb"
	"github.com/paulmach/orb/planar"

	"rrbench/internal/sim/route"
	"rrbench/internal/sim/world"
)

// aloof is how far, in metres, the robot stays from every answer when it is asked.
const aloof = 1.5

// ChooseLookout picks the pose in which queries will be asked, before any place is drawn.
// Furniture near it or in view from it is never an answer, so nothing can leak.
func (s *Stage) ChooseLookout() {
	const candidates = 6
	best := -1.0
	for range candidates {
		w := s.world.Clone()
		points := w.Standpoints(s.Rand.IntN(len(s.House.Rooms)))
		if len(points) == 0 || w.GoTo(OneOf(s, points), s.Rand.Float64()*2*math.Pi) != nil {
			continue
		}
		view := s.cover(w.State())
		worth := float64(len(s.remote(w.Robot(), view)))
		if slices.ContainsFunc(view.Pieces, func(p world.Patch) bool { return p.Pixels > 5000 }) {
			worth += 1.5 // a view of a room is worth giving up a piece for, as against a bare wall
		}
		if worth > best {
			best, s.lookout = worth, w.Robot()
		}
	}
	Require(best >= 0, "the robot has nowhere to stand")
	s.forgoLookout()
}

// LookOutOn makes the lookout a view of things that are already set out.
func (s *Stage) LookOutOn(things ...int) {
	w := s.world.Clone()
	must(w.View(things...))
	w.LookAt(w.Robot().Gaze)
	s.lookout = w.Robot()
	s.forgoLookout()
}

func (s *Stage) forgoLookout() {
	state := s.world.State()
	state.Robot = s.lookout
	s.usable = s.remote(s.lookout, s.cover(state))
}

func (s *Stage) remote(robot world.Robot, view world.Coverage) []int {
	return slices.DeleteFunc(slices.Clone(s.usable), func(piece int) bool {
		return view.Pieces[piece].Pixels > 0 || s.world.Distance(robot.At, piece) <= aloof
	})
}

// exposed tells whether something on the floor could be near the lookout or in view from it.
// It goes by position alone, so that twins decide alike.
func (s *Stage) exposed(p orb.Point) bool {
	const halfView, margin = 0.75, 0.1
	heading := route.Bearing(s.lookout.At, orb.Point{s.lookout.Gaze[0], s.lookout.Gaze[1]})
	return planar.Distance(p, s.lookout.At) < aloof+margin || math.Abs(route.Turn(heading, route.Bearing(s.lookout.At, p))) < halfView
}

// Retire goes to the lookout and keeps still there, ready to be asked.
func (s *Stage) Retire() {
	s.drive(func(w *world.World) error { return w.GoTo(s.lookout.At, s.lookout.Yaw) })
	s.world.LookAt(s.lookout.Gaze)
	s.dwell()
	s.label(waiting)
}

// Finish fills the recording to its least length, and retires.
func (s *Stage) Finish() {
	for s.Seconds()+dwell < Shortest {
		s.Potter()
	}
	s.Retire()
}
