package locate

import (
	"slices"

	"rrbench/internal/data/generate"
	"rrbench/internal/sim/world"
)

var script = generate.Script{Name: "moves", Title: "Finding/Restore", Play: play}

func (Finding) Script() generate.Script { return script }
func (Restore) Script() generate.Script { return script }

// plot is what befalls the things of a pair.
type plot int

const (
	carried plot = iota // by the robot
	shifted             // by somebody else, out of view
	noticed             // only seen, though perhaps in a drawer, or knocked down in passing
	passed              // only seen, in the open
	grouped             // several of a kind, only seen
)

// pair is two categories with the same plot. Twins trade them, so the same words lead to other places.
type pair struct {
	plot       plot
	categories []string
	// roles holds the things of each category, in an order that is the same for both twins.
	roles [2][]int
}

const (
	hiding   = 0.18 // the chance that a thing ends in a drawer or the fridge, if it fits one
	knocking = 0.2
)

func play(s *generate.Stage) {
	pairs := cast(s)
	s.Begin(generate.Anything)
	s.ChooseLookout()
	var stories [][]generate.Step
	for _, p := range pairs {
		stories = append(stories, p.setOut(s)...)
	}
	s.Dress()
	s.Say(generate.OneOf(s, openings))
	s.Interleave(stories...)
	s.Finish()
	askFinding(s, pairs)
	askRestore(s, pairs)
}

func cast(s *generate.Stage) []pair {
	var pairs []pair
	add := func(plot plot, categories []string, counts [2]int) {
		p := pair{plot: plot, categories: generate.Shuffled(s, categories)}
		for i, n := range counts {
			if s.Twin {
				p.roles[i] = s.Cast(p.categories[1-i], n)
			} else {
				p.roles[i] = s.Cast(p.categories[i], n)
			}
		}
		s.Pool(slices.Concat(p.roles[:]...)...)
		pairs = append(pairs, p)
	}
	if s.Chance(0.5) {
		several := func(c string) bool { return generate.Varied(c, 3) && generate.Portable(c) && generate.Span(c) < 0.35 }
		add(grouped, s.Categories(2, several), [2]int{2, 3})
	}
	// Pairing by size keeps the shared footprints tight, so that small things still fit drawers.
	portable := s.Categories(8, generate.Portable)
	slices.SortStableFunc(portable, generate.BySpan)
	for i, plot := range generate.Shuffled(s, []plot{carried, carried, shifted, noticed}) {
		add(plot, portable[2*i:2*i+2], [2]int{1, 1})
	}
	// Bulky things have no other part to play, so they take turns here.
	if s.Take%2 == 0 {
		add(passed, append(s.Categories(1, generate.Portable), generate.Bulky[s.Take/2%len(generate.Bulky)]), [2]int{1, 1})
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
			t := &tale{s: s, thing: thing, partner: p.roles[1-role][0]}
			to := t.next(p.plot == noticed && s.Chance(2*hiding), taken...)
			s.Put(to, thing)
			taken = append(taken, to.Piece)
			stories = append(stories, t.steps(p.plot))
		}
	}
	return stories
}

// tale is the story of one thing.
type tale struct {
	s              *generate.Stage
	thing, partner int
	// pieces are where it has been. It never returns, so each of its places has other words.
	pieces []int
}

func (t *tale) next(hide bool, not ...int) world.Target {
	not = slices.Concat(not, t.pieces)
	if hide {
		if to, ok := t.s.Place(t.thing, true, not...); ok {
			return to
		}
	}
	return t.s.OpenPlace(t.thing, not...)
}

func (t *tale) steps(p plot) []generate.Step {
	s := t.s
	reveal := generate.Always(func() { s.Reveal(t.thing) })
	var steps []generate.Step
	if p != carried {
		steps = append(steps, reveal)
	}
	if p == noticed && s.Chance(knocking) && !s.Rest(t.thing).Inside {
		return []generate.Step{generate.Always(func() { s.Show(t.thing); s.Knock(t.thing) })}
	}
	if p != carried && p != shifted {
		return steps
	}
	moves := generate.OneOf(s, []int{1, 1, 1, 2, 2})
	for move := range moves {
		hide := move == moves-1 && s.Chance(hiding)
		if p == carried {
			steps = append(steps, generate.Always(func() { s.Carry(t.thing, t.onward(hide)) }))
		} else {
			steps = append(steps, func() bool { return s.Shift(t.thing, t.onward(hide)) }, reveal)
		}
	}
	return steps
}

// onward draws the next place, away from the partner's so that twins end up apart.
func (t *tale) onward(hide bool) world.Target {
	t.pieces = append(t.pieces, t.s.Rest(t.thing).Piece)
	return t.next(hide, t.s.Rest(t.partner).Piece)
}
