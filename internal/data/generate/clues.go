package generate

import (
	"slices"

	"rrbench/internal/core/fact"
	"rrbench/internal/core/journal"
	"rrbench/internal/data/life"
	"rrbench/internal/data/reference"
	"rrbench/internal/sim/world"
	"rrbench/internal/sys/lists"
)

// gatherClues keeps, for each thing, whatever happened in a period that picks it out.
func (m *Moment) gatherClues(p life.Period) {
	for thing := range m.Scene.Things {
		for _, ref := range slices.Concat(m.placeClues(thing, p), m.personClues(thing, p), m.neighbourClues(thing, p)) {
			if attempt(func() { Require(m.Resolve(ref)[0] == thing, "it fits another thing") }) == nil {
				m.clues[thing] = append(m.clues[thing], ref)
			}
		}
	}
}

// placeClues give a thing's pattern, its colour or its category, and where it lay.
func (m *Moment) placeClues(thing int, p life.Period) (refs []reference.Ref) {
	look := m.Scene.Things[thing]
	ref := reference.Ref{Pattern: look.Pattern}
	if m.Chance(0.12) {
		ref = reference.Ref{Category: look.Category}
	} else if look.Pattern == "" {
		ref.Colour = look.Colour
	}
	if len(m.Things(ref.Fits)) == 1 {
		return nil
	}
	for _, stay := range m.Stays(thing, p.First, p.Last) {
		if stay.Piece != world.None {
			ref.Clue = &reference.Clue{How: reference.Lay, When: p.Period, Where: m.Spot(stay.Piece)}
			refs = append(refs, ref)
		}
	}
	return refs
}

// personClues say who took a thing or put it down, and at which piece or in which room.
func (m *Moment) personClues(thing int, p life.Period) (refs []reference.Ref) {
	hows := lists.Inverse(reference.Acts)
	for _, e := range m.Events(p.First, p.Last) {
		if e.Thing != thing || e.Actor == world.TheRobot || hows[e.Action] == "" || e.Where.Piece == world.None {
			continue
		}
		piece := m.Spot(e.Where.Piece)
		for _, where := range []journal.Spot{piece, {Room: piece.Room}} {
			clue := reference.Clue{How: hows[e.Action], When: p.Period, Where: where, Who: m.Scene.People[e.Actor].Colour}
			refs = append(refs, reference.Ref{Clue: &clue})
		}
	}
	return refs
}

// neighbourClues name what a thing was seen right next to, or to one side of.
func (m *Moment) neighbourClues(thing int, p life.Period) []reference.Ref {
	hows := lists.Inverse(reference.Nearness)
	var noted []fact.Fact
	for _, f := range m.log.Of(m.Scene.Things[thing], p.Period, fact.Beside, fact.LeftOf, fact.RightOf) {
		f.T = 0
		if !slices.Contains(noted, f) {
			noted = append(noted, f)
		}
	}
	return lists.Map(noted, func(f fact.Fact) reference.Ref {
		neighbour := ByLook(m, m.Alike(f.Other)[0])
		return reference.Ref{Clue: &reference.Clue{How: hows[f.Verb], When: p.Period, Neighbour: &neighbour}}
	})
}
