package tagged

import (
	"fmt"
	"iter"
	"maps"
	"slices"
	"sort"
	"strings"

	"rrbench/internal/core/fact"
	"rrbench/internal/core/journal"
	"rrbench/internal/core/vocab"
	"rrbench/internal/memory/index"
	"rrbench/internal/memory/method"
	"rrbench/internal/sys/lists"
)

// tallies are what a program can work out from the tags alone.
type tallies struct {
	// stays and actions are by the name of the thing, in the order of first coming.
	stays   map[string][]*stay
	actions map[string][]*entry
	entered []*entry
	// together holds each name and container that share an entry.
	together map[[2]string]bool
}

// stay is all the entries that have a thing of one look at one place. No move is inferred from
// two stays: they may be of two things that look the same.
type stay struct {
	thing       string
	first, last *entry
	days        int
	// left is the entry that has it taken or gone since it was last noted, if there is one.
	left *entry
}

func tally(entries []*entry) tallies {
	t := tallies{stays: map[string][]*stay{}, actions: map[string][]*entry{}, together: map[[2]string]bool{}}
	stays := map[[3]string]*stay{}
	for _, e := range entries {
		if e.Act == navigate && e.Who == "" && e.Room != "" {
			t.entered = append(t.entered, e)
		}
		names := lists.Map(e.Obj, category)
		for i, thing := range e.Obj {
			name, key := names[i], [3]string{thing, e.Surf, e.Room}
			t.relate(e, name, names)
			if e.Surf == "" || e.Act == carry {
				continue
			}
			if stays[key] == nil {
				stays[key] = &stay{thing: thing, first: e, last: e, days: 1}
				t.stays[name] = append(t.stays[name], stays[key])
			}
			stays[key].add(e)
		}
	}
	return t
}

func (t tallies) relate(e *entry, name string, others []string) {
	if e.Act == place || e.Act == drop || e.Act == "press" {
		t.actions[name] = append(t.actions[name], e)
	}
	for _, other := range others {
		if slices.Contains(vocab.Containers, other) {
			t.together[[2]string{name, other}] = true
		}
	}
}

func (s *stay) add(e *entry) {
	if e.Act == pick || e.Act == gone {
		s.left = e
		return
	}
	if index.Midnight(e.At.T) > index.Midnight(s.last.At.T) {
		s.days++
	}
	s.last, s.left = e, nil
}

func (s *stay) String() string {
	line := fmt.Sprintf("%s, %s: first e%d %s", s.thing, s.first.where(), s.first.ID, fact.Stamp(s.first.At.T))
	if s.last != s.first {
		line += fmt.Sprintf(", last e%d %s", s.last.ID, fact.Stamp(s.last.At.T))
	}
	if s.days > 1 {
		line += fmt.Sprintf(", on %d days", s.days)
	}
	if s.left != nil {
		line += fmt.Sprintf(", then %s e%d %s", map[string]string{pick: "taken", gone: gone}[s.left.Act], s.left.ID, fact.Stamp(s.left.At.T))
	}
	return line
}

// timelines tell the stays of the things named, and then of their look-alikes.
func (t tallies) timelines(topic method.Topic) iter.Seq[string] {
	var stays []*stay
	for _, relevance := range []method.Relevance{method.Named, method.LookAlike} {
		for _, name := range slices.Sorted(maps.Keys(topic.Objects)) {
			if topic.Objects[name] == relevance {
				byLook := func(a, b *stay) int { return strings.Compare(a.thing, b.thing) }
				stays = append(stays, slices.SortedStableFunc(slices.Values(t.stays[name]), byLook)...)
			}
		}
	}
	return slices.Values(method.Strings(stays))
}

// ledger counts, for each command, what was done since with the things that it names, and the rooms entered later that day.
func (t tallies) ledger(v *vocab.Vocabulary, commands []journal.Utterance) iter.Seq[string] {
	return func(yield func(string) bool) {
		for _, c := range slices.Backward(commands) {
			var actions, rooms []string
			for _, name := range lists.Distinct(slices.Concat(v.Mentioned(vocab.Object, c.Text), method.ClassMembers(v, c.Text))) {
				for _, e := range since(t.actions[name], c.T) {
					actions = append(actions, e.counted(name))
				}
			}
			for _, e := range since(t.entered, c.T) {
				if index.Midnight(e.At.T) > c.T {
					break
				}
				rooms = append(rooms, e.Room)
			}
			counts := append(method.Counted(actions), "entered that day: "+strings.Join(lists.Distinct(rooms), ", "))
			if !yield(fmt.Sprintf("Since %s: %s", fact.Stamp(c.T), strings.Join(counts, "; "))) {
				return
			}
		}
	}
}

func since(entries []*entry, t float64) []*entry {
	return entries[sort.Search(len(entries), func(i int) bool { return entries[i].At.T >= t }):]
}

// counted names an action as the ledger counts it.
func (e *entry) counted(name string) string {
	words := strings.TrimSpace(e.Who + " " + e.Act + " " + name)
	if e.Act != "press" && e.Surf != "" {
		words += " -> " + e.where()
	}
	return words
}
