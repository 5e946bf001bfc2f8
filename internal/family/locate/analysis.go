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

// HouseholdSlots implements prior.Householder. It never guesses that a thing is gone, since most are not.
func (Finding) HouseholdSlots(h *prior.Hearsay, truth task.Truth) (slots []prior.Slot, answer func([]any) task.Answer) {
	m, _ := task.MeaningOf(h.Vocab, h.Query, parse) // checked as the query was read
	targets, role := truth.(FindTruth), "now"
	if !m.LivedIn || len(targets) != len(m.Things) {
		return nil, nil
	}
	if m.When != nil {
		role = "then"
	}
	for i, ref := range m.Things {
		slots = append(slots, h.PlaceSlot(role, ref, targets[i].Place))
	}
	return slots, func(guesses []any) task.Answer {
		var answer task.Selections
		for i, guess := range guesses {
			answer.Selections = append(answer.Selections, prior.Select(m.Things[i].Category, guess))
		}
		return answer
	}
}

// HouseholdSlots implements prior.Householder. Of a whole surface, it guesses that one thing is missing.
func (Restore) HouseholdSlots(h *prior.Hearsay, truth task.Truth) ([]prior.Slot, func([]any) task.Answer) {
	m, _ := task.MeaningOf(h.Vocab, h.Query, parse) // checked as the query was read
	if !m.LivedIn || len(m.Things) == 0 || len(truth.(RestoreTruth)) == 0 {
		return nil, nil
	}
	ref, first := m.Things[0], truth.(RestoreTruth)[0]
	original, now := h.PlaceSlot(string(m.Back), ref, first.Original), h.PlaceSlot("now", ref, first.Now)
	if ref.All && ref.Clue != nil {
		original.Options = []prior.Option{{Outcome: ref.Clue.Where}}
	}
	now.Differs = true
	return []prior.Slot{original, now}, func(guesses []any) task.Answer {
		from, to := prior.Select("", guesses[1]), prior.Select("", guesses[0])
		return RestoreAnswer{Selections: []Return{{ref.Category, Where{from.Room, from.Surface}, Where{to.Room, to.Surface}}}}
	}
}
