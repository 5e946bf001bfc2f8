package generate

import (
	"rrbench/internal/core/journal"
	"rrbench/internal/data/reference"
	"rrbench/internal/sim/world"
	"rrbench/internal/sys/lists"
)

// Pointer draws a reference. Whether it means just one thing is for Resolve to say.
type Pointer func(*Moment) reference.Ref

// ByLook points at a thing by what it looks like.
func ByLook(m *Moment) reference.Ref { return PointAt(m, Any(m, m.Scene.Things)) }

// PointAt says no more of a look than tells it from the rest, but for a pattern that it has.
func PointAt(m *Moment, look journal.Thing) reference.Ref {
	ways := []reference.Ref{{Category: look.Category}, {Category: look.Category, Colour: look.Colour, Pattern: look.Pattern}}
	if look.Pattern != "" && m.Chance(0.5) {
		ways = []reference.Ref{ways[0], {Category: look.Category, Pattern: look.Pattern}, ways[1]}
	}
	for _, ref := range ways {
		if len(m.Things(ref.Fits)) == 1 {
			return ref
		}
	}
	return wholeLook(look)
}

func wholeLook(look journal.Thing) reference.Ref {
	if look.Pattern == "" {
		look.Pattern = reference.Plain
	}
	return reference.Ref{Category: look.Category, Colour: look.Colour, Pattern: look.Pattern}
}

// ByClue points in any way that does not name the thing.
func ByClue(m *Moment) reference.Ref {
	return Any(m, []Pointer{ByPlace, ByNeighbour, ByNeighbour, ByPerson, ByPerson})(m)
}

func somethingLying(m *Moment) (journal.Thing, *reference.Clue) {
	thing, period := m.Rand.IntN(len(m.Scene.Things)), Any(m, m.Past)
	stay := Any(m, m.Stays(thing, period.First, period.Last))
	return m.Scene.Things[thing], &reference.Clue{How: reference.Lay, When: period.Period, Where: m.Place(stay.Piece).Spot()}
}

// ByPlace gives a thing's pattern, its colour or its category, and where it once lay.
func ByPlace(m *Moment) reference.Ref {
	look, clue := somethingLying(m)
	ref := reference.Ref{Pattern: look.Pattern, Clue: clue}
	if m.Chance(0.12) {
		ref = reference.Ref{Category: look.Category, Clue: clue}
	} else if look.Pattern == "" {
		ref.Colour = look.Colour
	}
	Require(len(m.Things(ref.Fits)) > 1, "its look is enough")
	return ref
}

// OneOfSeveral points at one of some identical things by where it once lay.
func OneOfSeveral(m *Moment) reference.Ref {
	look, clue := somethingLying(m)
	clue.Several = true
	ref := wholeLook(look)
	ref.Clue = clue
	return ref
}

// ByNeighbour points at what once lay right next to a thing.
func ByNeighbour(m *Moment) reference.Ref {
	return reference.Ref{Clue: &reference.Clue{How: reference.Beside, When: Any(m, m.Past).Period, Neighbour: new(ByLook(m))}}
}

// ByPerson points at what somebody once took or put down.
func ByPerson(m *Moment) reference.Ref {
	period := Any(m, m.Past)
	e := Any(m, lists.Where(m.Events(period.First, period.Last), func(e world.Event) bool {
		return e.Actor != world.TheRobot && (e.Action == journal.Pick || e.Action == journal.Place)
	}))
	clue := &reference.Clue{How: reference.Took, When: period.Period, Where: m.Place(e.Where.Piece).Spot(), Who: m.Scene.People[e.Actor].Colour}
	if e.Action == journal.Place {
		clue.How = reference.Put
	}
	if m.Chance(0.5) {
		clue.Where.Surface = ""
	}
	return reference.Ref{Clue: clue}
}

// AllOnPiece points at everything that once lay on a piece.
func AllOnPiece(m *Moment) reference.Ref {
	_, clue := somethingLying(m)
	return reference.Ref{All: true, Clue: clue}
}
