package locate

import (
	"rrbench/internal/core/vocab"
	"rrbench/internal/data/prior"
	"rrbench/internal/data/task"
)

// Needs implements task.Explainer.
func (common) Needs(_ *vocab.Vocabulary, _ *task.Query, truth task.Truth) (needs task.Needs) {
	for _, it := range itemsOf(truth) {
		needs.Places = append(needs.Places, task.Claim{Category: it.Category, Role: task.Now, Place: it.Now})
		if it.returns {
			needs.Places = append(needs.Places, task.Claim{Category: it.Category, Role: task.Original, Place: it.Original})
		}
	}
	return needs
}

// Gates implements task.Gater. The gates that all families share are enough.
func (common) Gates() task.Gates { return task.Gates{} }

// Slots implements prior.Family.
func (Finding) Slots(v *vocab.Vocabulary, q *task.Query, truth task.Truth) ([]prior.Slot, func([]any) task.Answer) {
	m, _ := task.MeaningOf(v, q, parse) // checked as the query was read
	return prior.PlaceSlots(m.categories(), truth, prior.Selections)
}

// Slots implements prior.Family. A thing's places come in pairs: now, and original.
func (Restore) Slots(v *vocab.Vocabulary, q *task.Query, truth task.Truth) ([]prior.Slot, func([]any) task.Answer) {
	m, _ := task.MeaningOf(v, q, parse) // checked as the query was read
	return prior.PlaceSlots(m.categories(), truth, func(guessed map[string][]task.Place) task.Answer {
		var answer RestoreAnswer
		for category, p := range guessed {
			for ; len(p) >= 2; p = p[2:] {
				answer.Selections = append(answer.Selections, Return{category, Where{p[0].Room, p[0].Surface}, Where{p[1].Room, p[1].Surface}})
			}
		}
		return answer
	})
}
