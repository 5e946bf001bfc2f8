package generate

import (
	"math"
	"slices"

	"github.com/paulmach/orb"
	"github.com/paulmach/orb/planar"

	"rrbench/internal/sim/route"
	"rrbench/internal/sim/world"
	"rrbench/internal/sys/lists"
)

// minDistance is how far, in metres, the robot stays from every answer when it is asked.
const minDistance = 1.5

// ChooseQueryPose picks the pose in which queries will be asked, before any place is drawn.
// Furniture near it or in view from it is never an answer, so nothing can leak.
func (s *Stage) ChooseQueryPose() {
	const candidates = 6
	best := -1.0
	for range candidates {
		w := s.world.Clone()
		points := w.Standpoints(s.Rand.IntN(len(s.House.Rooms)))
		if len(points) == 0 || w.GoTo(lists.OneOf(s.Rand, points), s.Rand.Float64()*2*math.Pi) != nil {
			continue
		}
		view := s.cover(w.State())
		worth := float64(len(s.remote(w.Robot(), view)))
		if slices.ContainsFunc(view.Pieces, func(p world.Patch) bool { return p.Pixels > 5000 }) {
			worth += 1.5 // a view of a room is worth giving up a piece for, as against a bare wall
		}
		if worth > best {
			best, s.queryPose = worth, w.Robot()
		}
	}
	Require(best >= 0, "the robot has nowhere to stand")
	s.excludeNearQueryPose()
}

// AimQueryPoseAt makes the query pose a view of things that are already set out.
func (s *Stage) AimQueryPoseAt(things ...int) {
	w := s.world.Clone()
	must(w.View(things...))
	w.LookAt(w.Robot().Gaze)
	s.queryPose = w.Robot()
	s.excludeNearQueryPose()
}

func (s *Stage) excludeNearQueryPose() {
	state := s.world.State()
	state.Robot = s.queryPose
	s.usable = s.remote(s.queryPose, s.cover(state))
}

func (s *Stage) remote(robot world.Robot, view world.Coverage) []int {
	return slices.DeleteFunc(slices.Clone(s.usable), func(piece int) bool {
		return view.Pieces[piece].Pixels > 0 || s.world.Distance(robot.At, piece) <= minDistance
	})
}

// exposed tells whether something on the floor could be near the query pose or in view from it.
// It goes by position alone, so that twins decide alike.
func (s *Stage) exposed(p orb.Point) bool {
	const halfView, margin = 0.75, 0.1
	heading := route.Bearing(s.queryPose.At, orb.Point{s.queryPose.Gaze[0], s.queryPose.Gaze[1]})
	return planar.Distance(p, s.queryPose.At) < minDistance+margin || math.Abs(route.Turn(heading, route.Bearing(s.queryPose.At, p))) < halfView
}

// GoToQueryPose goes to the query pose and keeps still there, ready to be asked.
func (s *Stage) GoToQueryPose() {
	s.drive(func(w *world.World) error { return w.GoTo(s.queryPose.At, s.queryPose.Yaw) })
	s.world.LookAt(s.queryPose.Gaze)
	s.dwell()
	s.label(waiting)
}

// Finish fills the recording to its least length, and goes to the query pose.
func (s *Stage) Finish() {
	for s.Seconds()+dwell < Shortest {
		s.Distract()
	}
	s.GoToQueryPose()
}
