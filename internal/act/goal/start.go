package goal

import (
	"slices"

	"rrbench/internal/act/env"
	"rrbench/internal/act/skill"
	"rrbench/internal/core/journal"
	"rrbench/internal/core/vocab"
	"rrbench/internal/data/task"
	"rrbench/internal/sys/lists"
)

// Start is what a plan may add to an answer.
type Start struct {
	env.State
	// Meant lists the looks that a query in a lived-in home means. Neither a truth nor an answer has them.
	Meant []journal.Thing
}

// Changes gives those of a cell that has just begun.
func (s Start) Changes(g Goal) Changes {
	c := Changes{Meant: s.Meant, Away: len(s.Meant) > 0 && len(s.Present()) == 0, Stock: map[string]int{}}
	for _, category := range g.Stock {
		c.Stock[category] = len(lists.Where(s.Things, func(t env.Thing) bool { return t.Category == category && !t.Away }))
	}
	return c.With(s.State, s.State, g.Reach)
}

// Present lists the things that are meant and in the house.
func (s Start) Present() []env.Thing {
	return lists.Where(s.Things, func(t env.Thing) bool { return !t.Away && slices.Contains(s.Meant, t.Thing) })
}

// Describe gives a plan's words for a look. They say "plain" if a patterned thing would fit them too.
func (s Start) Describe(look journal.Thing) journal.Thing {
	if look.Pattern == "" && slices.ContainsFunc(s.Things, func(t env.Thing) bool { return t.Pattern != "" && skill.Means(look.String(), t.Thing) }) {
		look.Pattern = journal.Plain
	}
	return look
}

// AddLooks gives a step the look of a thing that is meant, if the step has that thing's place right.
// Scores overlook the category of a lone selection, and so does this.
func (s Start) AddLooks(plan skill.Plan) skill.Plan {
	left := s.Present()
	for i, step := range plan {
		n := slices.IndexFunc(left, func(t env.Thing) bool { return t.Category == step.Category && lies(t, step.From) })
		if n < 0 && len(plan) == 1 {
			n = slices.IndexFunc(left, func(t env.Thing) bool { return lies(t, step.From) })
		}
		if n >= 0 {
			plan[i].Thing = s.Describe(left[n].Thing)
			left = slices.Delete(left, n, n+1)
		}
	}
	return plan
}

func lies(t env.Thing, said journal.Spot) bool {
	place := task.Place{Room: t.Room, Surface: t.Surface, Aliases: vocab.Aliases(t.Surface, nil)}
	return place.Accepts(task.PlaceOf(said), task.Rules{})
}

// Subject is the object that a step is about. When a query names just one category, scores
// overlook the category in an answer, and so do plans.
func Subject(asked []string, said string) journal.Thing {
	if len(lists.Distinct(slices.Clone(asked))) == 1 && asked[0] != "" {
		said = asked[0]
	}
	return journal.Thing{Category: said}
}
