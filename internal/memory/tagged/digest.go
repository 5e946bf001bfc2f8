package tagged

import (
	"maps"
	"slices"
	"strings"

	"rrbench/internal/core/fact"
	"rrbench/internal/core/journal"
	"rrbench/internal/memory/method"
)

const (
	// Every so many pages keep a digest of those before, so that writing takes no longer as the index grows.
	digestEvery   = 16
	recentEntries = 12
)

// digest is what some pages add up to.
type digest struct {
	entries int
	latest  []entry
	heard   []journal.Utterance
	// places tells where each object was last noted, and room where the robot was.
	places map[string]string
	room   string
	// counts are those of the whole index, and then those since each command.
	counts []counts
}

// digest goes on from the last page that kept one.
func (m Method) digest(states []method.State) *digest {
	d, first := &digest{places: map[string]string{}, counts: []counts{newCounts(0, "")}}, 0
	for i, state := range slices.Backward(states) {
		if p, _ := state.(page); p.before != nil {
			d, first = p.before.clone(), i
			break
		}
	}
	for _, p := range method.States[page](states[first:]) {
		m.addPage(d, p)
	}
	return d
}

func (d digest) clone() *digest {
	d.latest, d.heard, d.places, d.counts = slices.Clip(d.latest), slices.Clip(d.heard), maps.Clone(d.places), slices.Clone(d.counts)
	for i, c := range d.counts {
		d.counts[i] = counts{c.since, slices.Clone(c.actions), slices.Clone(c.rooms)}
	}
	return &d
}

func (m Method) addPage(d *digest, p page) {
	d.entries += len(p.Entries)
	d.latest = append(d.latest, p.Entries...)
	d.latest = d.latest[max(0, len(d.latest)-recentEntries):]
	d.heard = append(d.heard, p.Heard...)
	for _, said := range p.Heard {
		d.counts = append(d.counts, newCounts(said.T, d.room))
	}
	for _, e := range p.Entries {
		d.notePlace(e)
		action := m.action(e)
		if action == "" && (e.Room == "" || e.Room == d.room) {
			continue
		}
		for i := range d.counts {
			d.counts[i].add(e, action)
		}
		if e.Room != "" {
			d.room = e.Room
		}
	}
}

func (d *digest) notePlace(e entry) {
	for _, name := range e.Obj {
		switch {
		case e.Surf == "":
		case e.Act == pick:
			delete(d.places, name)
		default:
			d.places[name] = e.where()
		}
	}
}

// reminder is what the writer needs to carry on: the commands, where things were, its counts
// and its last entries.
func (m Method) reminder(d *digest) string {
	return method.Sections(
		method.Section("Said earlier", method.Strings(fact.Heard(d.heard))),
		method.Section("Where things were last noted", d.lastPlaces()),
		m.ledger(d),
		method.Section("Latest entries", method.Strings(d.latest)))
}

// lastPlaces lists, for each place, the objects that were last noted there.
func (d *digest) lastPlaces() []string {
	things := map[string][]string{}
	for _, name := range slices.Sorted(maps.Keys(d.places)) {
		things[d.places[name]] = append(things[d.places[name]], name)
	}
	var lines []string
	for _, where := range slices.Sorted(maps.Keys(things)) {
		lines = append(lines, where+": "+strings.Join(things[where], ", "))
	}
	return lines
}
