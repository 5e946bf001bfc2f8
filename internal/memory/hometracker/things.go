package hometracker

import (
	"cmp"
	"maps"
	"slices"

	"rrbench/internal/core/fact"
	"rrbench/internal/core/journal"
)

// slip is the one way in which a report differs from a look.
type slip int

const (
	noSlip slip = iota
	lookAlike
	otherName
	otherColour
	otherPattern
	manySlips
)

// thingVote is one round of naming things.
type thingVote struct {
	vote
	// looks are those known as the round began, in a fixed order.
	looks []journal.Thing
	// rivals lists what each report might really be.
	rivals map[journal.Thing][]rival
}

type rival struct {
	journal.Thing
	slip
}

func (w vote) thingVote() thingVote {
	maps.DeleteFunc(w.things, func(_ journal.Thing, n float64) bool { return n < forgotten })
	looks := slices.SortedFunc(maps.Keys(w.things), func(a, b journal.Thing) int {
		return cmp.Or(cmp.Compare(a.Category, b.Category), cmp.Compare(a.Colour, b.Colour), cmp.Compare(a.Pattern, b.Pattern))
	})
	return thingVote{w, looks, map[journal.Thing][]rival{}}
}

func (w thingVote) slipBetween(said, look journal.Thing) slip {
	name, colour, pattern := said.Category == look.Category, said.Colour == look.Colour, said.Pattern == look.Pattern
	switch {
	case name && colour && pattern:
		return noSlip
	case name && colour:
		return otherPattern
	case name && pattern:
		return otherColour
	case !colour || !pattern:
		return manySlips
	case slices.Contains(w.vocab.LookAlikes(said.Category), look.Category):
		return lookAlike
	}
	return otherName
}

func (w thingVote) rivalsOf(said journal.Thing) []rival {
	if w.rivals[said] == nil {
		rivals := []rival{{said, noSlip}}
		for _, look := range w.looks {
			if s := w.slipBetween(said, look); s != noSlip && s != manySlips {
				rivals = append(rivals, rival{look, s})
			}
		}
		w.rivals[said] = rivals
	}
	return w.rivals[said]
}

// chance is that of one particular wrong report of each kind.
func (w thingVote) chance(s slip) float64 {
	// About so many names, colours and patterns can be given in error, and one thing in so many has a look-alike.
	const names, colours, patterns, alikes = 40, 10, 3, 3
	return [...]float64{
		noSlip: 1, lookAlike: min(w.lookAlike*alikes, 0.5), otherName: w.slips.name / names, otherColour: w.colour / colours, otherPattern: w.pattern / patterns,
	}[s]
}

// name gives each sighting of a frame the look that is best borne out there and then.
func (w thingVote) name(i int) {
	f, near := &w.frames[i], w.near(i)
	for n := range f.Sightings {
		said := w.reported[i].Sightings[n].Thing
		best, most := said, 0.0
		for _, r := range w.rivalsOf(said) {
			if odds := w.chance(r.slip) * w.presence(f, n, r.Thing, near); odds > most {
				best, most = r.Thing, odds
			}
		}
		f.Sightings[n].Thing, f.Sightings[n].Outvoted = best, best != said
	}
}

// presence weighs a look for a sighting by the square of its other sightings there, so that a few slips cannot bear each other out.
func (w thingVote) presence(f *frame, n int, look journal.Thing, near []*frame) float64 {
	const unheardOf, elsewhere = 0.001, 0.1
	s := &f.Sightings[n]
	if w.things[look] < forgotten {
		return unheardOf
	}
	support := nearWeight * sightingsAround(near, f, s, look)
	if s.View != nowhere {
		support += w.lying[look][f.Views[s.View].Place]
	}
	odds := unheardOf + elsewhere*established(w.things[look])
	if takenIn(f, n, look) {
		return odds + twins(near, look)*support
	}
	return odds + support*support
}

// sightingsAround counts those that could be of the same thing: at its place, or in a hand.
func sightingsAround(near []*frame, f *frame, s *sighting, look journal.Thing) (n float64) {
	for _, other := range near {
		for i := range other.Sightings {
			o := &other.Sightings[i]
			if o.Thing == look && (s.View == nowhere || o.View == nowhere || other.Views[o.View].Place == f.Views[s.View].Place) {
				n++
			}
		}
	}
	return n
}

// takenIn tells whether another sighting in the picture has the look. An appliance is listed both as lying and as pressed.
func takenIn(f *frame, n int, look journal.Thing) bool {
	pressed := func(s *sighting) bool { return s.Verb == fact.Touch || s.Verb == fact.Pushes }
	for i := range f.Sightings {
		if other := &f.Sightings[i]; i != n && other.Thing == look && pressed(other) == pressed(&f.Sightings[n]) {
			return true
		}
	}
	return false
}

// twins counts the frames that show two things of a look.
func twins(frames []*frame, look journal.Thing) (n float64) {
	for _, f := range frames {
		if i := slices.IndexFunc(f.Sightings, func(s sighting) bool { return s.Thing == look }); i >= 0 && takenIn(f, i, look) {
			n++
		}
	}
	return n
}

func (w thingVote) measure() {
	var slipped [manySlips + 1]int
	all := 0
	for i, f := range w.frames {
		for n, s := range f.Sightings {
			slipped[w.slipBetween(w.reported[i].Sightings[n].Thing, s.Thing)]++
			all++
		}
	}
	w.lookAlike, w.slips.name = share(slipped[lookAlike], all), share(slipped[otherName], all)
	w.colour, w.pattern = share(slipped[otherColour], all), share(slipped[otherPattern], all)
}
