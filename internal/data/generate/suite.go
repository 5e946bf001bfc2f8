package generate

import "rrbench/internal/data/life"

// Suite is a preset of the options. One without days plays the families' own scripts.
type Suite struct {
	Name     string
	Contexts int
	life.Dials
}

// The suites.
var (
	Short = Suite{Name: "short-1", Contexts: 100}
	Hour  = Suite{"hour-1", 48, life.Dials{Minutes: 60, Days: 1, Things: 80, People: [2]int{1, 2}}}
	Week  = Suite{"week-1", 24, life.Dials{Minutes: 60, Days: 7, Things: 150, People: [2]int{2, 4}}}

	Suites = []Suite{Short, Hour, Week}
)
