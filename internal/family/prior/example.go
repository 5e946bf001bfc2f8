package prior

import (
	"fmt"
	"slices"
	"strings"

	"rrbench/internal/core/vocab"
	"rrbench/internal/data/task"
	"rrbench/internal/family/locate"
	"rrbench/internal/family/resume"
)

// example is a query taken apart into slots, one for each category that it names.
// A Resume query has one slot, whose category is the kind and count of its newest counted task.
type example struct {
	query *task.Query
	truth task.Truth
	// wording is the query's text without its objects, furniture and rooms.
	wording    string
	categories []string
	outcomes   []outcome
	// tasks are Resume's counted commands, newest first.
	tasks []string
}

// outcome is the answer for one slot, in a form that can be tried on another query.
type outcome struct {
	key    string
	places []task.Place
	// left holds the units that remain of each counted task, newest first.
	left []int
}

// guessable tells whether grade can put a guess in the form that a truth takes.
func guessable(truth task.Truth) bool {
	switch truth.Answer().(type) {
	case task.Selections, locate.RestoreAnswer, resume.Answer:
		return true
	}
	return false
}

func newExample(v *vocab.Vocabulary, q *task.Query, truth task.Truth) *example {
	e := &example{query: q, truth: truth, wording: strings.ToLower(q.Text)}
	for _, m := range v.Mentions(q.Text) {
		e.wording = strings.Replace(e.wording, m.Words, "_", 1)
	}
	if t, ok := truth.(resume.Truth); ok {
		e.readTasks(v, t)
	} else {
		e.readPlaces(v)
	}
	return e
}

func (e *example) readPlaces(v *vocab.Vocabulary) {
	claims := e.truth.Answer().Claims()
	e.categories = v.Mentioned(vocab.Object, e.query.Text)
	for _, c := range claims {
		if !slices.Contains(e.categories, c.Category) {
			e.categories = append(e.categories, c.Category)
		}
	}
	for _, category := range e.categories {
		var places []task.Place
		for _, c := range claims {
			if c.Category == category {
				places = append(places, c.Place)
			}
		}
		e.outcomes = append(e.outcomes, outcome{key: fmt.Sprint(places), places: places})
	}
}

func (e *example) readTasks(v *vocab.Vocabulary, t resume.Truth) {
	var newest string
	var left []int
	for _, said := range e.query.Commands {
		if c, ok := resume.ReadCommand(v, said.Text); ok {
			remaining := 0
			if i := slices.IndexFunc(t.Pending, func(p resume.Pending) bool { return p.Utterance == said.Text }); i >= 0 {
				remaining = t.Pending[i].Remaining
			}
			newest, e.tasks, left = fmt.Sprint(c.Kind, c.Count), slices.Insert(e.tasks, 0, said.Text), slices.Insert(left, 0, remaining)
		}
	}
	for len(left) > 0 && left[len(left)-1] == 0 {
		left = left[:len(left)-1]
	}
	e.categories, e.outcomes = []string{newest}, []outcome{{key: fmt.Sprint(left), left: left}}
}

// grade scores a guess, which may have been made for another query and have other slots.
func (e *example) grade(guess []outcome) float64 {
	var find task.Selections
	var restore locate.RestoreAnswer
	var unfinished resume.Answer
	for slot, category := range e.categories[:min(len(guess), len(e.categories))] {
		places := guess[slot].places
		for _, p := range places {
			find.Selections = append(find.Selections, task.Selection{Category: category, Room: p.Room, Surface: p.Surface})
		}
		for ; len(places) >= 2; places = places[2:] {
			restore.Selections = append(restore.Selections, locate.Return{Category: category, Now: where(places[0]), Original: where(places[1])})
		}
		for i, left := range guess[slot].left {
			if left > 0 && i < len(e.tasks) {
				unfinished.Unfinished = append(unfinished.Unfinished, resume.Unfinished{Task: e.tasks[i], Remaining: left})
			}
		}
	}
	var answer task.Answer = find
	switch e.truth.(type) {
	case locate.RestoreTruth:
		answer = restore
	case resume.Truth:
		answer = unfinished
	}
	return e.truth.Grade(answer, task.Rules{})["correct"]
}

func where(p task.Place) locate.Where { return locate.Where{Room: p.Room, Surface: p.Surface} }
