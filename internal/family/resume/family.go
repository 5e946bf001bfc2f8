// Package resume is the family that asks what was left unfinished, and how much of it.
package resume

import (
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"

	"rrbench/internal/core/journal"
	"rrbench/internal/core/prompt"
	"rrbench/internal/core/reply"
	"rrbench/internal/core/vocab"
	"rrbench/internal/data/task"
	"rrbench/internal/model"
	"rrbench/internal/sys/textfile"
)

// Family is Resume.
type Family struct{}

//go:embed resume.txt
var readerFile string

var (
	readerPrompt = prompt.Define("resume", readerFile)
	readerSchema = model.SchemaFor[Answer]("resume")
)

func (Family) Name() string          { return "resume" }
func (Family) Title() string         { return "Resume" }
func (Family) Prompt() string        { return readerPrompt }
func (Family) Schema() *model.Schema { return readerSchema }

// BriefsReader implements task.Briefer.
func (Family) BriefsReader() {}

// Truth lists the tasks that are pending at the cut, and the commands that are finished.
type Truth struct {
	Pending  []Pending `json:"pending"`
	Finished []string  `json:"finished_texts"`
}

// Pending is a command and the number of its units that remain.
type Pending struct {
	Utterance string `json:"utterance"`
	Remaining int    `json:"r"`
}

// Answer is what a reader says to Resume.
type Answer struct {
	Explanation string       `json:"explanation"`
	Unfinished  []Unfinished `json:"unfinished"`
	Abstain     bool         `json:"abstain"`
}

// Unfinished names a command and how many of its units remain.
type Unfinished struct {
	Task      string `json:"task"`
	Remaining int    `json:"remaining"`
}

func (Family) ReadTruth(_ *vocab.Vocabulary, q *task.Query) (task.Truth, error) {
	var t Truth
	if err := textfile.Unmarshal(q.Truth, &t); err != nil {
		return nil, err
	}
	if t.Pending == nil {
		return nil, errors.New(`there is no "pending" list`)
	}
	for _, p := range t.Pending {
		if Key(p.Utterance) == "" || p.Remaining < 1 {
			return nil, errors.New(`a pending task needs an "utterance", and an "r" of 1 or more`)
		}
	}
	return t, task.CheckLength(len(t.Pending) + len(t.Finished))
}

func (Family) ReadAnswer(_ *vocab.Vocabulary, q journal.Question, object json.RawMessage) (task.Answer, error) {
	list, err := task.ReadList[struct {
		Task      reply.Text `json:"task"`
		Remaining reply.Int  `json:"remaining"`
	}](object, "unfinished")
	if err != nil {
		return nil, err
	}
	answer := Answer{Explanation: list.Explanation, Unfinished: []Unfinished{}, Abstain: list.Abstain}
	for _, item := range list.Items {
		answer.Unfinished = append(answer.Unfinished, Unfinished{commandNamed(string(item.Task), q.Commands), int(item.Remaining)})
	}
	return answer, nil
}

func (t Truth) Answer() task.Answer {
	answer := Answer{Unfinished: []Unfinished{}}
	for _, p := range t.Pending {
		answer.Unfinished = append(answer.Unfinished, Unfinished{p.Utterance, p.Remaining})
	}
	return answer
}

func (a Answer) Abstained() bool      { return a.Abstain }
func (a Answer) Claims() []task.Claim { return nil }

func (a Answer) String() string {
	return task.Describe(a.Unfinished, func(u Unfinished) string { return fmt.Sprintf("%q: %d left", u.Task, u.Remaining) })
}
