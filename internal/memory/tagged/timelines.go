package tagged

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"rrbench/internal/core/journal"
	"rrbench/internal/core/vocab"
	"rrbench/internal/memory/method"
	"rrbench/internal/sys/lists"
)

// timelines give, for each object asked about, its places in order and the one before its last.
// Where the texts give a name several colours, each has a line, and so have the entries that give none.
func timelines(v *vocab.Vocabulary, entries []entry, topic method.Topic) []string {
	var lines []string
	for _, name := range slices.Sorted(maps.Keys(topic.Objects)) {
		if topic.Objects[name] < method.LookAlike {
			continue
		}
		byColour := map[string][]entry{}
		about := lists.Where(entries, func(e entry) bool { return slices.Contains(e.Obj, name) })
		for _, e := range about {
			for _, colour := range e.colours(v, name) {
				byColour[colour] = append(byColour[colour], e)
			}
		}
		if len(byColour) == 2 && byColour[""] != nil {
			byColour = map[string][]entry{"": about}
		}
		for _, colour := range slices.Sorted(maps.Keys(byColour)) {
			if steps := timeline(byColour[colour]); steps != "" {
				lines = append(lines, fmt.Sprintf("%s: %s", journal.Thing{Category: name, Colour: colour}, steps))
			}
		}
	}
	return lines
}

// colours lists those that the text gives things of a name, or else "".
func (e entry) colours(v *vocab.Vocabulary, name string) []string {
	things := lists.Where(method.Looks(v, e.Text), func(t journal.Thing) bool { return t.Category == name && t.Colour != "" })
	if len(things) == 0 {
		return []string{""}
	}
	return lists.Distinct(lists.Map(things, func(t journal.Thing) string { return t.Colour }))
}

// saysGone knows an entry that the writer made for a thing that is no longer at its place.
func (e entry) saysGone() bool {
	words := method.Split(e.Text)
	return e.Act == look && e.Surf == "" && (slices.Contains(words, gone) || slices.Contains(words, "missing") || slices.Contains(words, "longer"))
}

func timeline(entries []entry) string {
	var steps, places []string
	var last entry
	since := ""
	for _, e := range entries {
		if e.saysGone() && since == "" {
			steps, since = append(steps, fmt.Sprintf("gone at %.0f s (e%d)", e.At.T, e.ID)), ", and gone since"
		}
		if e.Surf == "" {
			continue
		}
		if e.Act != look || e.where() != last.where() || since != "" {
			steps = append(steps, fmt.Sprintf("%s at %.0f s, %s (e%d)", e.Act, e.At.T, e.where(), e.ID))
			places = slices.Compact(append(places, e.where()))
		}
		last, since = e, ""
	}
	if n := len(places); n > 0 {
		steps = append(steps, fmt.Sprintf("latest place: %s, last noted at %.0f s%s", places[n-1], last.At.T, since))
	}
	if n := len(places); n > 1 {
		steps = append(steps, "previous place: "+places[n-2])
	}
	return strings.Join(steps, "; ")
}
