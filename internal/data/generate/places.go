package generate

import (
	"slices"

	"rrbench/internal/core/journal"
	"rrbench/internal/data/task"
	"rrbench/internal/sim/world"
	"rrbench/internal/sys/lists"
)

// Pieces lists in a random order the unclaimed furniture that can be an answer. Every place
// is drawn from it evenly, whatever is to lie there, so common sense cannot help.
func (s *Stage) Pieces() []int {
	return slices.DeleteFunc(lists.Shuffled(s.Rand, s.usable), func(piece int) bool { return slices.Contains(s.claimed, piece) })
}

// Place draws somewhere for a thing, on top or inside, on none of the given pieces.
func (s *Stage) Place(thing int, inside bool, not ...int) (world.Target, bool) {
	for _, piece := range s.Pieces() {
		if to := (world.Target{Piece: piece, Inside: inside}); !slices.Contains(not, piece) && s.world.Fits(thing, to) {
			return to, true
		}
	}
	return world.Target{}, false
}

// OpenPlace draws a place in the open.
func (s *Stage) OpenPlace(thing int, not ...int) world.Target {
	to, ok := s.Place(thing, false, not...)
	Require(ok, tooFewPieces)
	return to
}

const tooFewPieces = "too little furniture has room and a name of its own"

// Claim draws a piece that suits and can bear all the things, and keeps other things off it.
func (s *Stage) Claim(things []int, suits func(name string) bool) world.Target {
	pieces := s.Pieces()
	i := slices.IndexFunc(pieces, func(piece int) bool {
		return suits(s.House.Furniture[piece].Name) && put(s.world.Clone(), things, world.Target{Piece: piece}) == nil
	})
	Require(i >= 0, tooFewPieces)
	s.claimed = append(s.claimed, pieces[i])
	return world.Target{Piece: pieces[i]}
}

// Put sets things out side by side, as they are from the first frame.
func (s *Stage) Put(to world.Target, things ...int) { must(put(s.world, things, to)) }

func put(w *world.World, things []int, to world.Target) error {
	for i, thing := range things {
		to.Near = things[:i]
		if err := w.Put(thing, to); err != nil {
			return err
		}
	}
	return nil
}

// PlaceDistractors sets the distractors out on any furniture that is not claimed.
func (s *Stage) PlaceDistractors() {
	for _, distractor := range s.distractors {
		placed := slices.ContainsFunc(s.Rand.Perm(len(s.House.Furniture)), func(piece int) bool {
			free := !s.House.Furniture[piece].Fixture && !slices.Contains(s.claimed, piece)
			return free && s.world.Put(distractor, world.Target{Piece: piece}) == nil
		})
		Require(placed, tooFewPieces)
	}
}

// Distractors lists the things of which nothing is asked.
func (s *Stage) Distractors() []int { return s.distractors }

// Rest measures where a thing is now.
func (s *Stage) Rest(thing int) world.Rest { return s.world.Rest(thing) }

// Spot puts a piece into words.
func (s *Stage) Spot(piece int) journal.Spot { return s.scene.Spot(s.scene.On(piece)) }

// Instances lists every piece in the house that has this name.
func (s *Stage) Instances(name string) []task.Place {
	var places []task.Place
	for i, piece := range s.House.Furniture {
		if !piece.Fixture && piece.Name == name {
			places = append(places, placeOf(&s.scene, s.scene.On(i)))
		}
	}
	return places
}

func placeOf(scene *world.Scene, rest world.Rest) task.Place {
	place := task.PlaceOf(scene.Spot(rest))
	if rest.Piece != world.None {
		place.Aliases = scene.House.Aliases(rest.Piece)
	}
	return place
}
