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
