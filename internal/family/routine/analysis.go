package routine

import (
	"slices"

	"rrbench/internal/core/vocab"
	"rrbench/internal/data/prior"
	"rrbench/internal/data/task"
	"rrbench/internal/sys/lists"
)

// Needs implements task.Explainer.
func (Family) Needs(_ *vocab.Vocabulary, _ *task.Query, truth task.Truth) (needs task.Needs) {
	for _, t := range truth.(Truth).Store {
		needs.Places = append(needs.Places, task.Claim{Category: t.Category, Role: task.Store, Place: t.Place})
	}
	return needs
}

// Gates implements task.Gater.
func (Family) Gates() task.Gates {
	return task.Gates{
		Logged:   []task.Slice{{Name: "self rules", Has: only("self", "observed")}},
		Observed: []task.Slice{{Name: "observed rules", Has: only("observed", "self")}},
		Control:  "control_ok",
	}
}

// Parts implements task.Divider. The transcript alone answers most spoken rules.
func (Family) Parts() []task.Slice {
	return []task.Slice{{Name: "spoken", Has: only("self", "observed")}, {Name: "observed", Has: only("observed", "self")}}
}

// only tests that a query's rules have one source and not the other.
func only(source, other string) func(*task.Query) bool {
	return func(q *task.Query) bool {
		labels := append(slices.Clip(q.Tags), q.Kind)
		return slices.Contains(labels, source) && !slices.Contains(labels, other)
	}
}

// Slots implements prior.Family.
func (Family) Slots(v *vocab.Vocabulary, q *task.Query, truth task.Truth) ([]prior.Slot, func([]any) task.Answer) {
	m, _ := task.MeaningOf(v, q, parse) // checked as the query was read
	return prior.PlaceSlots(m.Items, truth, prior.Selections)
}

// HouseholdSlots implements prior.Householder.
func (Family) HouseholdSlots(h *prior.Hearsay, truth task.Truth) ([]prior.Slot, func([]any) task.Answer) {
	m, _ := task.MeaningOf(h.Vocab, h.Query, parse) // checked as the query was read
	store := truth.(Truth).Store
	if m.Item == nil || len(store) == 0 {
		return nil, nil
	}
	return []prior.Slot{h.PlaceSlot("store", *m.Item, store[0].Place)}, func(guesses []any) task.Answer {
		return task.Selections{Selections: lists.Map(guesses, func(guess any) task.Selection { return prior.Select(m.Item.Category, guess) })}
	}
}
