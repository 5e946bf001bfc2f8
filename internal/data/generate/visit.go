package generate

import (
	"slices"

	"rrbench/internal/core/journal"
	"rrbench/internal/sim/world"
)

// NoteRooms makes the robot dwell in each room as it next enters it, even in passing,
// so that every visit from now on shows in the sampled frames.
func (s *Stage) NoteRooms() {
	s.unseen = nil
	for room := range s.House.Rooms {
		if room != s.world.Room() {
			s.unseen = append(s.unseen, room)
		}
	}
}

// drive does a skill that may move the base, stopping first in any unseen room on its way.
func (s *Stage) drive(skill func(*world.World) error) {
	for len(s.unseen) > 0 {
		w := s.world.Clone()
		must(skill(w))
		room, ok := s.firstUnseen(w.Events()[len(s.world.Events()):])
		if !ok {
			break
		}
		must(s.world.GoToRoom(room))
		s.dwell()
	}
	must(skill(s.world))
}

func (s *Stage) firstUnseen(events []world.Event) (int, bool) {
	for _, e := range events {
		if e.Action == journal.Enter && slices.Contains(s.unseen, e.Where.Room) {
			return e.Where.Room, true
		}
	}
	return 0, false
}

// Visit goes into the nearest room that has not been entered since NoteRooms.
func (s *Stage) Visit() {
	nearest, soonest := world.None, 0
	for _, room := range s.unseen {
		w := s.world.Clone()
		must(w.GoToRoom(room))
		if nearest == world.None || w.Frame() < soonest {
			nearest, soonest = room, w.Frame()
		}
	}
	if nearest != world.None {
		s.drive(func(w *world.World) error { return w.GoToRoom(nearest) })
		s.label("Go to the " + s.House.Rooms[nearest].Type)
	}
}

// Unvisited counts the rooms that the robot's base has not been in at any frame since time t.
func (s *Stage) Unvisited(t float64) int {
	from := s.journal.Frame(t)
	visited := map[int]bool{s.House.RoomAt(s.world.Timeline().At(from).Robot.At): true}
	for _, e := range s.world.Events() {
		if e.Action == journal.Enter && e.Frame >= from {
			visited[e.Where.Room] = true
		}
	}
	return len(s.House.Rooms) - len(visited)
}
