package locate

import (
	"regexp"

	"rrbench/internal/core/fact"
	"rrbench/internal/core/journal"
	"rrbench/internal/core/vocab"
	"rrbench/internal/data/task"
)

var (
	meansAll      = regexp.MustCompile(`(?i)\b(all|every)\b`)
	meansPrevious = regexp.MustCompile(`(?i)\b(before|previous)\b`)
)

// Solve answers with the last place at which the facts put each asked thing.
func (Finding) Solve(v *vocab.Vocabulary, facts []fact.Fact, q journal.Question) any {
	answer := task.Selections{Reasoning: "Each thing is where it last came to rest.", Selections: []task.Selection{}, Role: task.Now}
	for _, h := range asked(v, facts, q) {
		answer.Selections = append(answer.Selections, task.Selection{Category: h.Thing.Category, Room: h.Now().Room, Surface: h.Now().Surface})
	}
	answer.Abstain = len(answer.Selections) == 0
	return answer
}

// Solve answers with each asked thing's last place, and its first or its last but one.
func (Restore) Solve(v *vocab.Vocabulary, facts []fact.Fact, q journal.Question) any {
	answer := RestoreAnswer{Reasoning: "I followed each thing from place to place.", Selections: []Return{}}
	for _, h := range asked(v, facts, q) {
		original := h.Stays[0]
		if meansPrevious.MatchString(q.Text) {
			original = h.Stays[max(len(h.Stays)-2, 0)]
		}
		answer.Selections = append(answer.Selections,
			Return{h.Thing.Category, Where{h.Now().Room, h.Now().Surface}, Where{original.Room, original.Surface}})
	}
	answer.Abstain = len(answer.Selections) == 0
	return answer
}

// asked finds the things that a question means. "The mug" is the mug of which most is known.
func asked(v *vocab.Vocabulary, facts []fact.Fact, q journal.Question) []fact.History {
	var things []fact.History
	for _, category := range v.Mentioned(vocab.Object, q.Text) {
		found := fact.Histories(facts, category)
		if !meansAll.MatchString(q.Text) {
			found = found[:min(len(found), 1)]
		}
		things = append(things, found...)
	}
	return things
}
