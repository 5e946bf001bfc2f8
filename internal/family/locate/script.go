package locate

import (
	"slices"

	"rrbench/internal/data/generate"
	"rrbench/internal/sim/world"
	"rrbench/internal/sys/lists"
)

func (common) Script() generate.Script {
	return generate.Script{Name: "moves", Title: "Finding/Restore", Play: play}
}

// scenario is what happens to the things of a pair.
type scenario int

const (
	carried scenario = iota // by the robot
	shifted                 // by somebody else, out of view
	noticed                 // only seen, though perhaps in a drawer, or knocked down in passing
	passed                  // only seen, in the open
	grouped                 // several of a kind, only seen
)

// pair is two categories with the same scenario. Twins trade them, so the same words lead to other places.
type pair struct {
	scenario   scenario
	categories []string
	// roles holds the things of each category, in an order that is the same for both twins.
	roles [2][]int
}

const (
	hiding   = 0.18 // the chance that a thing ends in a drawer or the fridge, if it fits one
	knocking = 0.2
)

func play(s *generate.Stage) {
	pairs := newPairs(s)
	s.Begin(generate.Anything)
	s.ChooseQueryPose()
	var stories [][]generate.Step
	for _, p := range pairs {
		stories = append(stories, p.setOut(s)...)
	}
	s.PlaceDistractors()
	s.Say(lists.OneOf(s.Rand, openings))
	s.Interleave(stories...)
	s.Finish()
	askFinding(s, pairs)
	askRestore(s, pairs)
}

func newPairs(s *generate.Stage) []pair {
	var pairs []pair
	add := func(scenario scenario, categories []string, counts [2]int) {
		p := pair{scenario: scenario, categories: lists.Shuffled(s.Rand, categories)}
		for i, n := range counts {
			if s.Twin {
				p.roles[i] = s.AddThings(p.categories[1-i], n)
			} else {
				p.roles[i] = s.AddThings(p.categories[i], n)
			}
		}
		s.Pool(slices.Concat(p.roles[:]...)...)
		pairs = append(pairs, p)
	}
	if s.Chance(0.5) {
		several := func(c string) bool { return s.Varied(c, 3) && generate.Portable(c) && s.Span(c) < 0.35 }
		add(grouped, s.Categories(2, several), [2]int{2, 3})
	}
	// Pairing by size keeps the shared footprints tight, so that small things still fit drawers.
	portable := s.Categories(8, generate.Portable)
	slices.SortStableFunc(portable, s.BySpan)
	for i, scenario := range lists.Shuffled(s.Rand, []scenario{carried, carried, shifted, noticed}) {
		add(scenario, portable[2*i:2*i+2], [2]int{1, 1})
	}
	// Bulky things have no other part to play, so they take turns here.
	if s.Episode%2 == 0 {
		add(passed, append(s.Categories(1, generate.Portable), generate.Bulky[s.Episode/2%len(generate.Bulky)]), [2]int{1, 1})
	} else if s.Chance(0.4) {
		add(passed, s.Categories(2, generate.Portable), [2]int{1, 1})
	}
	return pairs
}

// setOut puts a pair's things in their first places, and gives the story of each.
func (p pair) setOut(s *generate.Stage) (stories [][]generate.Step) {
	var taken []int
	for role, things := range p.roles {
		for _, thing := range things {
			it := &itinerary{s: s, thing: thing, partner: p.roles[1-role][0]}
			to := it.next(p.scenario == noticed && s.Chance(2*hiding), taken...)
			s.Put(to, thing)
			taken = append(taken, to.Piece)
			stories = append(stories, it.steps(p.scenario))
		}
	}
	return stories
}

// itinerary is the story of one thing.
type itinerary struct {
	s              *generate.Stage
	thing, partner int
	// pieces are where it has been. It never returns, so each of its places has other words.
	pieces []int
}

func (it *itinerary) next(hide bool, not ...int) world.Target {
	not = slices.Concat(not, it.pieces)
	if hide {
		if to, ok := it.s.Place(it.thing, true, not...); ok {
			return to
		}
	}
	return it.s.OpenPlace(it.thing, not...)
}

func (it *itinerary) steps(p scenario) []generate.Step {
	s := it.s
	reveal := generate.Always(func() { s.Reveal(it.thing) })
	var steps []generate.Step
	if p != carried {
		steps = append(steps, reveal)
	}
	if p == noticed && s.Chance(knocking) && !s.Rest(it.thing).Inside {
		return []generate.Step{generate.Always(func() { s.Show(it.thing); s.Knock(it.thing) })}
	}
	if p != carried && p != shifted {
		return steps
	}
	moves := lists.OneOf(s.Rand, []int{1, 1, 1, 2, 2})
	for move := range moves {
		hide := move == moves-1 && s.Chance(hiding)
		if p == carried {
			steps = append(steps, generate.Always(func() { s.Carry(it.thing, it.onward(hide)) }))
		} else {
			steps = append(steps, func() bool { return s.Shift(it.thing, it.onward(hide)) }, reveal)
		}
	}
	return steps
}

// onward draws the next place, away from the partner's so that twins end up apart.
func (it *itinerary) onward(hide bool) world.Target {
	it.pieces = append(it.pieces, it.s.Rest(it.thing).Piece)
	return it.next(hide, it.s.Rest(it.partner).Piece)
}
