package routine

import (
	"slices"

	"rrbench/internal/act/env"
	"rrbench/internal/act/goal"
	"rrbench/internal/act/skill"
	"rrbench/internal/core/journal"
	"rrbench/internal/core/vocab"
	"rrbench/internal/data/task"
	"rrbench/internal/sys/lists"
)

// takesFrom tells whether a spot is on the surface that a query names, if it names one.
func (m Meaning) takesFrom(spot journal.Spot) bool {
	return len(m.From) == 0 || slices.Contains(m.From, spot.Surface)
}

// Plan carries each item from where the items stand, which the robot has before it.
func (Family) Plan(v *vocab.Vocabulary, q *task.Query, answer task.Answer, start env.State) (plan skill.Plan) {
	m, _ := task.MeaningOf(v, q, parse)
	var from journal.Spot
	for _, thing := range start.Things {
		if slices.Contains(m.Items, thing.Category) && m.takesFrom(thing.Spot) && from.Room != start.Room {
			from = thing.Spot
		}
	}
	for _, s := range answer.(task.Selections).Selections {
		plan = append(plan, skill.Step{
			Verb: skill.Move, Count: 1, Category: goal.Subject(m.Items, s.Category), From: from, To: s.Place().Spot(),
		})
	}
	return plan
}

// Goal is that each item with a rule rests at its place, and that the others were left alone.
func (Family) Goal(v *vocab.Vocabulary, q *task.Query, t task.Truth) (goal.Goal, error) {
	truth := t.(Truth)
	m, err := task.MeaningOf(v, q, parse)
	judge := func(t goal.Changes) (int, bool) {
		moved := lists.Where(t.Things, func(thing goal.Touched) bool {
			return thing.Moved() && m.takesFrom(thing.Began)
		})
		stored := task.Match(truth.Store, moved, func(target task.Target, thing goal.Touched) bool {
			is := func(alt task.Target) bool { return thing.Category == alt.Category && goal.At(thing.Now, alt.Place) }
			return is(target) || slices.ContainsFunc(target.Alts, is)
		})
		return stored.Pairs, slices.ContainsFunc(moved, func(thing goal.Touched) bool { return slices.Contains(truth.Leave, thing.Category) })
	}
	// An item to leave has a budget too, or its absence would stop the robot from moving it.
	items := max(len(truth.Store), 1)
	return goal.Goal{Units: len(truth.Store), Steps: items * goal.StepsToCarry, Turns: goal.MostTurns, Judge: judge}, err
}
