package generate

import (
	"fmt"

	"rrbench/internal/core/journal"
	"rrbench/internal/sim/world"
	"rrbench/internal/sys/lists"
)

// failureRate is the share of carries that are meant to fail. Some are called off, as the thing
// would land in sight of the query pose; with things knocked down, about one move in ten fails.
const failureRate = 0.15

// Carry moves a thing, and shows it before, in the gripper, and after. Now and then the thing
// slips or misses, and is left on the floor.
func (s *Stage) Carry(thing int, to world.Target) {
	failing := lists.OneOf(s.Rand, []func(*world.World, world.Target) error{drop, (*world.World).Miss})
	if !s.Chance(failureRate) || to.Inside {
		failing = nil
	}
	s.carry(thing, to, failing)
}

// Deliver moves a thing until it is there.
func (s *Stage) Deliver(thing int, to world.Target) {
	s.Carry(thing, to)
	if s.Rest(thing).Piece != to.Piece {
		s.carry(thing, to, nil)
	}
}

// CarrySafely moves a thing without fail, and draws no random number, so one twin can leave it out.
func (s *Stage) CarrySafely(thing int, to world.Target) { s.carry(thing, to, nil) }

func drop(w *world.World, to world.Target) error {
	if err := w.ViewPiece(to.Piece); err != nil {
		return err
	}
	return w.Drop()
}

func (s *Stage) carry(thing int, to world.Target, failing func(*world.World, world.Target) error) {
	if to.Inside {
		s.Open(to.Piece)
		defer s.Close(to.Piece)
	}
	from := s.Rest(thing)
	s.fetch(thing)
	piece := s.House.Furniture[to.Piece]
	s.showRoomCue(s.scene.On(to.Piece))
	release := func(w *world.World) error { return w.Place(to) }
	if failing != nil {
		fail := func(w *world.World) error { return failing(w, to) }
		if s.landsUsably(thing, from, fail) {
			release = fail
		}
	}
	s.drive(release)
	s.show([]int{thing})
	s.label(fmt.Sprintf("Put the %s %s the %s", s.Category(thing), Preposition(piece.Name, to.Inside), piece.Name))
}

// Preposition is the word for putting something at a piece of furniture.
func Preposition(surface string, inside bool) string {
	if inside || surface == "laundry basket" || surface == "sink" {
		return "in"
	}
	return "on"
}

func (s *Stage) fetch(thing int) {
	if !s.shown(thing) {
		s.Show(thing)
	}
	from := s.scene.Spot(s.Rest(thing)).Surface
	s.drive(func(w *world.World) error { return w.GoToThing(thing) })
	must(s.world.Pick(thing))
	s.dwell()
	s.label(fmt.Sprintf("Pick up the %s from the %s", s.Category(thing), from))
}

// landsUsably tries a failure, to see whether it leaves the thing where it can be an answer:
// on a floor that it did not come from, in a room that can be told, out of the query pose's sight,
// and within reach.
func (s *Stage) landsUsably(thing int, from world.Rest, failure func(*world.World) error) bool {
	w := s.world.Clone()
	return failure(w) == nil && w.Rest(thing).Piece == world.None && w.Rest(thing) != from && len(s.cues(w.Rest(thing).Room)) > 0 &&
		!s.exposed(w.State().Things[thing].Ground()) && w.View(thing) == nil && w.GoToThing(thing) == nil
}

// Knock bumps a thing off its furniture, if it would fall well.
func (s *Stage) Knock(thing int) {
	knock := func(w *world.World) error {
		if err := w.GoToThing(thing); err != nil {
			return err
		}
		return w.Knock(thing)
	}
	if surface := s.scene.Spot(s.Rest(thing)).Surface; s.landsUsably(thing, s.Rest(thing), knock) {
		s.drive(knock)
		s.show([]int{thing})
		s.label("Reach across the " + surface)
	}
}

// Shift has somebody else move a thing, unless a camera could see either end.
func (s *Stage) Shift(thing int, to world.Target) bool {
	from, before := s.Rest(thing).Piece, s.world.State()
	for _, camera := range s.journal.Cameras {
		if view := s.renderer.Coverage(before, camera); view.Pieces[from].Pixels+view.Pieces[to.Piece].Pixels > 0 {
			return false
		}
	}
	const margin = 2 // frames on either side in which the robot is still
	s.world.Wait(margin)
	must(s.world.Shift(0, thing, to))
	s.world.Wait(margin)
	for _, state := range []world.State{before, s.world.State()} {
		Require(s.cover(state).Things[thing].Pixels == 0, "a thing would move in view")
	}
	return true
}

// Open opens a drawer or the fridge.
func (s *Stage) Open(piece int) {
	s.showRoomCue(s.scene.On(piece))
	s.drive(func(w *world.World) error { return w.Open(piece) })
	s.label("Open the " + s.House.Furniture[piece].Name)
}

// Close shuts it again.
func (s *Stage) Close(piece int) {
	s.drive(func(w *world.World) error { return w.Close(piece) })
	s.label("Close the " + s.House.Furniture[piece].Name)
}

// Toggle opens or shuts a piece, and dwells on the result.
func (s *Stage) Toggle(piece int) {
	if s.IsOpen(piece) {
		s.Close(piece)
	} else {
		s.Open(piece)
	}
	s.dwell()
	s.label("Look at the " + s.House.Furniture[piece].Name)
}

// IsOpen tells whether a drawer or the fridge stands open.
func (s *Stage) IsOpen(piece int) bool { return s.world.State().Open[piece] > 0 }

// Drawer draws a piece that the robot can open and shut.
func (s *Stage) Drawer() (int, bool) {
	for _, piece := range s.Pieces() {
		if s.world.Clone().Open(piece) == nil {
			return piece, true
		}
	}
	return world.None, false
}

// Press holds a button down for one dwell, and leaves it alone for another.
func (s *Stage) Press(thing int) {
	if !s.shown(thing) {
		s.Show(thing)
	}
	s.drive(func(w *world.World) error { return w.GoToThing(thing) })
	must(s.world.Press(thing))
	s.dwell()
	s.world.Release()
	s.dwell()
	s.label("Press the button of the " + s.Category(thing))
}

// Did counts the times that something happened to a thing.
func (s *Stage) Did(action journal.Action, thing int) int {
	return len(lists.Where(s.world.Events(), func(e world.Event) bool { return e.Action == action && e.Thing == thing }))
}

// Distract passes some time with a distractor: it is looked at, or moved.
func (s *Stage) Distract() {
	distractor := lists.OneOf(s.Rand, s.distractors)
	if to, ok := s.Place(distractor, false, s.Rest(distractor).Piece); s.Chance(0.5) && ok {
		s.Carry(distractor, to)
	} else {
		s.Show(distractor)
	}
}
