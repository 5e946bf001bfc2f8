package locate

import (
	"rrbench/internal/core/journal"
	"rrbench/internal/data/generate"
	"rrbench/internal/data/life"
	"rrbench/internal/data/task"
	"rrbench/internal/sys/lists"
)

// A query in a lived-in home is a way of pointing at a thing, and something to ask of it.

// Kinds implements generate.Miner.
func (Finding) Kinds() []generate.Kind {
	return []generate.Kind{
		{Name: "inside", Share: 3.2, Draw: now(generate.ByLook)},
		{Name: "history", Share: 1, Draw: now(generate.OneOfSeveral)},
		{Name: "gone", Share: 0.7, Draw: now(generate.ByLook)},
		{Name: "gone", Share: 2, Draw: now(generate.ByClue)},
		{Name: "gone", Share: 5, Draw: now(generate.ByChain)},
		{Name: "person", Share: 3, Draw: now(generate.ByPerson)},
		{Name: "person", Share: 10, Draw: now(generate.ByChain)},
		{Name: "history", Share: 3, Draw: now(generate.ByClue)},
		{Name: "history", Share: 5, Draw: now(generate.ByChain)},
		{Name: "time", Share: 0.7, Draw: then(generate.ByLook, "")},
		{Name: "time", Share: 2, Draw: then(generate.ByClue, "")},
		{Name: "time", Share: 7, Draw: then(generate.ByChain, "")},
		{Name: "look", Share: 2, Draw: now(generate.ByLook)},
		{Name: "seen", Share: 0.2, Draw: now(generate.ByLook)},
		{Name: "list", Share: 0.3, Draw: now(generate.ByLook, generate.ByLook)},
	}
}

// Kinds implements generate.Miner.
func (Restore) Kinds() []generate.Kind {
	return []generate.Kind{
		{Name: "surface", Share: 4, Draw: wholeSurface},
		{Name: string(Usual), Share: 0.7, Draw: back(generate.ByLook, Usual)},
		{Name: string(Usual), Share: 2, Draw: back(generate.ByClue, Usual)},
		{Name: string(Usual), Share: 6, Draw: back(generate.ByChain, Usual)},
		{Name: string(AsOf), Share: 0.7, Draw: then(generate.ByLook, AsOf)},
		{Name: string(AsOf), Share: 3, Draw: then(generate.ByClue, AsOf)},
		{Name: string(AsOf), Share: 9, Draw: then(generate.ByChain, AsOf)},
		{Name: string(Previous), Share: 0.5, Draw: back(generate.ByLook, Previous)},
		{Name: string(Previous), Share: 1, Draw: back(generate.ByClue, Previous)},
		{Name: string(Previous), Share: 3, Draw: back(generate.ByChain, Previous)},
	}
}

func now(pointers ...generate.Pointer) func(*generate.Moment) task.Meaning {
	return func(at *generate.Moment) task.Meaning {
		return Meaning{LivedIn: true, Things: lists.Map(pointers, func(point generate.Pointer) Ref { return point(at, generate.DrawThing(at)) })}
	}
}

// then asks about a period other than the one that the clue is from.
func then(point generate.Pointer, back Back) func(*generate.Moment) task.Meaning {
	return func(at *generate.Moment) task.Meaning {
		ref, when := point(at, generate.DrawThing(at)), generate.Any(at, at.Past[:len(at.Past)-1]).Period
		generate.Require(ref.Clue == nil || ref.Clue.When != when, "the clue is from that period")
		return Meaning{LivedIn: true, Things: []Ref{ref}, Back: back, When: &when}
	}
}

func back(point generate.Pointer, back Back) func(*generate.Moment) task.Meaning {
	return func(at *generate.Moment) task.Meaning {
		m := Meaning{LivedIn: true, Things: []Ref{point(at, generate.DrawThing(at))}, Back: back}
		if back == Usual {
			m.Periods = lists.Map(at.Past, func(p life.Period) journal.Period { return p.Period })
		}
		return m
	}
}

func wholeSurface(at *generate.Moment) task.Meaning {
	ref := generate.AllOnPiece(at, generate.DrawThing(at))
	generate.Require(!ref.Clue.When.Has(at.Clock(at.Frame)), "the period is not yet over")
	return Meaning{LivedIn: true, Things: []Ref{ref}, Back: AsOf, When: &ref.Clue.When}
}
