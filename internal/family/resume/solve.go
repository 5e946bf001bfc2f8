package resume

import (
	"math"
	"slices"

	"rrbench/internal/core/fact"
	"rrbench/internal/core/journal"
	"rrbench/internal/core/vocab"
	"rrbench/internal/data/task"
)

// Solve counts, for each counted task, the units that the facts show since it was given.
// Errands are taken to be finished.
func (f Family) Solve(_ *vocab.Vocabulary, facts []fact.Fact, q journal.Question, m task.Meaning) task.Answer {
	if m.(Meaning).Given != nil {
		return f.Prove(fact.NewProof(facts), m)
	}
	answer := Answer{Explanation: "I counted what was done since each command.", Unfinished: []Unfinished{}}
	answer.Abstain = !fact.Witnessed(facts)
	if answer.Abstain {
		return answer
	}
	facts = fact.Ordered(facts)
	for _, t := range m.(Meaning).Tasks {
		if left := t.leftAfter(facts, q.Rooms); left > 0 {
			answer.Unfinished = append(answer.Unfinished, Unfinished{t.Said.Text, left})
		}
	}
	return answer
}

// leftAfter is how many units remain by some facts, which are in order of time.
func (t Task) leftAfter(facts []fact.Fact, rooms []string) int {
	before, since := splitAt(facts, t.Said.T)
	switch t.Kind {
	case Visit:
		return unvisited(rooms, before, since)
	case Press:
		return max(t.Count-presses(t.Command, since), 0)
	}
	return max(t.Count-delivered(t.Command, since), 0)
}

func splitAt(facts []fact.Fact, t float64) (before, since []fact.Fact) {
	i := slices.IndexFunc(facts, func(f fact.Fact) bool { return f.T > t })
	if i < 0 {
		return facts, nil
	}
	return facts[:i], facts[i:]
}

func unvisited(rooms []string, before, since []fact.Fact) int {
	before = fact.Only(before, fact.In, fact.Entered)
	visits := slices.Concat(before[max(len(before)-1, 0):], fact.Only(since, fact.In, fact.Entered))
	return len(slices.DeleteFunc(slices.Clone(rooms), func(room string) bool {
		return slices.ContainsFunc(visits, func(f fact.Fact) bool { return f.Where.Room == room })
	}))
}

// presses counts facts that lie more than a glance apart, as one press can show in two pictures.
func presses(c Command, since []fact.Fact) (n int) {
	last := math.Inf(-1)
	for _, f := range fact.Only(since, fact.Touch, fact.Pressed) {
		if f.Thing.Category == c.Category {
			if f.T-last > fact.Glance {
				n++
			}
			last = f.T
		}
	}
	return n
}

func delivered(c Command, since []fact.Fact) (n int) {
	for _, h := range fact.Histories(since, c.Category) {
		if h.Now().Surface == c.To.Surface {
			n++
		}
	}
	return n
}
