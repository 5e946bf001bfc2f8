package task_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"rrbench/internal/core/journal"
	"rrbench/internal/core/vocab"
	"rrbench/internal/data/task"
	"rrbench/internal/model"
	"rrbench/internal/sys/expect"
)

// where is a family that asks for the place of one thing.
type where struct{ task.Family }

var families = task.Families{where{}}

func (where) Name() string          { return "where" }
func (where) Title() string         { return "Whereabouts" }
func (where) Schema() *model.Schema { return model.SchemaFor[task.Selections]("where") }

func (where) ReadTruth(v *vocab.Vocabulary, q *task.Query) (task.Truth, error) {
	var truth oneThing
	if err := json.Unmarshal(q.Truth, &truth.target); err != nil {
		return nil, err
	}
	err := truth.target.Standardise(v)
	return truth, err
}

func (where) ReadAnswer(v *vocab.Vocabulary, _ journal.Question, object json.RawMessage) (task.Answer, error) {
	return task.ReadSelections(v, task.Now, object)
}

type oneThing struct {
	task.Truth
	target task.Target
}

func (o oneThing) Hides() bool { return o.target.Hidden }

func (o oneThing) Answer() task.Answer {
	return task.Selections{Selections: []task.Selection{o.target.Selection()}}
}

func (o oneThing) Grade(a task.Answer, r task.Rules) task.Scores {
	match := func(test task.Test) task.Matching {
		return task.Match([]task.Target{o.target}, a.(task.Selections).Selections, task.Fits(test, false, r))
	}
	return task.SetScores(match(task.Place.Accepts), match(task.Place.AcceptsRoom))
}

const mugOnTable = `{"category": "mug", "room": "kitchen", "surface": "table"}`

func fileOf(t *testing.T, lines ...string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "lines.jsonl")
	expect.NoError(t, os.WriteFile(path, []byte(strings.Join(lines, "\n")), 0o644))
	return path
}
