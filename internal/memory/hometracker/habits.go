package hometracker

import (
	"fmt"
	"slices"
	"strings"

	"rrbench/internal/core/fact"
	"rrbench/internal/core/journal"
	"rrbench/internal/memory/method"
	"rrbench/internal/sys/lists"
)

// habits counts, for some looks, where each person put them down.
func (a *account) habits(looks []journal.Thing) string {
	var heads []string
	puts := map[string][]fact.Fact{}
	for _, look := range looks {
		for _, put := range a.stories[look].puts() {
			head := fmt.Sprintf("- %s, %s in the %s, by the person in %s", look.Category, put.Where.Surface, put.Where.Room, put.Who)
			if puts[head] == nil {
				heads = append(heads, head)
			}
			puts[head] = append(puts[head], put)
		}
	}
	slices.Sort(heads)
	return method.Section("Where people put such things down", lists.Map(heads, func(head string) string {
		all := fact.Ordered(puts[head])
		counts := method.Counted(lists.Map(all, func(f fact.Fact) string { return f.Thing.String() }))
		return fmt.Sprintf("%s: %s, from %s to %s", head, strings.Join(counts, ", "), fact.Stamp(all[0].T), fact.Stamp(all[len(all)-1].T))
	}))
}

// puts lists the times that a person held the thing over the place where it was seen next.
func (s *story) puts() (facts []fact.Fact) {
	for i, e := range s.events[:len(s.events)-1] {
		if next := s.events[i+1]; e.Verb == fact.Handles && next.Verb == fact.See && next.Place() == e.Place() {
			facts = append(facts, e.Fact)
		}
	}
	return facts
}
