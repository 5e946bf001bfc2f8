package resume

import (
	"fmt"
	"slices"

	"rrbench/internal/core/fact"
	"rrbench/internal/core/journal"
	"rrbench/internal/core/vocab"
	"rrbench/internal/data/prior"
	"rrbench/internal/data/task"
)

// Needs lists the counted tasks, finished ones too.
func (Family) Needs(v *vocab.Vocabulary, q *task.Query, truth task.Truth) (needs task.Needs) {
	m, _ := task.MeaningOf(v, q, parse) // checked as the query was read
	pending := 0
	for _, t := range m.Tasks {
		count := task.Count{Said: t.Said, Total: t.Count, LeftIn: t.leftIn,
			LeftAfter: func(facts []fact.Fact) int { return t.leftAfter(fact.Ordered(facts), q.Rooms) },
			Unit:      fact.Fact{Verb: fact.Placed, Thing: journal.Thing{Category: t.Category}, Where: t.To},
		}
		switch t.Kind {
		case Visit:
			count.Unit.Verb, count.Total = fact.Entered, len(q.Rooms)
		case Press:
			count.Unit.Verb = fact.Pressed
		}
		if t.leftIn(truth.Answer()) > 0 {
			pending++
		}
		needs.Counts = append(needs.Counts, count)
	}
	if pending < len(truth.(Truth).Pending) {
		needs.Untraced = "The pending command does not read as a counted task, so its evidence cannot be followed."
	}
	return needs
}

func (t Task) leftIn(answer task.Answer) int {
	for _, u := range answer.(Answer).Unfinished {
		if Key(u.Task) == Key(t.Said.Text) {
			return u.Remaining
		}
	}
	return 0
}

// Gates implements task.Gater.
func (f Family) Gates() task.Gates { return task.Gates{Logged: []task.Slice{{Name: f.Title()}}} }

// Slots gives one slot, named by the kind and count of the newest task. Its outcome is the
// units that remain of each task, newest first.
func (Family) Slots(v *vocab.Vocabulary, q *task.Query, truth task.Truth) ([]prior.Slot, func([]any) task.Answer) {
	m, _ := task.MeaningOf(v, q, parse) // checked as the query was read
	slices.Reverse(m.Tasks)
	var newest string
	var left []int
	for _, t := range slices.Backward(m.Tasks) {
		newest = fmt.Sprint(t.Kind, t.Count)
		if n := t.leftIn(truth.Answer()); n > 0 || left != nil {
			left = slices.Insert(left, 0, n)
		}
	}
	return []prior.Slot{{Category: newest, Outcome: left}}, func(guesses []any) task.Answer {
		var answer Answer
		guessed, _ := guesses[0].([]int)
		for i, n := range guessed[:min(len(guessed), len(m.Tasks))] {
			if n > 0 {
				answer.Unfinished = append(answer.Unfinished, Unfinished{m.Tasks[i].Said.Text, n})
			}
		}
		return answer
	}
}
