package audit

import (
	"cmp"
	"fmt"
	"slices"

	"rrbench/internal/data/task"
	"rrbench/internal/sys/lists"
)

// Family is a family that can be audited. For the queries of any other, the checks of truths
// and of evidence are skipped.
type Family interface {
	// Checks gives the checks of the family's queries, all of which it is shown. One that has
	// the name of a shared check extends it, and needs only its Query.
	Checks(queries []*Asked) []Check
	// Terms lists the categories that a truth is about, and every place that it accepts.
	Terms(task.Truth) (categories []string, places []task.Place)
	// Evidence measures, from the recording, what an answer rests on.
	Evidence(*Case) Evidence
}

// Evidence is what the shared checks look at.
type Evidence struct {
	// Seen must each show in a sampled frame. Counted need not.
	Seen, Counted []Stay
	// Named must not share a room with a look-alike.
	Named []Stay
	// Pieces give the answer away, as do those that the Seen and Counted things are on.
	Pieces []int
}

// Ordered sorts stays by thing and time, and drops repeats.
func Ordered(stays []Stay) []Stay {
	slices.SortFunc(stays, func(a, b Stay) int { return cmp.Or(a.Thing-b.Thing, a.From-b.From) })
	return slices.Compact(stays)
}

// Asked is a line of queries.jsonl.
type Asked struct {
	*task.Query
	// Expected is its truth, as its family reads it.
	Expected task.Truth

	line   int
	family task.Family
}

func (a *Asked) unaudited() error {
	if _, ok := a.family.(Family); ok {
		return nil
	}
	return fmt.Errorf("the %s family has no checks of its own", a.Family)
}

func (a *Asked) terms() (categories []string, places []task.Place) {
	if f, ok := a.family.(Family); ok {
		return f.Terms(a.Expected)
	}
	for _, claim := range a.Expected.Answer().Claims() {
		categories, places = append(categories, claim.Category), append(places, claim.Place)
	}
	return categories, places
}

// Categories lists the kinds of thing that a query asks about, once each.
func (a *Asked) Categories() []string {
	categories, _ := a.terms()
	return lists.Distinct(categories)
}

func (c *Case) evidence() Evidence {
	if err := c.unaudited(); err != nil {
		c.failed = err
		return Evidence{}
	}
	return c.family.(Family).Evidence(c)
}
