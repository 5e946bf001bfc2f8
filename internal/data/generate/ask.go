package generate

import (
	"encoding/json"
	"slices"

	"github.com/paulmach/orb/planar"

	"rrbench/internal/data/recording"
	"rrbench/internal/data/task"
)

// Stays lists the places where a thing was shown, oldest first. The last is where it is now.
func (s *Stage) Stays(thing int) []Stay {
	Require(s.shown(thing), "a thing was not shown where it came to rest")
	return s.stays[thing]
}

// Now is where a thing is, and how that was shown.
func (s *Stage) Now(thing int) Stay {
	stays := s.Stays(thing)
	return stays[len(stays)-1]
}

// Cite makes evidence of a stay, whose room must have been told by its furniture.
func (s *Stage) Cite(thing int, role task.Role, stay Stay) task.Evidence {
	Require(s.known[stay.Room], "nothing in view tells a room's type")
	return task.Evidence{Thing: thing, Role: role, Frame: stay.Frame}
}

// RequireVisible gives the episode up unless the present view shows all the things.
func (s *Stage) RequireVisible(things ...int) {
	for _, thing := range things {
		Require(s.cover(s.world.State()).Things[thing].Pixels >= recording.Visible, "an asked item is out of sight")
	}
}

// Ask puts a query at the present frame. The robot must be in the query pose.
func (s *Stage) Ask(q task.Query, meaning task.Meaning, truth task.Truth) {
	state := s.world.State()
	for _, e := range q.Evidence {
		far := planar.Distance(state.Things[e.Thing].Ground(), state.Robot.At) > minDistance
		Require(far && s.cover(state).Things[e.Thing].Pixels < recording.InView, "the current view gives an answer away")
	}
	var err error
	q.Truth, err = json.Marshal(truth)
	must(err)
	must(q.SetMeaning(meaning))
	slices.Sort(q.Tags)
	q.Context, q.Frame, q.Tags = s.journal.Context, s.world.Frame(), slices.Compact(q.Tags)
	s.queries = append(s.queries, &q)
}
