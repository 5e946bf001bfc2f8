package hometracker

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"

	"rrbench/internal/core/fact"
	"rrbench/internal/core/journal"
	"rrbench/internal/memory/index"
	"rrbench/internal/sys/lists"
)

var (
	saysNear = regexp.MustCompile(`(?i)\b(next to|beside|near|by|left of|right of|behind|in front of)\b`)
	// saysSide finds what the reports do not record.
	saysSide = regexp.MustCompile(`(?i)\b(left of|right of|behind|in front of)\b`)
)

// followNeighbours starts from the things that best fit the words after the last "next to" or the like.
// It takes a step for each of those, at the time that is named before it, or else at the last.
func (b *briefing) followNeighbours(question string) {
	const starts, mostSteps = 3, 4 // each step multiplies the things to follow
	parts := saysNear.Split(question, -1)
	if len(parts) == 1 {
		return
	}
	last := parts[len(parts)-1]
	parts[len(parts)-1] = last[:strings.IndexAny(last+".", ".,?")]
	slices.Reverse(parts)
	parts = parts[:min(len(parts), 1+mostSteps)]
	queries := lists.Map(parts, func(part string) index.Query { return b.index.Query(journal.Question{Text: part}) })
	for i := range queries {
		if !queries[i].HasTimes() {
			queries[i] = queries[0]
		}
	}
	var started []journal.Thing
	for number := range b.index.Search(queries[0]) {
		f := b.marks[number].fact()
		if f.Verb == fact.Beside || slices.Contains(started, f.Thing) {
			continue
		}
		started = append(started, f.Thing)
		b.follow(f.Thing)
		b.spread(f.Thing, queries[1:])
		if len(started) == starts {
			return
		}
	}
}

// spread tells of what lay around a look at the first of some times, and goes on from those things at the next.
func (b *briefing) spread(look journal.Thing, times []index.Query) {
	if len(times) == 0 || b.stories[look] == nil {
		return
	}
	events := lists.Where(b.stories[look].events, func(e event) bool { return e.Verb == fact.See && times[0].AsksAbout(e.T) })
	var around []fact.Fact
	for _, e := range events {
		around = append(around, e.frame.neighbours(e.sighting)...)
	}
	if b.sides {
		for _, e := range events {
			around = append(around, e.frame.company(e.sighting)...)
		}
		b.showSides(look, events)
	}
	var others []journal.Thing
	for _, f := range around {
		if !slices.Contains(others, f.Other) {
			others = append(others, f.Other)
			b.follow(f.Other)
		}
	}
	for _, other := range others {
		b.spread(other, times[1:])
	}
}

// showSides keeps the pictures of a thing with most company, from two visits, since one may show them end on.
func (b *briefing) showSides(look journal.Thing, events []event) {
	const visits = 2
	slices.SortStableFunc(events, func(x, y event) int { return y.worth() - x.worth() })
	var shown []float64
	for _, e := range events {
		if len(shown) < visits && !slices.ContainsFunc(shown, func(t float64) bool { return math.Abs(t-e.T) <= visitGap }) {
			shown = append(shown, e.T)
			b.sideLooks = append(b.sideLooks, captioned(e.frame, fmt.Sprintf("The %s among its neighbours.", look)))
		}
	}
}

// worth ranks the pictures of a thing: those with more company, and then those with all of its place.
func (e event) worth() int {
	worth := 2 * len(e.frame.company(e.sighting))
	if e.frame.Views[e.sighting.View].Whole {
		worth++
	}
	return worth
}
