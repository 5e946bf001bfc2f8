// Package routine is the family that asks where such things belong in this house.
package routine

import (
	_ "embed"
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"rrbench/internal/core/journal"
	"rrbench/internal/core/prompt"
	"rrbench/internal/core/vocab"
	"rrbench/internal/data/task"
	"rrbench/internal/model"
	"rrbench/internal/sys/textfile"
)

// Family is Routine.
type Family struct{}

//go:embed routine.txt
var readerFile string

var (
	readerPrompt = prompt.Define("routine", readerFile)
	readerSchema = task.SelectionsSchema("routine")
)

func (Family) Name() string          { return "routine" }
func (Family) Title() string         { return "Routine" }
func (Family) Prompt() string        { return readerPrompt }
func (Family) Schema() *model.Schema { return readerSchema }

// What a query expects: that something is stored, or that nothing is touched.
const (
	ExpectStore = "store"
	ExpectLeave = "leave"
)

// Truth lists the asked items that have a rule, each with its place, and those that have none.
type Truth struct {
	Store  []task.Target `json:"store"`
	Leave  []string      `json:"leave"`
	Expect string        `json:"expect"`
}

func (Family) ReadTruth(v *vocab.Vocabulary, q *task.Query) (task.Truth, error) {
	var t Truth
	if err := textfile.Unmarshal(q.Truth, &t); err != nil {
		return nil, err
	}
	for i := range t.Store {
		if err := t.Store[i].Standardise(v); err != nil {
			return nil, err
		}
	}
	for i, category := range t.Leave {
		t.Leave[i] = task.Category(v, category)
	}
	expect := strings.ToLower(t.Expect)
	switch {
	case len(t.Store) > 0 && (expect == "" || expect == ExpectStore):
		t.Expect = ExpectStore
	case len(t.Store) == 0 && (expect == ExpectLeave || expect == "" && len(t.Leave) > 0):
		t.Expect = ExpectLeave
	default:
		return nil, errors.New(`"expect" must be "store", with items under "store", or "leave", with none`)
	}
	return t, task.CheckLength(len(t.Store) + len(t.Leave))
}

func (Family) ReadAnswer(v *vocab.Vocabulary, _ journal.Question, object json.RawMessage) (task.Answer, error) {
	return task.ReadSelections(v, task.Store, object)
}

func (t Truth) Answer() task.Answer {
	answer := task.Selections{Selections: []task.Selection{}, Role: task.Store}
	for _, target := range t.Store {
		answer.Selections = append(answer.Selections, target.Selection())
	}
	return answer
}

func (t Truth) Grade(a task.Answer, r task.Rules) task.Scores {
	selected := a.(task.Selections).Selections
	stored := slices.DeleteFunc(slices.Clone(selected), func(s task.Selection) bool {
		return slices.ContainsFunc(t.Leave, func(category string) bool { return task.SameCategory(category, s.Category) })
	})
	categories := slices.Clone(t.Leave)
	for _, target := range t.Store {
		categories = append(categories, target.Category)
	}
	match := func(test task.Test, r task.Rules) task.Matching {
		return task.Match(t.Store, stored, task.Fits(test, task.Mixed(categories), r))
	}
	anyInstance := r
	anyInstance.AnyInstance = true

	scores := task.SetScores(match(task.Place.Accepts, r), match(task.Place.AcceptsRoom, r))
	scores["place_any"] = match(task.Place.Accepts, anyInstance).Exact()
	scores["class_ok"] = match(task.Place.AcceptsSurface, r).Exact()
	switch {
	case t.Expect == ExpectLeave:
		scores["control_ok"] = task.Point(len(selected) == 0)
		scores["correct"] = scores["control_ok"]
	case len(t.Leave) > 0:
		scores["control_ok"] = task.Point(len(stored) == len(selected))
		scores["correct"] *= scores["control_ok"]
	}
	return scores
}
