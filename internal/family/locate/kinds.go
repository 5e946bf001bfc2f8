package locate

import (
	"rrbench/internal/core/journal"
	"rrbench/internal/data/generate"
	"rrbench/internal/data/life"
	"rrbench/internal/data/task"
	"rrbench/internal/sim/world"
	"rrbench/internal/sys/lists"
)

// A query in a lived-in home is a way of pointing at a thing, and something to ask of it.

// Kinds implements generate.Miner.
func (Finding) Kinds() []generate.Kind {
	return []generate.Kind{
		{Name: "inside", Share: 4, Draw: now(byLook)},
		{Name: "history", Share: 1.5, Draw: now(oneOfSeveral)},
		{Name: "gone", Share: 3.5, Draw: now(byLook)},
		{Name: "gone", Share: 3, Draw: now(byClue)},
		{Name: "person", Share: 8, Draw: now(byPerson)},
		{Name: "history", Share: 3.5, Draw: now(byNeighbour)},
		{Name: "history", Share: 3.5, Draw: now(byPlace)},
		{Name: "time", Share: 4, Draw: then(byLook, "")},
		{Name: "time", Share: 4, Draw: then(byClue, "")},
		{Name: "look", Share: 5, Draw: now(byLook)},
		{Name: "seen", Share: 1.5, Draw: now(byLook)},
		{Name: "list", Share: 1.5, Draw: now(byLook, byLook)},
	}
}

// Kinds implements generate.Miner.
func (Restore) Kinds() []generate.Kind {
	return []generate.Kind{
		{Name: "surface", Share: 5, Draw: wholeSurface},
		{Name: string(Usual), Share: 4, Draw: back(byClue, Usual)},
		{Name: string(Usual), Share: 4.5, Draw: back(byLook, Usual)},
		{Name: string(AsOf), Share: 5.5, Draw: then(byClue, AsOf)},
		{Name: string(AsOf), Share: 5, Draw: then(byLook, AsOf)},
		{Name: string(Previous), Share: 1.5, Draw: back(byClue, Previous)},
		{Name: string(Previous), Share: 1.5, Draw: back(byLook, Previous)},
	}
}

type pointer func(*generate.Moment) Ref

func now(pointers ...pointer) func(*generate.Moment) task.Meaning {
	return func(at *generate.Moment) task.Meaning {
		return Meaning{LivedIn: true, Things: lists.Map(pointers, func(point pointer) Ref { return point(at) })}
	}
}

// then asks about a period other than the one that the clue is from.
func then(point pointer, back Back) func(*generate.Moment) task.Meaning {
	return func(at *generate.Moment) task.Meaning {
		ref, when := point(at), generate.Any(at, at.Past[:len(at.Past)-1]).Period
		generate.Require(ref.Clue == nil || ref.Clue.When != when, "the clue is from that period")
		return Meaning{LivedIn: true, Things: []Ref{ref}, Back: back, When: &when}
	}
}

func back(point pointer, back Back) func(*generate.Moment) task.Meaning {
	return func(at *generate.Moment) task.Meaning {
		m := Meaning{LivedIn: true, Things: []Ref{point(at)}, Back: back}
		if back == Usual {
			m.Periods = lists.Map(at.Past, func(p life.Period) journal.Period { return p.Period })
		}
		return m
	}
}

func wholeSurface(at *generate.Moment) task.Meaning {
	_, clue := somethingLying(at)
	return Meaning{LivedIn: true, Things: []Ref{{All: true, Clue: clue}}, Back: AsOf, When: &clue.When}
}

// byLook says no more of a thing's look than tells it from the rest, but for a pattern that it has.
func byLook(at *generate.Moment) Ref {
	look := generate.Any(at, at.Scene.Things)
	ways := []Ref{{Category: look.Category}, {Category: look.Category, Colour: look.Colour, Pattern: look.Pattern}}
	if look.Pattern != "" && at.Chance(0.5) {
		ways = []Ref{ways[0], {Category: look.Category, Pattern: look.Pattern}, ways[1]}
	}
	for _, ref := range ways {
		if len(at.Things(ref.fits)) == 1 {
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

func byClue(at *generate.Moment) Ref {
	return generate.Any(at, []pointer{byPlace, byNeighbour, byNeighbour, byPerson, byPerson})(at)
}

func somethingLying(at *generate.Moment) (journal.Thing, *Clue) {
	thing, period := at.Rand.IntN(len(at.Scene.Things)), generate.Any(at, at.Past)
	stay := generate.Any(at, at.Stays(thing, period.First, period.Last))
	return at.Scene.Things[thing], &Clue{How: Lay, When: period.Period, Where: at.Place(stay.Piece).Spot()}
}

// byPlace gives a thing's colour or its category, and where it once lay.
func byPlace(at *generate.Moment) Ref {
	look, clue := somethingLying(at)
	if look.Pattern == "" && at.Chance(0.7) {
		return Ref{Colour: look.Colour, Clue: clue}
	}
	ref := Ref{Category: look.Category, Clue: clue}
	generate.Require(len(at.Things(ref.fits)) > 1, "its category is enough")
	return ref
}

func oneOfSeveral(at *generate.Moment) Ref {
	look, clue := somethingLying(at)
	clue.Several = true
	ref := wholeLook(look)
	ref.Clue = clue
	return ref
}

func byNeighbour(at *generate.Moment) Ref {
	return Ref{Clue: &Clue{How: Beside, When: generate.Any(at, at.Past).Period, Neighbour: new(byLook(at))}}
}

func byPerson(at *generate.Moment) Ref {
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
