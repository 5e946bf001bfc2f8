package locate

import (
	"slices"

	"rrbench/internal/act/env"
	"rrbench/internal/act/goal"
	"rrbench/internal/act/skill"
	"rrbench/internal/core/vocab"
	"rrbench/internal/data/task"
)

// Plan lifts each thing, or drives up to it.
func (Finding) Plan(v *vocab.Vocabulary, q *task.Query, answer task.Answer, _ env.State) (plan skill.Plan) {
	m, _ := task.MeaningOf(v, q, parse)
	verb := skill.Lift
	if m.Reach {
		verb = skill.Reach
	}
	for _, s := range answer.(task.Selections).Selections {
		plan = append(plan, skill.Step{Verb: verb, Count: 1, Category: goal.Subject(m.categories(), s.Category), From: s.Place().Spot()})
	}
	return plan
}

// Goal is that each thing was lifted, or reached.
func (Finding) Goal(v *vocab.Vocabulary, q *task.Query, truth task.Truth) (goal.Goal, error) {
	m, err := task.MeaningOf(v, q, parse)
	targets := truth.(FindTruth)
	g := goal.Goal{Units: len(targets), Turns: 10 + 12*len(targets)}
	for _, target := range targets {
		if target.Hidden {
			g.Steps += goal.StepsToFindHidden
		} else {
			g.Steps += goal.StepsToFind
		}
	}
	g.Judge = func(t goal.Changes) (int, bool) {
		return task.Match(targets, t.Things, func(target task.Target, thing goal.Touched) bool {
			is := func(alt task.Target) bool { return thing.Category == alt.Category && goal.At(thing.Began, alt.Place) }
			return (thing.Lifted || thing.Reached && m.Reach) && (is(target) || slices.ContainsFunc(target.Alts, is))
		}).Pairs, false
	}
	return g, err
}

// Plan carries each thing back.
func (Restore) Plan(v *vocab.Vocabulary, q *task.Query, answer task.Answer, _ env.State) (plan skill.Plan) {
	m, _ := task.MeaningOf(v, q, parse)
	for _, s := range answer.(RestoreAnswer).Selections {
		plan = append(plan, skill.Step{
			Verb: skill.Move, Count: 1, Category: goal.Subject(m.categories(), s.Category),
			From: s.Now.Place().Spot(), To: s.Original.Place().Spot(),
		})
	}
	return plan
}

// Goal is that each thing rests at its original place.
func (Restore) Goal(_ *vocab.Vocabulary, _ *task.Query, truth task.Truth) (goal.Goal, error) {
	items := truth.(RestoreTruth)
	return goal.Goal{Units: len(items), Steps: len(items) * goal.StepsToCarry, Turns: goal.MostTurns, Judge: func(t goal.Changes) (int, bool) {
		return task.Match(items, t.Things, func(item Displaced, thing goal.Touched) bool {
			is := func(alt Displaced) bool {
				return thing.Category == alt.Category && goal.At(thing.Began, alt.Now) && goal.At(thing.Now, alt.Original)
			}
			return thing.Moved() && (is(item) || slices.ContainsFunc(item.Alts, is))
		}).Pairs, false
	}}, nil
}
