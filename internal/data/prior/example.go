package prior

import (
	"fmt"
	"strings"

	"rrbench/internal/core/vocab"
	"rrbench/internal/data/task"
	"rrbench/internal/sys/lists"
)

// Family is a family whose answers can be guessed.
type Family interface {
	// Slots takes a query apart, and gives the way to make an answer of a guess for each slot.
	// A guess is the Outcome of another query's slot, or nil.
	Slots(v *vocab.Vocabulary, q *task.Query, truth task.Truth) ([]Slot, func(guesses []any) task.Answer)
}

// Slot is one part of a query, such as a category that it names, and that part's true answer.
type Slot struct {
	Category string
	Outcome  any
	// Options are set in a lived-in home. Differs rules out those guessed for earlier slots.
	Options []Option
	Differs bool
}

// PlaceSlots gives a slot of places for each category that is asked or in the truth.
func PlaceSlots(asked []string, truth task.Truth, answer func(map[string][]task.Place) task.Answer) ([]Slot, func([]any) task.Answer) {
	places := map[string][]task.Place{}
	for _, c := range truth.Answer().Claims() {
		asked, places[c.Category] = append(asked, c.Category), append(places[c.Category], c.Place)
	}
	var slots []Slot
	for _, category := range lists.Distinct(asked) {
		slots = append(slots, Slot{Category: category, Outcome: places[category]})
	}
	return slots, func(guesses []any) task.Answer {
		guessed := map[string][]task.Place{}
		for i, guess := range guesses {
			guessed[slots[i].Category], _ = guess.([]task.Place)
		}
		return answer(guessed)
	}
}

// Selections is the answer that puts each category at each of its places.
func Selections(guessed map[string][]task.Place) task.Answer {
	var answer task.Selections
	for category, places := range guessed {
		for _, p := range places {
			answer.Selections = append(answer.Selections, task.Selection{Category: category, Room: p.Room, Surface: p.Surface})
		}
	}
	return answer
}

// example is a query taken apart.
type example struct {
	query *task.Query
	truth task.Truth
	// wording is the query's text without its objects, furniture and rooms.
	wording    string
	categories []string
	outcomes   []outcome
	answer     func([]any) task.Answer
	// slots are set for a query of a lived-in home.
	slots []Slot
}

// outcome is the answer for one slot. Equal answers have equal keys.
type outcome struct {
	key   string
	value any
}

func newExample(f Family, h *Hearsay, truth task.Truth) *example {
	v, q := h.Vocab, h.Query
	e := &example{query: q, truth: truth, wording: strings.ToLower(q.Text)}
	if household, ok := f.(Householder); ok {
		e.slots, e.answer = household.HouseholdSlots(h, truth)
	}
	slots := e.slots
	if slots == nil {
		slots, e.answer = f.Slots(v, q, truth)
	}
	for _, m := range v.Mentions(q.Text) {
		e.wording = strings.Replace(e.wording, m.Words, "_", 1)
	}
	for _, slot := range slots {
		e.categories = append(e.categories, slot.Category)
		e.outcomes = append(e.outcomes, outcome{fmt.Sprint(slot.Outcome), slot.Outcome})
	}
	return e
}

// grade scores a guess, which may have been made for another query and have other slots. One that it lacks is nil.
func (e *example) grade(guess []any) float64 {
	fitted := make([]any, len(e.outcomes))
	copy(fitted, guess)
	return e.truth.Grade(e.answer(fitted), task.Rules{})["correct"]
}
