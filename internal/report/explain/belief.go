package explain

import (
	"rrbench/internal/core/fact"
	"rrbench/internal/core/journal"
	"rrbench/internal/run/results"
)

// Belief is where a memory's latest note puts a thing, and the words that say so.
type Belief struct {
	Where journal.Spot
	Line  string

	t float64
}

// Beliefs gives what a memory held of each look at a query's frame, if Options asked for it. The report may be nil.
func (r *Report) Beliefs(context, memory string, frame int) map[journal.Thing]Belief {
	if r == nil || r.parts[context] == nil {
		return nil
	}
	return r.parts[context].beliefs[memoryKey{memory, frame}]
}

func (e *inspection) addBeliefs(all map[memoryKey]map[journal.Thing]Belief, rows []*results.Row) {
	for _, row := range rows {
		key := memoryKey{row.Memory, row.Query.Frame}
		if row.Memory == "" || all[key] != nil {
			continue
		}
		latest := map[journal.Thing]Belief{}
		for _, n := range e.memory(row, key.frame).final.notes {
			if n.places() && n.T >= latest[n.Thing].t {
				latest[n.Thing] = Belief{n.Where, n.words, n.T}
			}
		}
		all[key] = latest
	}
}

// places tells whether a note says where a thing lies.
func (n note) places() bool {
	return n.Thing.Category != "" && n.Where.Surface != "" && n.Verb != fact.Picked && n.Verb != fact.Handles
}
