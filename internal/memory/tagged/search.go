package tagged

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"rrbench/internal/core/fact"
	"rrbench/internal/memory/method"
)

func relevance(e entry, topic method.Topic) int {
	best := method.Unrelated
	for _, name := range e.Obj {
		best = max(best, topic.Objects[name])
	}
	if topic.Progress && e.Act != look {
		best = method.Named
	}
	if len(topic.Objects) > 0 || topic.Progress {
		return int(best)
	}
	// The question names nothing known, so anything may matter, and shared words come first.
	return 1 + topic.Shares(e.Text+" "+strings.Join(e.Obj, " ")+" "+e.where())
}

// search gives the relevant entries, the best first. Where equals do not all fit, they are
// thinned evenly over time.
func search(entries []entry, topic method.Topic, limit int) []entry {
	tiers := map[int][]entry{}
	for _, e := range entries {
		if r := relevance(e, topic); r > 0 {
			tiers[r] = append(tiers[r], e)
		}
	}
	var hits []entry
	for _, r := range slices.Backward(slices.Sorted(maps.Keys(tiers))) {
		hits = append(hits, outsideIn(method.Spread(tiers[r], limit-len(hits)))...)
	}
	return hits
}

// outsideIn orders entries last, first, last but one, and so on: questions are mostly
// about where things ended and began.
func outsideIn(entries []entry) []entry {
	ordered := make([]entry, len(entries))
	for i := range ordered {
		ordered[i] = entries[i/2]
		if i%2 == 0 {
			ordered[i] = entries[len(entries)-1-i/2]
		}
	}
	return ordered
}

// withPictures picks the best hits that have pictures, one for each thing and place.
func withPictures(hits []entry, limit int) []entry {
	var picked []entry
	for _, e := range hits {
		repeats := func(p entry) bool { return p.At == e.At || p.where() == e.where() && slices.Equal(p.Obj, e.Obj) }
		if e.Image && len(picked) < limit && !slices.ContainsFunc(picked, repeats) {
			picked = append(picked, e)
		}
	}
	return picked
}

func inOrder(entries []entry) []entry {
	return slices.SortedFunc(slices.Values(entries), func(a, b entry) int { return a.ID - b.ID })
}

// neighbours gives in short form the actions that lie next to a hit in the index.
func neighbours(entries, hits []entry) []string {
	hit := map[int]bool{}
	for _, e := range hits {
		hit[e.ID] = true
	}
	var lines []string
	for _, e := range entries {
		if e.Act != look && !hit[e.ID] && (hit[e.ID-1] || hit[e.ID+1]) {
			lines = append(lines, method.OneLine(fmt.Sprintf("e%d %s %s %s (%s)", e.ID, fact.Stamp(e.At.T), e.Act, strings.Join(e.Obj, "/"), e.where()), maxText))
		}
	}
	return lines
}
