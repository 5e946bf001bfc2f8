package routine

import (
	"slices"

	"rrbench/internal/act/goal"
	"rrbench/internal/act/skill"
	"rrbench/internal/core/journal"
	"rrbench/internal/core/vocab"
	"rrbench/internal/data/reference"
	"rrbench/internal/data/task"
	"rrbench/internal/sys/lists"
)

// takesFrom tells whether a spot is on the surface that a query names, if it names one.
func (m Meaning) takesFrom(spot journal.Spot) bool {
	return len(m.From) == 0 || slices.Contains(m.From, spot.Surface)
}

// Refs implements goal.Referrer.
func (Family) Refs(v *vocab.Vocabulary, q *task.Query) []reference.Ref {
	m, _ := task.MeaningOf(v, q, parse)
	if m.Item == nil {
		return nil
	}
	return []reference.Ref{*m.Item}
}

// Plan carries each item from where the items stand, which the robot has before it, and names those that stay.
func (Family) Plan(v *vocab.Vocabulary, q *task.Query, answer task.Answer, start goal.Start) (plan skill.Plan) {
	m, _ := task.MeaningOf(v, q, parse)
	selections := answer.(task.Selections).Selections
	if m.Item != nil {
		return lists.Map(selections, func(s task.Selection) skill.Step { return putAway(s, start) })
	}
	var from journal.Spot
	for _, thing := range start.Things {
		if slices.Contains(m.Items, thing.Category) && m.takesFrom(thing.Spot) && from.Room != start.Room {
			from = thing.Spot
		}
	}
	for _, s := range selections {
		plan = append(plan, skill.Step{
			Verb: skill.Move, Count: 1, Thing: goal.Subject(m.Items, s.Category), From: from, To: s.Place().Spot(),
		})
	}
	for _, item := range m.Items {
		if !slices.ContainsFunc(plan, func(s skill.Step) bool { return s.Category == item }) {
			plan = append(plan, skill.Step{Verb: skill.Leave, Thing: journal.Thing{Category: item}})
		}
	}
	return plan
}

// putAway is the step for the one item of a query in a lived-in home.
func putAway(s task.Selection, start goal.Start) skill.Step {
	present := start.Present()
	if len(present) == 0 {
		return skill.Step{Verb: skill.Show, From: s.Place().Spot(), Words: "the " + s.Category + " would go there, but is not in the house"}
	}
	return skill.Step{Verb: skill.Move, Count: 1, Thing: start.Describe(present[0].Thing), From: present[0].Spot, To: s.Place().Spot()}
}

// Goal is that each item with a rule rests at its place, and that the others were left alone.
// If the item is out of the house, its place is pointed at.
func (Family) Goal(v *vocab.Vocabulary, q *task.Query, t task.Truth) (goal.Goal, error) {
	truth := t.(Truth)
	m, err := task.MeaningOf(v, q, parse)
	judge := func(t goal.Changes) (int, bool) {
		if t.Away {
			return len(lists.Where(truth.Store, func(target task.Target) bool { return t.Shows(target.Place, len(truth.Store)) })), false
		}
		moved := lists.Where(t.Things, func(thing goal.Touched) bool {
			return thing.Moved() && m.takesFrom(thing.Began)
		})
		stored := task.Match(truth.Store, moved, func(target task.Target, thing goal.Touched) bool {
			is := func(alt task.Target) bool { return t.Is(thing, alt.Category) && goal.At(thing.Now, alt.Place) }
			return is(target) || slices.ContainsFunc(target.Alts, is)
		})
		return stored.Pairs, slices.ContainsFunc(moved, func(thing goal.Touched) bool { return slices.Contains(truth.Leave, thing.Category) })
	}
	// An item to leave has a budget too, or its absence would stop the robot from moving it.
	items := max(len(truth.Store), 1)
	return goal.Goal{Units: len(truth.Store), Steps: items * goal.StepsToCarry, Turns: goal.MostTurns, Judge: judge}, err
}
