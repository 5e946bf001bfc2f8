package fact

import (
	"math"
	"slices"

	"rrbench/internal/core/journal"
	"rrbench/internal/sys/lists"
)

// Stay is the sightings in a row of a thing at one place.
type Stay []Fact

// Place is where it lay.
func (s Stay) Place() journal.Spot { return s[0].Place() }

// Last is the latest sighting.
func (s Stay) Last() Fact { return s[len(s)-1] }

// Stays follows a thing from place to place.
func (l *Log) Stays(thing journal.Thing) (stays []Stay) {
	for seen := l.About(thing, See); len(seen) > 0; {
		n := 1
		for n < len(seen) && seen[n].Place() == seen[0].Place() {
			n++
		}
		stays, seen = append(stays, seen[:n]), seen[n:]
	}
	return stays
}

// Whereabouts is where a thing was last seen, and whether it has been seen to be gone from there.
type Whereabouts struct {
	journal.Spot
	Gone bool
}

// Now takes a thing to stay where it was last seen, and to go wherever its container goes.
func (p *Proof) Now(thing journal.Thing) (Whereabouts, bool) {
	stays := p.Stays(thing)
	if len(stays) == 0 {
		p.Require(false, "a thing was never seen")
		return Whereabouts{}, false
	}
	stay := stays[len(stays)-1]
	if inside := p.Of(thing, journal.Period{From: stay[0].T, To: stay.Last().T}, Within); len(inside) > 0 {
		last := inside[len(inside)-1]
		if container := p.Stays(last.Other); last.T == stay.Last().T && len(container) > 0 {
			p.Cite(lists.Where(inside, func(f Fact) bool { return f.Other == last.Other }))
			thing, stay = last.Other, container[len(container)-1]
		}
	}
	p.Require(len(p.Of(thing, After(stay.Last().T), Hold)) == 0, "the robot should know where it put a thing")
	return p.Remains(stay, len(p.Of(thing, After(stay.Last().T), Hold, Handles, Carries)) > 0), true
}

// Remains tells whether a thing is still at its last stay, given whether somebody has held it since.
func (p *Proof) Remains(stay Stay, held bool) Whereabouts {
	p.Cite(stay)
	var without []Fact
	if last := stay.Last(); !last.Where.Inside {
		without = lists.Map(p.At(stay.Place(), After(last.T), SeeAll), func(f Fact) Fact {
			f.Thing = last.Thing // what the picture must be clear about
			return f
		})
	}
	gone := held || len(without) > 0
	if gone {
		p.Cite(without)
	}
	return Whereabouts{stay.Place(), gone}
}

// Handling is a person taking a thing from a piece of furniture, or putting it down there.
type Handling struct {
	// Held are the pictures of the thing in their hand, and Lying those of it at the place, before or after.
	Held, Lying []Fact
	Put         bool
}

// Act is who handled what, where and when.
func (h Handling) Act() Fact { return h.Held[0] }

// CiteHandling takes the clear pictures that are nearest to the act.
func (p *Proof) CiteHandling(h Handling) {
	lying := slices.Clone(h.Lying)
	if h.Put {
		slices.Reverse(lying)
	}
	p.Cite(h.Held)
	p.Cite(lying)
}

// IsClear tells whether a handling could be cited.
func (l *Log) IsClear(h Handling) bool {
	trial := Proof{Log: l}
	trial.CiteHandling(h)
	return trial.Doubt == ""
}

// Handlings works out, for some facts of people holding things over furniture, who took and who put.
// One picture cannot tell: a thing that is put down is seen there next, and one that is taken was seen there last.
func (l *Log) Handlings(held []Fact) (handlings []Handling) {
	const oneAct, soon = 20, 60 // seconds
	for len(held) > 0 {
		first, n := held[0], 1
		for n < len(held) && held[n].T-first.T < oneAct && held[n].Thing == first.Thing && held[n].Where == first.Where {
			n++
		}
		before, after := l.around(first, oneAct)
		switch {
		case len(after) > 0 && (len(before) == 0 || after[0].T-first.T < soon):
			handlings = append(handlings, Handling{held[:n], after, true})
		case len(before) > 0:
			handlings = append(handlings, Handling{held[:n], before, false})
		}
		held = held[n:]
	}
	return handlings
}

// around gives the sightings in a row of a held thing at that place, just before and just after, with no other act between.
func (l *Log) around(held Fact, oneAct float64) (before, after []Fact) {
	elsewhere := func(f Fact) bool { return f.Verb != See || f.Place() != held.Place() }
	seen := slices.DeleteFunc(l.About(held.Thing, See, Handles), func(f Fact) bool {
		return f.Verb == Handles && f.Who == held.Who && f.Where == held.Where && math.Abs(f.T-held.T) < oneAct
	})
	before, after = During(seen, journal.Period{To: held.T}), During(seen, After(held.T))
	start := len(before)
	for start > 0 && !elsewhere(before[start-1]) {
		start--
	}
	if end := slices.IndexFunc(after, elsewhere); end >= 0 {
		after = after[:end]
	}
	return before[start:], after
}
