package tracker

import (
	"rrbench/internal/core/fact"
	"rrbench/internal/core/journal"
)

// facts tell a history: each arrival and departure, and the last sighting at each place.
func (a *account) facts(h *history) []fact.Fact {
	var facts []fact.Fact
	tell := func(frame int, verb fact.Verb, at interval) {
		facts = append(facts, fact.Fact{T: a.time(frame), Verb: verb, Thing: h.thing(), Where: a.where(at)})
	}
	for n, p := range h.intervals {
		switch {
		case p.piece == inHand && n > 0:
			tell(p.first, fact.Picked, h.intervals[n-1])
		case p.piece == inHand:
			tell(p.first, fact.Hold, p)
		case n == 0:
			tell(p.first, fact.See, p)
		default:
			tell(p.first, a.arrival(h.intervals[n-1], p), p)
		}
		if p.piece != inHand && p.last > p.first {
			tell(p.last, fact.See, p)
		} else if p.piece == inHand && p.last == len(a.frames)-1 {
			tell(p.last, fact.Hold, p)
		}
	}
	for _, frame := range h.presses {
		tell(frame, fact.Pressed, interval{piece: inHand})
	}
	return fact.Ordered(facts)
}

func (a *account) where(p interval) (spot journal.Spot) {
	if p.piece != inHand {
		spot = a.spots[p.piece]
		spot.Inside = p.inside
	}
	return spot
}

func (a *account) arrival(from, to interval) fact.Verb {
	onFloor := a.views[a.pieces[to.piece][0]].name == a.floor
	switch {
	case from.piece == inHand && onFloor:
		return fact.Dropped
	case from.piece == inHand:
		return fact.Placed
	case onFloor && a.time(to.first)-a.time(from.last) <= 2*soon:
		return fact.Knocked
	}
	return fact.Moved
}

func (s *scene) roomAt(frame int) string { return s.roomNames.word(best(s.roomChances[frame])) }

// route lists the rooms entered.
func (a *account) route() []fact.Fact {
	var facts []fact.Fact
	for i := range a.frames {
		if i == 0 {
			facts = append(facts, fact.Fact{T: a.time(i), Verb: fact.In, Where: journal.Spot{Room: a.roomAt(i)}})
		} else if a.roomAt(i) != a.roomAt(i-1) {
			facts = append(facts, fact.Fact{T: a.time(i), Verb: fact.Entered, Where: journal.Spot{Room: a.roomAt(i)}})
		}
	}
	return facts
}

// doors lists the openings and closings.
func (a *account) doors() []fact.Fact {
	var facts []fact.Fact
	open := map[int]bool{}
	for _, v := range a.views {
		if v.open != open[v.piece] {
			verb := fact.Closed
			open[v.piece] = v.open
			if v.open {
				verb = fact.Opened
			}
			facts = append(facts, fact.Fact{T: a.time(v.frame), Verb: verb, Where: a.spots[v.piece]})
		}
	}
	return facts
}
