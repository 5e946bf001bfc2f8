package execution

import (
	"context"
	"errors"
	"math"
	"slices"

	"rrbench/internal/act/controller"
	"rrbench/internal/act/env"
	"rrbench/internal/act/goal"
	"rrbench/internal/act/skill"
	"rrbench/internal/data/recording"
	"rrbench/internal/data/task"
	"rrbench/internal/model"
	"rrbench/internal/sys/lists"
)

// beginOpen briefs a controller that is given no plan.
func (e *episode) beginOpen(ctx context.Context) (err error) {
	c, h := e.cell, e.cell.Harness
	rules := controller.Rules(h.Prompts.Text(task.FormOf(c.Family, c.Data.Manifest.LivedIn).Prompt))
	e.brief = controller.Brief{
		Instructions: controller.OpenInstructions(h.Prompts, e.goal.Turns),
		Given: slices.Concat(
			[]model.Part{h.NameLists(c.Journal), rules, controller.Map(e.first.Furniture, e.first.Room)},
			e.memory,
			[]model.Part{c.Memory.Asked(c.Query.Question())}),
	}
	if e.first.Driven != nil {
		e.record.Shortest, err = e.shortest(ctx)
		e.trace.Shortest = e.record.Shortest
	}
	return err
}

// shortest measures the true plan in the built-in world, wherever the cell is played. It is 0 if that cannot be done.
func (e *episode) shortest(ctx context.Context) (float64, error) {
	k := builtIn(e.cell.Data)
	start := e.start
	start.Policy = env.Perfect
	err := k.Reset(ctx, start)
	if errors.Is(err, recording.ErrMissing) {
		return 0, nil
	}
	if err != nil {
		return 0, err
	}
	state, err := k.State(ctx)
	if err != nil {
		return 0, err
	}
	plan := e.planFrom(goal.Start{State: state, Meant: e.meant})
	for i, step := range plan {
		if step.Verb == skill.Visit {
			plan[i].Rooms = lists.Where(step.Rooms, e.unvisited)
		}
	}
	length := k.Shortest(plan)
	if math.IsInf(length, 1) {
		return 0, nil
	}
	return length, nil
}

func (e *episode) unvisited(room string) bool {
	changes := e.record.last().Changes
	changes.Entered = []string{room}
	done, _ := e.goal.Judge(changes)
	return done > 0
}
