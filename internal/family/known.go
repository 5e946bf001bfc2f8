package family

import (
	"slices"

	"rrbench/internal/family/nextstep"
	"rrbench/internal/task"
)

// Known is every family that a queries file may hold: All, and the one that only `subtask` asks.
var Known = slices.Concat(All, task.Families{nextstep.Family{}})
