package locate

import (
	"slices"

	"rrbench/internal/core/fact"
	"rrbench/internal/core/journal"
	"rrbench/internal/data/reference"
	"rrbench/internal/data/task"
	"rrbench/internal/sys/lists"
)

// Prove implements generate.Miner. Where the facts leave a doubt, it gives its best guess.
func (Finding) Prove(p *fact.Proof, meaning task.Meaning) task.Answer {
	m := meaning.(Meaning)
	answer := task.Selections{Explanation: "I followed each thing through what I saw.", Selections: []task.Selection{}, Role: task.Now}
	for _, ref := range m.Things {
		for _, look := range ref.Identify(p) {
			var at fact.Whereabouts
			var known bool
			switch {
			case m.When != nil:
				at.Spot, known = placeDuring(p, look, *m.When)
			case ref.Clue != nil && ref.Clue.Several:
				at, known = followOne(p, look, ref.Clue)
			default:
				at, known = p.Now(look)
			}
			if known {
				answer.Selections = append(answer.Selections, task.Selection{Category: look.Category, Room: at.Room, Surface: at.Surface, Gone: task.Flag(at.Gone)})
			}
		}
	}
	answer.Abstain = len(answer.Selections) == 0
	return answer
}

// Prove implements generate.Miner. Of all the things that were at a place, those still there are left out.
func (Restore) Prove(p *fact.Proof, meaning task.Meaning) task.Answer {
	m := meaning.(Meaning)
	answer := RestoreAnswer{Explanation: "I followed each thing from place to place.", Selections: []Return{}}
	for _, ref := range m.Things {
		for _, look := range ref.Identify(p) {
			now, known := p.Now(look)
			if !known {
				continue
			}
			p.Require(!now.Gone, "a thing's place is unknown")
			if original := m.original(p, ref, look); !ref.All || original != now.Spot {
				answer.Selections = append(answer.Selections, Return{look.Category, Where{now.Room, now.Surface}, Where{original.Room, original.Surface}})
			}
		}
	}
	answer.Abstain = len(answer.Selections) == 0
	return answer
}

// original is where a thing that has been seen goes back to.
func (m Meaning) original(p *fact.Proof, ref Ref, look journal.Thing) journal.Spot {
	switch {
	case ref.All && ref.Clue != nil:
		return ref.Clue.Where
	case m.When != nil:
		place, _ := placeDuring(p, look, *m.When)
		return place
	case m.Back == Usual:
		return usualPlace(p, look, m.Periods)
	}
	stays := p.Stays(look)
	p.Require(len(stays) > 1, "a thing was seen at only one place")
	previous := stays[max(len(stays)-2, 0)]
	p.Cite(previous)
	return previous.Place()
}

func at(facts []fact.Fact, place journal.Spot) []fact.Fact {
	return lists.Where(facts, func(f fact.Fact) bool { return f.Place() == place })
}

// placeDuring is where a thing was seen in a period, or else where it was last seen before.
func placeDuring(p *fact.Proof, look journal.Thing, period journal.Period) (journal.Spot, bool) {
	all := p.About(look, fact.See)
	seen := fact.During(all, period)
	place := lists.Commonest(seen, fact.Fact.Place)
	p.Require(len(seen) > 0 && len(at(seen, place)) == len(seen), "a thing was not seen at one place in a period")
	p.Cite(seen)
	if len(seen) > 0 || len(all) == 0 {
		return place, len(seen) > 0
	}
	before := fact.During(all, journal.Period{To: period.From})
	return all[max(len(before)-1, 0)].Place(), true
}

// usualPlace is where a thing was seen in the most periods.
func usualPlace(p *fact.Proof, look journal.Thing, periods []journal.Period) journal.Spot {
	const mostCited = 4
	all := p.About(look, fact.See)
	var visits []fact.Stay
	for _, period := range periods {
		for seen := fact.During(all, period); len(seen) > 0; {
			visit := fact.Stay(at(seen, seen[0].Place()))
			visits, seen = append(visits, visit), lists.Where(seen, func(f fact.Fact) bool { return f.Place() != visit.Place() })
		}
	}
	// Of equals the earlier wins, since the thing is not at its usual place now.
	slices.Reverse(visits)
	usual := lists.Commonest(visits, fact.Stay.Place)
	visitsTo := func(place journal.Spot) []fact.Stay {
		return lists.Where(visits, func(s fact.Stay) bool { return s.Place() == place })
	}
	tied := slices.ContainsFunc(visits, func(s fact.Stay) bool { return s.Place() != usual && len(visitsTo(s.Place())) == len(visitsTo(usual)) })
	p.Require(!tied, "a thing was seen as often at another place")
	visits = visitsTo(usual)
	p.Require(2*len(visits) > len(periods), "a thing was not seen at one place in most periods")
	for i := range min(len(visits), mostCited) {
		p.Cite(visits[i*len(visits)/min(len(visits), mostCited)])
	}
	return usual
}

// followOne follows one of several identical things from hand to hand, with another seen elsewhere afterwards.
func followOne(p *fact.Proof, look journal.Thing, c *reference.Clue) (fact.Whereabouts, bool) {
	seen := p.About(look, fact.See)
	place, since, carrier := c.Where, at(fact.During(seen, c.When), c.Where)[0].T, ""
	var taken float64
	for _, h := range p.Handlings(p.Of(look, fact.After(since), fact.Handles)) {
		switch act := h.Act(); {
		case !h.Put && carrier == "" && act.Place() == place:
			taken, carrier = act.T, act.Who
			p.CiteHandling(h)
		case h.Put && carrier == act.Who:
			p.Require(act.T-taken < journal.Hour/6, "a thing may have been put down and taken again unseen")
			place, since, carrier = act.Place(), act.T, ""
			p.CiteHandling(h)
		}
	}
	later := fact.During(seen, journal.Period{From: since, To: seen[len(seen)-1].T})
	p.Require(carrier == "", "a thing was not seen to be put down")
	p.Cite(lists.Where(later, func(f fact.Fact) bool { return f.Place() != place }))
	return p.Remains(at(later, place), carrier != ""), true
}
