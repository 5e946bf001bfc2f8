package task

import "slices"

// Matching is the largest one-to-one pairing of true items with selections.
type Matching struct{ Pairs, Items, Selections int }

// Match pairs items with the selections that fit them. A greedy pairing would mark right
// answers wrong when aliases let one selection fit two items.
func Match[I, S any](items []I, selections []S, fits func(I, S) bool) Matching {
	m := Matching{Items: len(items), Selections: len(selections)}
	owner := slices.Repeat([]int{-1}, len(selections))
	tried := make([]bool, len(selections))
	var seat func(item int) bool
	seat = func(item int) bool {
		for s, selection := range selections {
			if tried[s] || !fits(items[item], selection) {
				continue
			}
			tried[s] = true
			if owner[s] < 0 || seat(owner[s]) {
				owner[s] = item
				return true
			}
		}
		return false
	}
	for item := range items {
		clear(tried)
		if seat(item) {
			m.Pairs++
		}
	}
	return m
}

// Exact is 1 if nothing is left over on either side, and otherwise 0.
func (m Matching) Exact() float64 { return Point(m.Pairs == m.Items && m.Pairs == m.Selections) }

// F1 is partial credit.
func (m Matching) F1() float64 {
	if m.Items+m.Selections == 0 {
		return 1
	}
	return 2 * float64(m.Pairs) / float64(m.Items+m.Selections)
}

// SetScores are the scores that every family of places shares, from its matchings on
// whole places and on rooms.
func SetScores(places, rooms Matching) Scores {
	return Scores{
		"correct": places.Exact(), "place_set": places.Exact(), "place_f1": places.F1(),
		"loc_set": rooms.Exact(), "loc_f1": rooms.F1(),
	}
}

// Point is 1 for true and 0 for false.
func Point(earned bool) float64 {
	if earned {
		return 1
	}
	return 0
}

// Mixed tells whether there are several categories, so that a selection must name its own.
func Mixed(categories []string) bool {
	return slices.ContainsFunc(categories, func(c string) bool { return !SameCategory(c, categories[0]) })
}
