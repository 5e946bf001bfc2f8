package reference

import (
	"rrbench/internal/core/journal"
	"rrbench/internal/data/generate"
	"rrbench/internal/sim/world"
	"rrbench/internal/sys/lists"
)

// Pointer draws a reference. Whether it means just one thing is for Resolve to say.
type Pointer func(*generate.Moment) Ref

// ByLook points at a thing by what it looks like.
func ByLook(at *generate.Moment) Ref { return To(at, generate.Any(at, at.Scene.Things)) }

// To says no more of a look than tells it from the rest, but for a pattern that it has.
func To(at *generate.Moment, look journal.Thing) Ref {
	ways := []Ref{{Category: look.Category}, {Category: look.Category, Colour: look.Colour, Pattern: look.Pattern}}
	if look.Pattern != "" && at.Chance(0.5) {
		ways = []Ref{ways[0], {Category: look.Category, Pattern: look.Pattern}, ways[1]}
	}
	for _, ref := range ways {
		if len(at.Things(ref.Fits)) == 1 {
			return ref
		}
	}
	return wholeLook(look)
}

func wholeLook(look journal.Thing) Ref {
	if look.Pattern == "" {
		look.Pattern = plain
	}
	return Ref{Category: look.Category, Colour: look.Colour, Pattern: look.Pattern}
}

// ByClue points in any way that does not name the thing.
func ByClue(at *generate.Moment) Ref {
	return generate.Any(at, []Pointer{ByPlace, ByNeighbour, ByNeighbour, ByPerson, ByPerson})(at)
}

func somethingLying(at *generate.Moment) (journal.Thing, *Clue) {
	thing, period := at.Rand.IntN(len(at.Scene.Things)), generate.Any(at, at.Past)
	stay := generate.Any(at, at.Stays(thing, period.First, period.Last))
	return at.Scene.Things[thing], &Clue{How: Lay, When: period.Period, Where: at.Place(stay.Piece).Spot()}
}

// ByPlace gives a thing's pattern, its colour or its category, and where it once lay.
func ByPlace(at *generate.Moment) Ref {
	look, clue := somethingLying(at)
	ref := Ref{Pattern: look.Pattern, Clue: clue}
	if at.Chance(0.12) {
		ref = Ref{Category: look.Category, Clue: clue}
	} else if look.Pattern == "" {
		ref.Colour = look.Colour
	}
	generate.Require(len(at.Things(ref.Fits)) > 1, "its look is enough")
	return ref
}

// OneOfSeveral points at one of some identical things by where it once lay.
func OneOfSeveral(at *generate.Moment) Ref {
	look, clue := somethingLying(at)
	clue.Several = true
	ref := wholeLook(look)
	ref.Clue = clue
	return ref
}

// ByNeighbour points at what once lay right next to a thing.
func ByNeighbour(at *generate.Moment) Ref {
	return Ref{Clue: &Clue{How: Beside, When: generate.Any(at, at.Past).Period, Neighbour: new(ByLook(at))}}
}

// ByPerson points at what somebody once took or put down.
func ByPerson(at *generate.Moment) Ref {
	period := generate.Any(at, at.Past)
	e := generate.Any(at, lists.Where(at.Events(period.First, period.Last), func(e world.Event) bool {
		return e.Actor != world.TheRobot && (e.Action == journal.Pick || e.Action == journal.Place)
	}))
	clue := &Clue{How: Took, When: period.Period, Where: at.Place(e.Where.Piece).Spot(), Who: at.Scene.People[e.Actor].Colour}
	if e.Action == journal.Place {
		clue.How = Put
	}
	if at.Chance(0.5) {
		clue.Where.Surface = ""
	}
	return Ref{Clue: clue}
}

// AllOnPiece points at everything that once lay on a piece.
func AllOnPiece(at *generate.Moment) Ref {
	_, clue := somethingLying(at)
	return Ref{All: true, Clue: clue}
}
