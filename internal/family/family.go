// Package family lists the task families. Each lives in a package below this one, with its
// prompt, scores, script, solver and goal; adding one takes a line here.
package family

import (
	"slices"

	"rrbench/internal/data/task"
	"rrbench/internal/family/locate"
	"rrbench/internal/family/nextstep"
	"rrbench/internal/family/resume"
	"rrbench/internal/family/routine"
)

// All is every family, in the order of tables.
var All = task.Families{locate.Finding{}, locate.Restore{}, routine.Family{}, resume.Family{}}

// Known is every family that a queries file may hold: All, and the one that only `subtask` asks.
var Known = slices.Concat(All, task.Families{nextstep.Family{}})
