package locate

import (
	"rrbench/internal/core/fact"
	"rrbench/internal/core/journal"
	"rrbench/internal/core/vocab"
	"rrbench/internal/data/task"
	"rrbench/internal/sys/lists"
)

// Solve answers with the last place at which the facts put each asked thing.
func (f Finding) Solve(_ *vocab.Vocabulary, facts []fact.Fact, _ journal.Question, m task.Meaning) task.Answer {
	if m.(Meaning).LivedIn {
		return f.Prove(fact.NewProof(facts), m)
	}
	answer := task.Selections{Explanation: "Each thing is where it last came to rest.", Selections: []task.Selection{}, Role: task.Now}
	for _, h := range m.(Meaning).resolve(facts) {
		answer.Selections = append(answer.Selections, task.Selection{Category: h.Thing.Category, Room: h.Now().Room, Surface: h.Now().Surface})
	}
	answer.Abstain = len(answer.Selections) == 0
	return answer
}

// Solve answers with each asked thing's last place, and its first or its last but one.
func (r Restore) Solve(_ *vocab.Vocabulary, facts []fact.Fact, _ journal.Question, m task.Meaning) task.Answer {
	if m.(Meaning).LivedIn {
		return r.Prove(fact.NewProof(facts), m)
	}
	answer := RestoreAnswer{Explanation: "I followed each thing from place to place.", Selections: []Return{}}
	for _, h := range m.(Meaning).resolve(facts) {
		original := h.Stays[0]
		if m.(Meaning).Back == Previous {
			original = h.Stays[max(len(h.Stays)-2, 0)]
		}
		answer.Selections = append(answer.Selections,
			Return{h.Thing.Category, Where{h.Now().Room, h.Now().Surface}, Where{original.Room, original.Surface}})
	}
	answer.Abstain = len(answer.Selections) == 0
	return answer
}

func (m Meaning) resolve(facts []fact.Fact) (things []fact.History) {
	for _, ref := range m.Things {
		things = append(things, histories(ref, facts)...)
	}
	return things
}

// histories finds the things that a reference means. "The mug" is the mug of which most is known.
func histories(r Ref, facts []fact.Fact) []fact.History {
	found := fact.Histories(facts, r.Category)
	if r.Colour != "" {
		found = narrow(found, func(h fact.History) bool { return h.Thing.Colour == r.Colour })
	}
	if r.All {
		return found
	}
	return found[:min(len(found), 1)]
}

// narrow keeps the items that pass a test, or all if none does.
func narrow[T any](items []T, keep func(T) bool) []T {
	if kept := lists.Where(items, keep); len(kept) > 0 {
		return kept
	}
	return items
}
