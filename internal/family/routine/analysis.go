package routine

import (
	"slices"

	"rrbench/internal/core/vocab"
	"rrbench/internal/data/prior"
	"rrbench/internal/data/task"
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
	rules := func(source, other string) []task.Slice {
		return []task.Slice{{Name: source + " rules", Has: func(q *task.Query) bool {
			labels := append(slices.Clip(q.Tags), q.Kind)
			return slices.Contains(labels, source) && !slices.Contains(labels, other)
		}}}
	}
	return task.Gates{Logged: rules("self", "observed"), Observed: rules("observed", "self"), Control: "control_ok"}
}

// Slots implements prior.Family.
func (Family) Slots(v *vocab.Vocabulary, q *task.Query, truth task.Truth) ([]prior.Slot, func([]any) task.Answer) {
	m, _ := task.MeaningOf(v, q, parse) // checked as the query was read
	return prior.PlaceSlots(m.Items, truth, prior.Selections)
}
