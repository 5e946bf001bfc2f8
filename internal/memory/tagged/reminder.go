package tagged

import (
	"maps"
	"slices"
	"strings"

	"rrbench/internal/core/fact"
	"rrbench/internal/core/journal"
	"rrbench/internal/memory/method"
	"rrbench/internal/sys/lists"
)

// The most of each that a writer is reminded of, so that its prompt does not grow with the days.
const (
	recentSpeech  = 16
	recentActions = 12
	recentPlaces  = 600
)

// reminder is what the writer in a lived-in home needs to carry on. Each follows from the one before it.
type reminder struct {
	// entries counts those written so far.
	entries         int
	heard           []journal.Utterance
	actions, latest []*entry
	// placed holds the things that are thought to be somewhere, the latest noted last.
	placed []*placing
}

// placing is a thing of some look at a place, and the entry that says so.
type placing struct {
	thing, where string
	entry        *entry
}

func lastOf[T any](n int, parts ...[]T) []T {
	all := slices.Concat(parts...)
	return slices.Clone(all[max(0, len(all)-n):])
}

// with takes in a window.
func (r reminder) with(s *sheet, heard []journal.Utterance) reminder {
	actions := lists.Where(s.Entries, func(e *entry) bool { return e.Act != look && e.Act != navigate && e.Act != gone })
	r.placed, r.actions, r.latest = slices.Clone(r.placed), slices.Clone(r.actions), slices.Clone(r.latest)
	for _, c := range s.Corrections {
		r.correct(c)
	}
	for _, e := range s.Entries {
		r.note(e)
	}
	return reminder{
		entries: r.entries + len(s.Entries),
		heard:   lastOf(recentSpeech, r.heard, heard),
		actions: lastOf(recentActions, r.actions, actions),
		latest:  lastOf(recentEntries, r.latest, s.Entries),
		placed:  lastOf(recentPlaces, r.placed),
	}
}

// note leaves a thing that is seen elsewhere at its old place too: it may be another that looks the same.
func (r *reminder) note(e *entry) {
	if e.Surf == "" || e.Act == carry {
		return
	}
	where := e.where()
	for _, thing := range e.Obj {
		r.placed = slices.DeleteFunc(r.placed, func(p *placing) bool { return p.thing == thing && p.where == where })
		if e.Act != pick && e.Act != gone {
			r.placed = append(r.placed, &placing{thing, where, e})
		}
	}
}

func (r *reminder) correct(c correction) {
	for _, entries := range [][]*entry{r.actions, r.latest} {
		if i := slices.IndexFunc(entries, func(e *entry) bool { return e.ID == c.ID }); i >= 0 {
			entries[i] = c.of(entries[i])
		}
	}
	restsOnIt := func(p *placing) bool { return p.entry.ID == c.ID }
	if i := slices.IndexFunc(r.placed, restsOnIt); i >= 0 {
		corrected := c.of(r.placed[i].entry)
		r.placed = slices.DeleteFunc(r.placed, restsOnIt)
		r.note(corrected)
	}
}

func (r reminder) String() string {
	things := map[string][]string{}
	for _, p := range r.placed {
		things[p.where] = append(things[p.where], p.thing)
	}
	var places []string
	for _, where := range slices.Sorted(maps.Keys(things)) {
		places = append(places, where+": "+strings.Join(lists.Distinct(things[where]), ", "))
	}
	earlier := lists.Where(r.actions, func(e *entry) bool { return e.ID < r.latest[0].ID })
	return method.Sections(
		method.Section("Said lately", method.Strings(fact.Heard(r.heard))),
		method.Section("What was last noted at each place", places),
		method.Section("Earlier actions", lists.Map(earlier, (*entry).line)),
		method.Section("Latest entries", lists.Map(r.latest, (*entry).line)))
}
