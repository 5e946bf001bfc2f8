// Package family lists the task families. Each lives in a package below this one, with its
// prompt, scores, script, meaning, solver, goal, checks, causes, gates and guesser; adding one takes a line here.
package family

import (
	"slices"

	"rrbench/internal/data/task"
	"rrbench/internal/family/locate"
	"rrbench/internal/family/nextstep"
	"rrbench/internal/family/resume"
	"rrbench/internal/family/routine"
	"rrbench/internal/model/observer"
)

// All is every family, in the order of tables.
var All = task.Families{locate.Finding{}, locate.Restore{}, routine.Family{}, resume.Family{}}

// Known is every family that a queries file may hold: All, and the one that only `subtask` asks.
var Known = slices.Concat(All, task.Families{nextstep.Family{}})

// Answerers let a simulated observer answer the families' queries, by the name of their schema.
func Answerers(families task.Families, asked task.Lookup) map[string]observer.Answerer {
	answerers := map[string]observer.Answerer{}
	for _, f := range families {
		if solver, ok := f.(task.Solver); ok {
			answerers[f.Schema().Name] = func(v observer.View) (any, error) {
				answer, err := task.Solve(solver, v.Vocab, v.Facts(), asked(v.Context(), v.Question))
				return guessRooms(answer), err
			}
		}
	}
	return answerers
}
