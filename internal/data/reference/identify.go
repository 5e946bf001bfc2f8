package reference

import (
	"slices"

	"rrbench/internal/core/fact"
	"rrbench/internal/core/journal"
	"rrbench/internal/sys/lists"
)

// Identify finds the looks that a reference means.
func (r Ref) Identify(p *fact.Proof) []journal.Thing {
	var looks []journal.Thing
	var cite func(journal.Thing)
	switch c := r.Clue; {
	case c == nil:
		looks, cite = p.Things(r.Fits), func(journal.Thing) {}
	case c.How == Lay:
		seen := p.At(c.Where, c.When, fact.See)
		looks, cite = r.among(seen), func(look journal.Thing) { p.Cite(about(seen, look)) }
	case Nearness[c.How] != "":
		looks, cite = r.beside(p)
	default:
		looks, cite = r.handled(p)
	}
	p.Require(len(looks) == 1 || r.All, "the words fit no one thing that was seen")
	if !r.All {
		looks = looks[:min(len(looks), 1)]
	}
	for _, look := range looks {
		cite(look)
	}
	return looks
}

// around lists the facts of the clue's period that put something by a neighbour.
func (c *Clue) around(p *fact.Proof, neighbour journal.Thing, verb fact.Verb) []fact.Fact {
	return lists.Map(p.Of(neighbour, c.When, verb.Mirror()), fact.Fact.Mirrored)
}

func (r Ref) beside(p *fact.Proof) ([]journal.Thing, func(journal.Thing)) {
	var pairs []fact.Fact
	if r.Clue.Neighbour != nil {
		for _, neighbour := range r.Clue.Neighbour.Identify(p) {
			pairs = r.Clue.around(p, neighbour, Nearness[r.Clue.How])
			if len(pairs) == 0 && r.Clue.How != Beside {
				p.Require(false, "no side was seen")
				pairs = r.Clue.around(p, neighbour, fact.Beside)
			}
		}
	}
	return r.among(pairs), func(look journal.Thing) { p.Cite(about(pairs, look)) }
}

func (r Ref) handled(p *fact.Proof) ([]journal.Thing, func(journal.Thing)) {
	c := r.Clue
	acts := lists.Where(p.Handlings(p.At(c.Where, c.When, fact.Handles)), func(h fact.Handling) bool {
		return h.Act().Who == c.Who && h.Put == (c.How == Put)
	})
	return r.among(lists.Map(acts, fact.Handling.Act)), func(look journal.Thing) {
		p.CiteHandling(acts[slices.IndexFunc(acts, func(h fact.Handling) bool { return h.Act().Thing == look })])
	}
}

// among lists the looks in some facts that fit, the commonest first.
func (r Ref) among(facts []fact.Fact) (looks []journal.Thing) {
	for _, f := range facts {
		if r.Fits(f.Thing) && !slices.Contains(looks, f.Thing) {
			looks = append(looks, f.Thing)
		}
	}
	slices.SortStableFunc(looks, func(a, b journal.Thing) int { return len(about(facts, b)) - len(about(facts, a)) })
	return looks
}

func about(facts []fact.Fact, look journal.Thing) []fact.Fact {
	return lists.Where(facts, func(f fact.Fact) bool { return f.Thing == look })
}
