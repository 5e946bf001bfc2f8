package execution

import (
	"strings"

	"rrbench/internal/act/controller"
	"rrbench/internal/act/env"
	"rrbench/internal/act/goal"
	"rrbench/internal/act/skill"
	"rrbench/internal/core/fact"
	"rrbench/internal/core/journal"
	"rrbench/internal/data/task"
	"rrbench/internal/model/observer"
	"rrbench/internal/sys/lists"
)

// Observer is the simulated observers' controller. Given no plan, it makes one from its own
// answer and from where its memory has things. If it has no answer, it gives up.
func Observer(families task.Families, asked task.Lookup) observer.Answerer {
	return func(view observer.View) (any, error) {
		if view.Question.Text == "" {
			return controller.Simulated(view)
		}
		view.Glimpses = lists.Where(view.Glimpses, func(g observer.Glimpse) bool { return !strings.Contains(g.Picture.Camera, controller.Live) })
		q, facts := asked(view.Context(), view.Question), view.Facts()
		f, _ := families.Get(q.Family)
		giveUp := skill.Reply{Explanation: "My memory tells nothing of it.", Command: skill.Command{Skill: skill.Abort}}
		solver, solves := f.(task.Solver)
		if !solves {
			return giveUp, nil
		}
		answer, err := task.Solve(solver, view.Vocab, facts, q)
		if err != nil || answer.Abstained() {
			return giveUp, err
		}
		proof := fact.NewProof(facts)
		start := goal.Start{State: believed(proof)}
		for _, ref := range refsOf(f, view.Vocab, q) {
			start.Meant = append(start.Meant, ref.Identify(proof)...)
		}
		return controller.Search(view, f.(goal.Family).Plan(view.Vocab, q, answer, start)), nil
	}
}

// believed has each look where it was last seen.
func believed(p *fact.Proof) (state env.State) {
	state.Room = "unknown"
	for _, look := range p.Things(func(journal.Thing) bool { return true }) {
		if at, known := p.Now(look); known {
			state.Things = append(state.Things, env.Thing{Thing: look, Spot: at.Spot})
		}
	}
	return state
}
