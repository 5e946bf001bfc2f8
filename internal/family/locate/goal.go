package locate

import (
	"slices"

	"rrbench/internal/act/goal"
	"rrbench/internal/act/skill"
	"rrbench/internal/core/vocab"
	"rrbench/internal/data/task"
	"rrbench/internal/sys/lists"
)

// Refs implements goal.Referrer.
func (common) Refs(v *vocab.Vocabulary, q *task.Query) []Ref {
	m, _ := task.MeaningOf(v, q, parse)
	if !m.LivedIn {
		return nil
	}
	return m.Things
}

// Plan lifts each thing, or drives up to it. A place that a thing has left is pointed at.
func (Finding) Plan(v *vocab.Vocabulary, q *task.Query, answer task.Answer, start goal.Start) (plan skill.Plan) {
	m, _ := task.MeaningOf(v, q, parse)
	for _, s := range answer.(task.Selections).Selections {
		step := skill.Step{Verb: skill.Lift, Count: 1, Thing: goal.Subject(m.categories(), s.Category), From: s.Place().Spot()}
		switch {
		case m.When != nil:
			step.Verb, step.Words = skill.Show, "the "+step.Category+" was there at that time"
		case bool(s.Gone) && m.LivedIn:
			step.Verb, step.Words = skill.Show, "the "+step.Category+" was last seen there, and has gone"
		case m.Reach:
			step.Verb = skill.Reach
		}
		plan = append(plan, step)
	}
	return start.AddLooks(plan)
}

// Goal is that each thing was lifted, or reached. For an earlier time its place was pointed at.
// A thing that has gone was lifted wherever it is, or its last place was pointed at.
func (Finding) Goal(v *vocab.Vocabulary, q *task.Query, truth task.Truth) (goal.Goal, error) {
	m, err := task.MeaningOf(v, q, parse)
	targets := truth.(FindTruth)
	g := goal.Goal{Units: len(targets), Turns: 10 + 12*len(targets), Reach: m.Reach}
	for _, target := range targets {
		if target.Hidden {
			g.Steps += goal.StepsToFindHidden
		} else {
			g.Steps += goal.StepsToFind
		}
	}
	gone := func(target task.Target) bool { return target.Gone != nil && *target.Gone }
	g.Judge = func(c goal.Changes) (int, bool) {
		left := lists.Where(targets, func(target task.Target) bool {
			return m.When == nil && !gone(target) || !c.Shows(target.Place, len(targets))
		})
		fetched := task.Match(left, c.Things, func(target task.Target, thing goal.Touched) bool {
			is := func(alt task.Target) bool {
				return c.Is(thing, alt.Category) && (gone(alt) || goal.At(thing.Began, alt.Place))
			}
			return m.When == nil && (thing.Lifted || thing.Reached && m.Reach) && (is(target) || slices.ContainsFunc(target.Alts, is))
		})
		return len(targets) - len(left) + fetched.Pairs, false
	}
	return g, err
}

// Plan carries each thing back.
func (Restore) Plan(v *vocab.Vocabulary, q *task.Query, answer task.Answer, start goal.Start) (plan skill.Plan) {
	m, _ := task.MeaningOf(v, q, parse)
	for _, s := range answer.(RestoreAnswer).Selections {
		plan = append(plan, skill.Step{
			Verb: skill.Move, Count: 1, Thing: goal.Subject(m.categories(), s.Category),
			From: s.Now.Place().Spot(), To: s.Original.Place().Spot(),
		})
	}
	return start.AddLooks(plan)
}

// Goal is that each thing rests at its original place.
func (Restore) Goal(_ *vocab.Vocabulary, _ *task.Query, truth task.Truth) (goal.Goal, error) {
	items := truth.(RestoreTruth)
	return goal.Goal{Units: len(items), Steps: len(items) * goal.StepsToCarry, Turns: goal.MostTurns, Judge: func(c goal.Changes) (int, bool) {
		return task.Match(items, c.Things, func(item Displaced, thing goal.Touched) bool {
			is := func(alt Displaced) bool {
				return c.Is(thing, alt.Category) && goal.At(thing.Began, alt.Now) && goal.At(thing.Now, alt.Original)
			}
			return thing.Moved() && (is(item) || slices.ContainsFunc(item.Alts, is))
		}).Pairs, false
	}}, nil
}
