// Package goal says what a family asks of the execution track, and judges it. A goal is a pure
// function of what the world's state showed, so a corrected truth regrades a finished run.
package goal

import (
	"rrbench/internal/act/skill"
	"rrbench/internal/core/vocab"
	"rrbench/internal/data/reference"
	"rrbench/internal/data/task"
)

// Family is a family whose answers can be acted on.
type Family interface {
	// Plan words an answer of its own type as steps. It is the same for a true and a recalled
	// answer, and never reads the query's truth. The query's meaning was checked as it was read.
	Plan(v *vocab.Vocabulary, q *task.Query, answer task.Answer, start Start) skill.Plan
	// Goal says what must come about. It fails if that cannot be judged from a state.
	Goal(v *vocab.Vocabulary, q *task.Query, truth task.Truth) (Goal, error)
}

// Referrer is a family whose queries, in a lived-in home, mean particular things.
type Referrer interface {
	// Refs gives the ways in which a query points at them. Elsewhere there are none.
	Refs(v *vocab.Vocabulary, q *task.Query) []reference.Ref
}

// Goal is some units of work, and a budget for them.
type Goal struct {
	Units        int
	Steps, Turns int
	// Reach says that driving up to a thing counts.
	Reach bool
	// Stock lists the categories of which Judge must know how many are in the house.
	Stock []string
	// Judge counts the units done. Spoilt means that something was done which must not be.
	Judge func(Changes) (done int, spoilt bool)
}

// Budgets.
const (
	StepsToFind       = 1500
	StepsToFindHidden = 2500
	StepsToCarry      = 5000
	StepsToPress      = 1200
	StepsToVisit      = 1200
	StepsToSearch     = 15000
	MostTurns         = 60
)

// Open is the goal for a controller with no plan. It has time to search, and gains nothing by
// trying every thing: only its last lifts count, and it may leave no more things displaced than there are units.
func (g Goal) Open() Goal {
	judge, units := g.Judge, g.Units
	g.Steps, g.Turns = g.Steps+StepsToSearch, MostTurns
	g.Judge = func(c Changes) (int, bool) {
		_, spoilt := judge(c)
		done, _ := judge(c.lastLifts(units))
		return done, spoilt || c.displaced() > units
	}
	return g
}
