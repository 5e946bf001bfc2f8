// Package goal says what a family asks of the execution track, and judges it. A goal is a pure
// function of what the world's state showed, so a corrected truth regrades a finished run.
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

// Family is a family whose answers can be acted on.
type Family interface {
	// Plan words an answer of its own type as steps. It is the same for a true and a recalled
	// answer, and never reads the query's truth. The query's meaning was checked as it was read.
	Plan(v *vocab.Vocabulary, q *task.Query, answer task.Answer, start env.State) skill.Plan
	// Goal says what must come about. It fails if that cannot be judged from a state.
	Goal(v *vocab.Vocabulary, q *task.Query, truth task.Truth) (Goal, error)
}

// Goal is some units of work, and a budget for them.
type Goal struct {
	Units        int
	Steps, Turns int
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
	MostTurns         = 60
)

// Changes is what has changed since the query frame.
type Changes struct {
	// Things holds those that were ever reached, lifted, pressed or displaced.
	Things []Touched `json:"things,omitempty"`
	// Entered lists the rooms driven into, each once.
	Entered []string `json:"entered,omitempty"`
	// LastIn tells, for each room, the last moment of the recording at which the robot was in it.
	LastIn map[string]float64 `json:"last_in,omitempty"`
}

// Touched is one thing. Goals know it only by its category and places, so things that words
// cannot tell apart count alike.
type Touched struct {
	Index    int          `json:"index"`
	Category string       `json:"category"`
	Began    journal.Spot `json:"began"`
	// Now has no surface while it is held.
	Now     journal.Spot `json:"now"`
	Reached bool         `json:"reached,omitempty"`
	Lifted  bool         `json:"lifted,omitempty"`
	Presses int          `json:"presses,omitempty"`
}

// Moved tells whether it was lifted, or has come to lie elsewhere.
func (t Touched) Moved() bool { return t.Lifted || t.Now != t.Began }

// At is the one test of whether something rests at a place. An empty room stands for any.
func At(spot journal.Spot, place task.Place) bool {
	return spot.Surface == place.Surface && (place.Room == "" || spot.Room == place.Room)
}

// With gives the changes after one more state.
func (t Changes) With(start, now env.State) Changes {
	t.Things, t.Entered = slices.Clone(t.Things), lists.Distinct(now.Entered)
	for i, thing := range now.Things {
		began := start.Things[i].Spot
		n := slices.IndexFunc(t.Things, func(known Touched) bool { return known.Index == i })
		if n < 0 && !thing.Held && !thing.InReach && thing.Presses == 0 && thing.Spot == began {
			continue
		}
		if n < 0 {
			n, t.Things = len(t.Things), append(t.Things, Touched{Index: i, Category: thing.Category, Began: began})
		}
		known := &t.Things[n]
		known.Now, known.Presses = thing.Spot, thing.Presses
		known.Reached, known.Lifted = known.Reached || thing.InReach, known.Lifted || thing.Held
	}
	return t
}

// Subject is the object that a step is about. When a query names just one category, scores
// overlook the category in an answer, and so do plans.
func Subject(asked []string, said string) string {
	if len(lists.Distinct(slices.Clone(asked))) == 1 {
		return asked[0]
	}
	return said
}
