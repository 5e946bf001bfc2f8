package generate

import (
	"slices"

	"rrbench/internal/core/journal"
	"rrbench/internal/data/reference"
	"rrbench/internal/sys/lists"
)

// Pointer draws a reference to a thing. Resolve has the last word on whether it means just that one.
type Pointer func(m *Moment, thing int) reference.Ref

// DrawThing draws a thing.
func DrawThing(m *Moment) int { return m.Rand.IntN(len(m.Scene.Things)) }

// ByLook says no more of a look than tells it from the rest, but for a pattern that it has.
func ByLook(m *Moment, thing int) reference.Ref {
	look := m.Scene.Things[thing]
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
		look.Pattern = journal.Plain
	}
	return reference.Ref{Category: look.Category, Colour: look.Colour, Pattern: look.Pattern}
}

// The sorts of clue.
var (
	place  = []reference.How{reference.Lay}
	person = []reference.How{reference.Took, reference.Put}
	beside = []reference.How{reference.Beside}
	side   = []reference.How{reference.Left, reference.Right}
)

// clue draws one of some sorts, and then a clue of that sort.
func (m *Moment) clue(thing int, sorts ...[]reference.How) reference.Ref {
	sort := Any(m, sorts)
	return Any(m, lists.Where(m.clues[thing], func(r reference.Ref) bool { return slices.Contains(sort, r.Clue.How) }))
}

// ByClue points by one thing that happened.
func ByClue(m *Moment, thing int) reference.Ref {
	return m.clue(thing, place, beside, side, side, side, person, person, person)
}

// ByPerson points by somebody who once took the thing or put it down.
func ByPerson(m *Moment, thing int) reference.Ref { return m.clue(thing, person) }

// ByChain points by a neighbour that is itself known only by a clue.
func ByChain(m *Moment, thing int) reference.Ref {
	link := *m.clue(thing, beside, side, side, side, side, side).Clue
	link.Neighbour = new(m.clue(m.Resolve(*link.Neighbour)[0], place, side, person, person, person))
	return reference.Ref{Clue: &link}
}

func whereItLay(m *Moment, thing int) *reference.Clue {
	period := Any(m, m.Past)
	stay := Any(m, m.Stays(thing, period.First, period.Last))
	return &reference.Clue{How: reference.Lay, When: period.Period, Where: m.Place(stay.Piece).Spot()}
}

// OneOfSeveral points at one of some identical things by where it once lay.
func OneOfSeveral(m *Moment, thing int) reference.Ref {
	ref := wholeLook(m.Scene.Things[thing])
	ref.Clue = whereItLay(m, thing)
	ref.Clue.Several = true
	return ref
}

// AllOnPiece points at everything that once lay on a piece with the thing.
func AllOnPiece(m *Moment, thing int) reference.Ref {
	return reference.Ref{All: true, Clue: whereItLay(m, thing)}
}
