package tracker

import (
	"slices"
)

// grouping is the problem of sorting numbered items into groups, each in rising order.
type grouping struct {
	// score is a group's log odds. The sum over all groups is to be made large.
	score func(group []int) float64
	// together tells whether two neighbours in a group are worth moving as one.
	together func(a, b int) bool
	// might is a quick test of whether a part could belong in a group.
	might func(part, group []int) bool
}

// settle improves groups by moving a whole group, a run or a single item at a time, for as
// long as that helps.
func (g grouping) settle(groups [][]int) [][]int {
	const maxSweeps = 4
	s := settling{grouping: g, groups: groups, scores: make([]float64, len(groups))}
	for i, group := range groups {
		s.scores[i] = g.score(group)
	}
	for sweep, moved := 0, true; moved && sweep < maxSweeps; sweep++ {
		moved = false
		for i := range s.groups {
			for s.improve(i) {
				moved = true
			}
		}
	}
	groups = slices.DeleteFunc(s.groups, func(group []int) bool { return len(group) == 0 })
	slices.SortFunc(groups, func(a, b []int) int { return a[0] - b[0] })
	return groups
}

type settling struct {
	grouping
	groups       [][]int
	scores       []float64
	rest, joined []int // scratch
}

// improve makes the first helpful move of a part of group i.
func (s *settling) improve(i int) bool {
	group := s.groups[i]
	if len(group) == 0 {
		return false
	}
	if s.move(i, 0, len(group)) {
		return true
	}
	for start, end := 0, 1; end <= len(group) && len(group) > 1; end++ {
		if s.move(i, end-1, end) {
			return true
		}
		if end == len(group) || !s.together(group[end-1], group[end]) {
			if n := end - start; 1 < n && n < len(group) && s.move(i, start, end) {
				return true
			}
			start = end
		}
	}
	return false
}

// move takes part of group i to wherever it does most good, which may be a group of its own.
func (s *settling) move(i, start, end int) bool {
	const worthwhile = 1e-6
	group := s.groups[i]
	part := group[start:end]
	s.rest = append(append(s.rest[:0], group[:start]...), group[end:]...)
	var restScore float64
	if len(s.rest) > 0 {
		restScore = s.score(s.rest)
	}
	stay := s.scores[i] - restScore + worthwhile
	to, most := len(s.groups), s.score(part)
	for j, other := range s.groups {
		if j != i && len(other) > 0 && s.might(part, other) {
			s.joined = merge(s.joined[:0], part, other)
			if gain := s.score(s.joined) - s.scores[j]; gain > most {
				to, most = j, gain
			}
		}
	}
	if !(most > stay) {
		return false
	}
	if to == len(s.groups) {
		s.groups, s.scores = append(s.groups, nil), append(s.scores, 0)
	}
	s.groups[to], s.scores[to] = merge(nil, part, s.groups[to]), s.scores[to]+most
	s.groups[i], s.scores[i] = slices.Clone(s.rest), restScore
	return true
}

func merge(into, a, b []int) []int {
	for len(a) > 0 && len(b) > 0 {
		if a[0] > b[0] {
			a, b = b, a
		}
		into, a = append(into, a[0]), a[1:]
	}
	return append(append(into, a...), b...)
}

// groupBy is a first guess: items with the same key go together, unless they clash.
func groupBy[K comparable](items int, key func(int) K, clash func(a, b int) bool) [][]int {
	var groups [][]int
	byKey := map[K][]int{}
	for item := range items {
		k := key(item)
		free := slices.IndexFunc(byKey[k], func(g int) bool { return !clash(groups[g][len(groups[g])-1], item) })
		if free < 0 {
			free, byKey[k], groups = len(byKey[k]), append(byKey[k], len(groups)), append(groups, nil)
		}
		g := byKey[k][free]
		groups[g] = append(groups[g], item)
	}
	return groups
}
