package world

import "rrbench/internal/core/journal"

// TheRobot is the actor of the robot's own events. People are numbered from 0.
const TheRobot = -1

// Event is one change in the world, by ids: the indices of things and people in the scene, and
// of pieces and rooms in the house. Things that look alike differ here.
type Event struct {
	Frame  int            `json:"frame"`
	Action journal.Action `json:"action"`
	Actor  int            `json:"actor"`
	// Thing is None if the event is about a room or a piece.
	Thing int   `json:"thing"`
	Where Rest  `json:"where"`
	From  *Rest `json:"from,omitempty"`
	// Into is the container in which the thing came to rest.
	Into *int `json:"into,omitempty"`
}

// holds tells whether all the ids of an event are the scene's.
func (s *Scene) holds(e Event) bool {
	among := func(id, n int) bool { return None <= id && id < n }
	exists := func(r Rest) bool {
		return r.Room != None && among(r.Room, len(s.House.Rooms)) && among(r.Piece, len(s.House.Furniture))
	}
	return e.Actor >= TheRobot && among(e.Thing, len(s.Things)) && exists(e.Where) &&
		(e.From == nil || exists(*e.From)) && (e.Into == nil || among(*e.Into, len(s.Things)))
}

// Describe puts events into the words of an onlooker, who knows no ids.
func (s *Scene) Describe(events []Event) []journal.Event {
	described := make([]journal.Event, len(events))
	for i, e := range events {
		d := journal.Event{Frame: e.Frame, Action: e.Action, Where: s.Spot(e.Where)}
		if e.Action == journal.Start || e.Action == journal.Enter {
			d.Where.Surface = ""
		}
		if e.Actor != TheRobot {
			d.Actor = s.Who(e.Actor)
		}
		if e.Thing != None {
			d.Thing = s.Things[e.Thing]
		}
		if e.From != nil {
			d.From = s.Spot(*e.From)
		}
		described[i] = d
	}
	return described
}

// Who names a person by sight. One who is not in the scene was never seen.
func (s *Scene) Who(person int) string {
	if person >= len(s.People) {
		return "somebody else"
	}
	return "person in " + s.People[person].Colour
}

// note records an event at the latest frame.
func (w *World) note(e Event) {
	e.Frame = w.Frame()
	w.timeline.Events = append(w.timeline.Events, e)
}

// did records that the robot has just done something to a thing.
func (w *World) did(action journal.Action, thing int, where Rest) {
	w.note(Event{Action: action, Actor: TheRobot, Thing: thing, Where: where})
}

func floorOf(room int) Rest { return Rest{Piece: None, Room: room} }
