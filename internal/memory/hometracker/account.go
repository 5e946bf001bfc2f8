package hometracker

import (
	"cmp"
	"slices"
	"sort"

	"rrbench/internal/core/fact"
	"rrbench/internal/core/journal"
	"rrbench/internal/core/vocab"
	"rrbench/internal/memory/index"
	"rrbench/internal/sys/lists"
)

// visitGap is the most seconds between two pictures of one visit.
const visitGap = 4 * fact.Glance

// event is a settled sighting.
type event struct {
	fact.Fact
	frame    *frame
	sighting *sighting
}

// account is all that is settled up to a question.
type account struct {
	stories map[journal.Thing]*story
	// looks lists them in the order of first coming.
	looks []journal.Thing
	// wholes lists the frames that show all of each place.
	wholes map[journal.Spot][]*frame
	// overlooked is the share of such frames that lack a thing which was there before and after.
	overlooked float64

	// marks are the notes of the index.
	marks []mark
	index *index.Index
}

func newAccount(v *vocab.Vocabulary, frames []frame) *account {
	a := &account{stories: map[journal.Thing]*story{}, wholes: map[journal.Spot][]*frame{}}
	for i := range frames {
		a.add(&frames[i])
	}
	for _, s := range a.stories {
		s.dropStrays()
	}
	a.measureOverlooking()
	for _, look := range a.looks {
		s := a.stories[look]
		s.tell(a)
		a.marks = append(a.marks, s.marks...)
	}
	slices.SortStableFunc(a.marks, func(a, b mark) int { return cmp.Compare(a.t, b.t) })
	a.index = index.New(v, lists.Map(a.marks, func(m mark) index.Note { return index.Note{T: m.t, Text: m.text} }))
	return a
}

func (a *account) add(f *frame) {
	for _, v := range f.Views {
		if v.Whole {
			a.wholes[v.Place] = append(a.wholes[v.Place], f)
		}
	}
	for i := range f.Sightings {
		s := &f.Sightings[i]
		if a.stories[s.Thing] == nil {
			a.stories[s.Thing] = &story{look: s.Thing}
			a.looks = append(a.looks, s.Thing)
		}
		a.stories[s.Thing].events = append(a.stories[s.Thing].events, event{f.fact(s), f, s})
	}
}

// wholesAfter lists the whole views of a sighting's place that come after it. None shows into a drawer.
func (a *account) wholesAfter(e event) []*frame {
	if e.Where.Inside {
		return nil
	}
	wholes := a.wholes[e.Place()]
	return wholes[sort.Search(len(wholes), func(i int) bool { return wholes[i].At.T > e.T }):]
}

func (a *account) measureOverlooking() {
	var missed, all int
	for _, s := range a.stories {
		for i, e := range s.events[:len(s.events)-1] {
			next := s.events[i+1]
			if e.Verb != fact.See || next.Verb != fact.See || next.Where != e.Where || len(e.sighting.Within) > 0 {
				continue
			}
			for _, f := range a.wholesAfter(e) {
				if f.At.T > next.T {
					break
				}
				all++
				if f != next.frame {
					missed++
				}
			}
		}
	}
	a.overlooked = share(missed, all)
}
