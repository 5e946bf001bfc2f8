package fact

import (
	"cmp"
	"slices"

	"rrbench/internal/core/journal"
	"rrbench/internal/core/vocab"
	"rrbench/internal/sys/lists"
)

// Glance is the longest gap, in seconds, between two facts about one and the same look at
// something. It is a little more than the gap between sampled frames.
const Glance = 8.0

// History is all that some facts tell of where one thing has been.
type History struct {
	Thing journal.Thing
	// Stays are the places where it rested, oldest first. There is at least one.
	Stays []journal.Spot
	// Support counts the facts about it.
	Support int
}

// Now is where the thing last came to rest.
func (h History) Now() journal.Spot { return h.Stays[len(h.Stays)-1] }

// Ordered sorts facts by time and removes repeats. At one moment a thing arrives, then is
// seen, then is taken.
func Ordered(facts []Fact) []Fact {
	rank := func(f Fact) int {
		switch {
		case f.arrives():
			return 0
		case f.Verb == Picked || f.Verb == Hold:
			return 2
		}
		return 1
	}
	seen := map[Fact]bool{}
	facts = slices.DeleteFunc(slices.Clone(facts), func(f Fact) bool {
		repeated := seen[f]
		seen[f] = true
		return repeated
	})
	slices.SortStableFunc(facts, func(a, b Fact) int { return cmp.Or(cmp.Compare(a.T, b.T), rank(a)-rank(b)) })
	return facts
}

func (f Fact) arrives() bool {
	return f.Verb == Placed || f.Verb == Dropped || f.Verb == Knocked || f.Verb == Moved
}

// Histories follows each thing of the wanted categories through facts that may be sightings
// or actions, repeated and out of order. The best supported come first.
func Histories(facts []Fact, categories ...string) []History {
	about := map[journal.Thing][]Fact{}
	var things []journal.Thing
	for _, f := range Ordered(facts) {
		if slices.Contains(categories, f.Thing.Category) {
			if about[f.Thing] == nil {
				things = append(things, f.Thing)
			}
			about[f.Thing] = append(about[f.Thing], f)
		}
	}
	var histories []History
	for _, thing := range things {
		if stays := stays(about[thing]); len(stays) > 0 {
			histories = append(histories, History{thing, stays, len(about[thing])})
		}
	}
	slices.SortStableFunc(histories, func(a, b History) int { return b.Support - a.Support })
	return histories
}

// stays names each look at one thing by vote, so that a slip of the tongue is not a move.
func stays(facts []Fact) []journal.Spot {
	var places []journal.Spot
	for len(facts) > 0 {
		n := 1
		for n < len(facts) && sameLook(facts[n-1], facts[n]) {
			n++
		}
		if facts[0].Where.Surface != "" {
			places = append(places, journal.Spot{
				Room:    lists.Commonest(facts[:n], func(f Fact) string { return f.Where.Room }),
				Surface: lists.Commonest(facts[:n], func(f Fact) string { return f.Where.Surface }),
			})
		}
		facts = facts[n:]
	}
	return slices.Compact(places)
}

func sameLook(a, b Fact) bool {
	// A fall takes no time, and nobody takes the floor for furniture.
	if a.Where.Surface == "" || b.Where.Surface == "" || (a.Where.Surface == vocab.Floor) != (b.Where.Surface == vocab.Floor) {
		return false
	}
	return b.T-a.T <= Glance && a.Verb != Picked && !b.arrives()
}

// Only keeps the facts that have one of the verbs.
func Only(facts []Fact, verbs ...Verb) []Fact {
	return lists.Where(facts, func(f Fact) bool { return slices.Contains(verbs, f.Verb) })
}

// Witnessed tells whether any fact was seen or done, and not merely heard.
func Witnessed(facts []Fact) bool {
	return slices.ContainsFunc(facts, func(f Fact) bool { return f.Verb != Said })
}
