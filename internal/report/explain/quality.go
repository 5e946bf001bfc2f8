package explain

import (
	"cmp"
	"math"
	"slices"

	"rrbench/internal/core/fact"
	"rrbench/internal/core/journal"
	"rrbench/internal/core/vocab"
	"rrbench/internal/data/task"
	"rrbench/internal/sys/lists"
)

// notation is how a memory can note a kind of event: by telling of it, or by a sight of its result.
type notation struct {
	measure  Measure
	told     []fact.Verb
	shown    fact.Verb
	opposite fact.Verb
}

var placing = notation{Placings, []fact.Verb{fact.Placed, fact.Dropped}, fact.See, fact.Picked}

var notations = map[fact.Verb]notation{
	fact.Picked:  {Picks, []fact.Verb{fact.Picked}, fact.Hold, fact.Placed},
	fact.Placed:  placing,
	fact.Dropped: placing,
	fact.Opened:  {Openings, []fact.Verb{fact.Opened}, fact.SeeOpen, fact.Closed},
	fact.Closed:  {Closings, []fact.Verb{fact.Closed}, "", fact.Opened},
	fact.Pressed: {Presses, []fact.Verb{fact.Pressed}, fact.Touch, ""},
	fact.Entered: {"", []fact.Verb{fact.Entered}, fact.In, ""},
}

// measure compares a memory with what happened up to a frame.
func (e *inspection) measure(m *memory, frame int, into *Method) {
	for _, w := range m.windows {
		if len(w.Calls) > 0 {
			into.count(UnreadWindows, w.Unread)
		}
	}
	if len(m.ever.notes)+len(m.ever.pictures) == 0 && !m.watched || e.livedIn {
		return
	}
	byPicture := e.pixelsLack == nil && m.watched && slices.ContainsFunc(m.ever.notes, func(n note) bool { return !n.vague })
	if byPicture {
		e.measureSightings(m, into)
	}
	if e.eventsLack != nil || e.pixelsLack != nil && len(m.ever.pictures) > 0 {
		return
	}
	end := e.time(frame)
	events := lists.Where(e.events, func(d event) bool { return d.T <= end && notations[d.Verb].measure != "" })
	ever := slices.Concat(m.ever.notes, e.seen(m.ever.pictures))
	still := e.matchNotes(events, slices.Concat(m.final.notes, e.seen(m.final.pictures)))
	for i, match := range e.matchNotes(events, ever) {
		into.count(notations[events[i].Verb].measure, match != nil)
		if match == nil {
			continue
		}
		into.count(lostByThird[min(2, int(3*(events[i].T-e.time(0))/max(end-e.time(0), 1)))], still[i] == nil)
		if !byPicture && len(m.ever.notes) > 0 {
			into.compareNames(match.Fact, events[i].Fact)
		}
	}
	e.measureShifts(ever, end, into)
	e.measureInventions(m.final.notes, into)
}

// matchNotes finds, for each event, the note that best tells of it under any names, or nil.
// A note that tells of an event serves only one.
func (e *inspection) matchNotes(events []event, notes []note) []*note {
	found, used := make([]*note, len(events)), map[*note]bool{}
	for i, d := range events {
		best, w := 0.0, notations[d.Verb]
		for k := range notes {
			if n := &notes[k]; (n.Verb == w.shown || slices.Contains(w.told, n.Verb)) && e.tellsOf(*n, d) && !used[n] {
				// Likeness counts first, and then nearness in time.
				if fit := float64(e.likeness(n.Fact, d.Fact)) + 1/(2+math.Abs(n.T-d.T)); fit > best {
					best, found[i] = fit, n
				}
			}
		}
		if found[i] != nil && found[i].Verb != w.shown {
			used[found[i]] = true
		}
	}
	return found
}

// tellsOf tells whether a note with a fitting verb is near enough to an event in time and words.
func (e *inspection) tellsOf(n note, d event) bool {
	shown := n.Verb == notations[d.Verb].shown
	switch {
	case n.vague:
		return n.T >= d.T && n.Thing.Category == d.Thing.Category && (d.Thing.Category != "" && n.Verb != fact.See || samePlace(n.Where, d.Where))
	case shown && !(span{d.T, min(d.to, d.T+window)}).has(n.T), math.Abs(n.T-d.T) > window:
		return false
	case n.Verb == fact.See:
		other := n.Thing.Category != d.Thing.Category || !agree(n.Thing.Colour, d.Thing.Colour) || !samePlace(n.Where, d.Where)
		return e.likeness(n.Fact, d.Fact) >= strongLikeness && (!other || !e.supports(n))
	case shown: // at that moment there is only one such thing to see
		return true
	}
	return e.likeness(n.Fact, d.Fact) >= someLikeness || d.Thing.Category == "" && e.likeness(n.Fact, d.Fact) > 0
}

// measureSightings pairs the things in each of the writer's pictures with the notes of that moment.
func (e *inspection) measureSightings(m *memory, into *Method) {
	rounding := 0.51 // a model may write a time in whole seconds
	if len(e.journal.Days) > 0 {
		rounding = 1 // and a clock rounds down
	}
	at := func(c contents, t float64) []note {
		return lists.Where(c.notes, func(n note) bool {
			return math.Abs(n.T-t) < rounding && !n.vague && n.Thing.Category != "" && n.Verb != fact.Touch
		})
	}
	for _, w := range m.windows {
		pictures := e.shown(w)
		for i, p := range pictures {
			truths := lists.Where(e.seen(pictures[i:i+1]), func(n note) bool { return n.Verb == fact.See || n.Verb == fact.Hold })
			notes := at(m.final, p.T) // a memory that has changed its mind is held to its last word
			if notes == nil {
				notes = at(m.ever, p.T)
			}
			for k, said := range e.pair(truths, notes) {
				into.count(Sightings, said != nil)
				if said != nil {
					into.compareNames(said.Fact, truths[k].Fact)
				}
			}
		}
	}
}

// pair gives each truth a note of its own, or nil, taking the closest pairs first.
func (e *inspection) pair(truths, notes []note) []*note {
	type candidate struct{ truth, note, likeness int }
	var candidates []candidate
	for i, truth := range truths {
		for k, n := range notes {
			if likeness := e.likeness(n.Fact, truth.Fact); likeness >= someLikeness {
				candidates = append(candidates, candidate{i, k, likeness})
			}
		}
	}
	slices.SortStableFunc(candidates, func(a, b candidate) int { return cmp.Compare(b.likeness, a.likeness) })
	paired, used := make([]*note, len(truths)), make([]bool, len(notes))
	for _, c := range candidates {
		if paired[c.truth] == nil && !used[c.note] {
			paired[c.truth], used[c.note] = &notes[c.note], true
		}
	}
	return paired
}

func (m *Method) compareNames(said, truth fact.Fact) {
	compare := func(measure Measure, said, truth string) {
		if said != "" && truth != "" && truth != vocab.Floor {
			m.count(measure, said == truth)
			if said != truth {
				m.confused[Confusion{Truth: truth, Said: said}]++
			}
		}
	}
	compare(ObjectNames, said.Thing.Category, truth.Thing.Category)
	compare(FurnitureNames, said.Where.Surface, truth.Where.Surface)
	compare(RoomNames, said.Where.Room, truth.Where.Room)
}

func (e *inspection) measureShifts(notes []note, end float64, into *Method) {
	for _, d := range lists.Where(e.events, func(d event) bool { return d.Verb == fact.Moved && d.T <= end }) {
		noted := func(where journal.Spot, when span) bool {
			return slices.ContainsFunc(notes, func(n note) bool {
				return n.Thing.Category == d.Thing.Category && samePlace(n.Where, where) && (n.vague || when.widened().has(n.T))
			})
		}
		into.count(ShiftsNoted, noted(d.left, span{0, d.T}) && noted(d.Where, d.span))
	}
}

// measureInventions looks for the event behind each action that a memory dates and tells of.
func (e *inspection) measureInventions(notes []note, into *Method) {
	for _, n := range notes {
		w := notations[n.Verb]
		if n.vague || w.measure == "" {
			continue
		}
		closest := func(verbs ...fact.Verb) (best int) {
			for _, d := range e.events {
				if slices.Contains(verbs, d.Verb) && e.tellsOf(n, d) {
					best = max(best, e.likeness(n.Fact, d.Fact))
				}
			}
			return best
		}
		own, opposite := closest(slices.Concat(w.told, []fact.Verb{fact.Knocked})...), closest(notations[w.opposite].told...)
		invented := own == 0 || opposite > own
		into.count(Invented, invented)
		if invented {
			into.count(Opposite, opposite > 0)
		}
	}
}

// measureQuery looks at what a memory held of one query's counts and rules.
func (e *inspection) measureQuery(t scoredRow, into *Method) {
	m := e.memory(t.row, t.query.Frame)
	if len(m.final.lines)+len(m.final.pictures) == 0 && !m.watched || e.pixelsLack != nil && len(m.final.pictures) > 0 {
		return
	}
	for _, c := range lists.Where(e.counts(t.query, t.truth, t.needs), (*count).pending) {
		into.count(Counts, e.holds(m.final, c))
	}
	for _, claim := range lists.Where(t.needs.Places, func(c task.Claim) bool { return c.Role == task.Store }) {
		s := e.sighting(claim, t.query.Frame)
		rule := slices.ContainsFunc(m.final.lines, s.statesRule)
		placings := !rule && e.holds(m.final, s)
		into.count(RuleHeld, rule)
		into.count(PlacingsHeld, placings)
		into.count(NeitherHeld, !rule && !placings)
	}
}
