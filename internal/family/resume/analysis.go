package resume

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"rrbench/internal/core/fact"
	"rrbench/internal/core/journal"
	"rrbench/internal/core/vocab"
	"rrbench/internal/data/prior"
	"rrbench/internal/data/task"
	"rrbench/internal/sim/world"
)

// Needs lists the counted tasks, finished ones too.
func (Family) Needs(v *vocab.Vocabulary, q *task.Query, truth task.Truth) (needs task.Needs) {
	m, _ := task.MeaningOf(v, q, parse) // checked as the query was read
	if m.Given != nil {
		return task.Needs{Untraced: "The units of a job in a lived-in home are not followed."}
	}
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

// HouseholdSlots implements prior.Householder, with a slot for the units left of each job. Speech alone tells which
// jobs are asked about, their terms, and what has been said of them since.
func (Family) HouseholdSlots(h *prior.Hearsay, truth task.Truth) (slots []prior.Slot, answer func([]any) task.Answer) {
	m, _ := task.MeaningOf(h.Vocab, h.Query, parse) // checked as the query was read
	if m.Given == nil {
		return nil, nil
	}
	for _, t := range m.Tasks {
		// The time since the order, in lengths of the period in which it was given.
		age := strconv.Itoa(int((float64(h.Query.Frame)/world.FPS - t.Said.T) / (m.Given.To - m.Given.From) * 2))
		order, _ := ReadCommand(h.Vocab, t.Said.Text)
		count, turn := strconv.Itoa(t.Count), fmt.Sprint(cmp.Compare(t.Count, order.Count), t.To == order.To)
		slot := prior.Slot{Outcome: t.leftIn(truth.Answer())}
		for n := range t.Count + 1 {
			o := prior.Option{Outcome: n}
			for _, units := range []string{"left " + strconv.Itoa(n), "done " + strconv.Itoa(t.Count-n)} {
				o.Note(units)
				o.Note(units, string(t.Kind))
				o.Note(units, "of", count)
				o.Note(units, "age", age)
				o.Note(units, "turn", turn)
			}
			slot.Options = append(slot.Options, o)
		}
		slots = append(slots, slot)
	}
	return slots, func(guesses []any) task.Answer {
		var answer Answer
		for i, guess := range guesses {
			if n, _ := guess.(int); n > 0 {
				answer.Unfinished = append(answer.Unfinished, Unfinished{m.Tasks[i].Said.Text, n})
			}
		}
		return answer
	}
}
