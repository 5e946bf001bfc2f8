// Package nextstep is the family "subtask": the command that a step-wise model gives when it is
// asked to recall, graded on its verb, object and fixture.
package nextstep

import (
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"rrbench/internal/core/journal"
	"rrbench/internal/core/prompt"
	"rrbench/internal/core/reply"
	"rrbench/internal/core/vocab"
	"rrbench/internal/data/task"
	"rrbench/internal/model"
	"rrbench/internal/sys/textfile"
)

// Family is Subtask.
type Family struct{}

//go:embed step.txt
var promptFile string

var (
	stepPrompt = prompt.Define("subtask", promptFile)
	stepSchema = model.SchemaFor[Answer]("subtask")
)

func (Family) Name() string          { return "subtask" }
func (Family) Title() string         { return "Subtask" }
func (Family) Prompt() string        { return stepPrompt }
func (Family) Schema() *model.Schema { return stepSchema }

// Truth is the right command. An empty fixture is not graded.
type Truth struct {
	Verb    string `json:"verb"`
	Object  string `json:"object"`
	Fixture string `json:"fixture"`
	// Aliases are other names that can only mean that fixture.
	Aliases []string `json:"aliases,omitempty"`

	vocab *vocab.Vocabulary
}

// Answer is what the model says at any step.
type Answer struct {
	Subtask   string `json:"current_subtask"`
	Keyframes []int  `json:"keyframe_positions"`
}

func (Family) ReadTruth(v *vocab.Vocabulary, q *task.Query) (task.Truth, error) {
	t := Truth{vocab: v}
	if err := textfile.Unmarshal(q.Truth, &t); err != nil {
		return nil, err
	}
	if vocab.Fold(t.Verb) == "" || vocab.Fold(t.Object) == "" {
		return nil, errors.New(`it needs a "verb" and an "object"`)
	}
	return t, nil
}

func (Family) ReadAnswer(_ *vocab.Vocabulary, _ journal.Question, object json.RawMessage) (task.Answer, error) {
	var said struct {
		Subtask   *string         `json:"current_subtask"`
		Keyframes json.RawMessage `json:"keyframe_positions"`
	}
	if err := textfile.Unmarshal(object, &said); err != nil {
		return nil, err
	}
	if said.Subtask == nil {
		return nil, errors.New(`the object has no "current_subtask"`)
	}
	// A position that is no number is dropped, like one out of range: it does not spoil the command.
	var positions []json.RawMessage
	if json.Unmarshal(said.Keyframes, &positions) != nil {
		positions = []json.RawMessage{said.Keyframes}
	}
	answer := Answer{Subtask: *said.Subtask, Keyframes: []int{}}
	for _, raw := range positions {
		var position reply.Int
		if json.Unmarshal(raw, &position) == nil && position > 0 {
			answer.Keyframes = append(answer.Keyframes, int(position))
		}
	}
	return answer, nil
}

func (a Answer) Claims() []task.Claim { return nil }
func (a Answer) Abstained() bool      { return strings.TrimSpace(a.Subtask) == "" }
func (a Answer) String() string       { return strings.TrimSpace(a.Subtask) }

func (t Truth) Answer() task.Answer {
	verb, preposition := t.Verb, "on"
	switch Verb(t.Verb) {
	case Pick:
		verb, preposition = "pick up", "from"
	case Navigate:
		verb = "navigate to"
	}
	if t.Fixture == "" {
		return Answer{Subtask: fmt.Sprintf("%s the %s", verb, t.Object)}
	}
	return Answer{Subtask: fmt.Sprintf("%s the %s %s the %s", verb, t.Object, preposition, t.Fixture)}
}

// Grade takes the first verb, object and fixture that the command names, so listing several wins nothing.
func (t Truth) Grade(a task.Answer, r task.Rules) task.Scores {
	command := a.(Answer).Subtask
	object, fixture := nouns(t.vocab, command)
	fixtures := []string{t.Fixture}
	if !r.StrictNames {
		fixtures = append(fixtures, t.Aliases...)
	}
	verbOK := Verb(command) == Verb(t.Verb)
	if Verb(t.Verb) == "" {
		verbOK = strings.HasPrefix(spaced(command), spaced(t.Verb))
	}
	scores := task.Scores{"verb_ok": task.Point(verbOK), "object_ok": task.Point(t.names(command, object, t.Object))}
	scores["correct"] = scores["verb_ok"] * scores["object_ok"]
	if t.Fixture != "" {
		scores["fixture_ok"] = task.Point(slices.ContainsFunc(fixtures, func(truth string) bool { return t.names(command, fixture, truth) }))
		scores["correct"] *= scores["fixture_ok"]
	}
	return scores
}

// names tells whether the term said is the true one. A true name outside the vocabulary has no
// synonyms, and must stand in the command as it is.
func (t Truth) names(command, said, truth string) bool {
	for _, kind := range []vocab.Kind{vocab.Object, vocab.Surface} {
		if term, known := t.vocab.Lookup(kind, truth); known {
			return term.Name == said
		}
	}
	return strings.Contains(spaced(command), spaced(truth))
}
