// Package locate holds the two families that ask where things are, Finding and Restore.
// They share their recordings.
package locate

import (
	_ "embed"
	"encoding/json"
	"errors"
	"slices"

	"rrbench/internal/core/journal"
	"rrbench/internal/core/prompt"
	"rrbench/internal/core/vocab"
	"rrbench/internal/data/task"
	"rrbench/internal/model"
	"rrbench/internal/sys/textfile"
)

// Finding asks where things are now.
type Finding struct{ common }

// common is what the two families do alike.
type common struct{}

//go:embed find.txt
var findFile string

//go:embed find-household.txt
var findHouseholdFile string

var (
	findPrompt = prompt.Define("find", findFile)
	findSchema = task.SelectionsSchema("find")

	findHousehold = task.Form{Prompt: task.DefineHouseholdPrompt("find", findHouseholdFile), Schema: task.SelectionsSchemaOf[struct {
		Category string `json:"category"`
		Room     string `json:"room"`
		Surface  string `json:"surface"`
		Gone     bool   `json:"gone"`
	}]("find")}
)

func (Finding) Name() string          { return "find" }
func (Finding) Title() string         { return "Finding" }
func (Finding) Prompt() string        { return findPrompt }
func (Finding) Schema() *model.Schema { return findSchema }

// HouseholdForm implements task.Householder.
func (Finding) HouseholdForm() task.Form { return findHousehold }

// FindTruth lists the things asked about, each where it is now.
type FindTruth []task.Target

func (Finding) ReadTruth(v *vocab.Vocabulary, q *task.Query) (task.Truth, error) {
	return readItems[FindTruth](v, q.Truth)
}

func (Finding) ReadAnswer(v *vocab.Vocabulary, _ journal.Question, object json.RawMessage) (task.Answer, error) {
	return task.ReadSelections(v, task.Now, object)
}

func (t FindTruth) Answer() task.Answer {
	answer := task.Selections{Role: task.Now}
	for _, target := range t {
		answer.Selections = append(answer.Selections, target.Selection())
	}
	return answer
}

// Hides implements task.Hider.
func (t FindTruth) Hides() bool {
	return slices.ContainsFunc(t, func(target task.Target) bool { return target.Hidden })
}

func (t FindTruth) Grade(a task.Answer, r task.Rules) task.Scores {
	var categories []string
	for _, target := range t {
		categories = append(categories, target.Category)
	}
	match := func(test task.Test) task.Matching {
		return task.Match(t, a.(task.Selections).Selections, task.Fits(test, task.Mixed(categories), r))
	}
	return task.SetScores(match(task.Place.Accepts), match(task.Place.AcceptsRoom))
}

// readItems reads a truth that is a list of at least one item.
func readItems[L ~[]T, T any, P interface {
	*T
	Standardise(*vocab.Vocabulary) error
}](v *vocab.Vocabulary, raw json.RawMessage) (items L, err error) {
	if err := textfile.Unmarshal(raw, &items); err != nil {
		return nil, err
	}
	if len(items) == 0 {
		return nil, errors.New("the list is empty")
	}
	for i := range items {
		if err := P(&items[i]).Standardise(v); err != nil {
			return nil, err
		}
	}
	return items, task.CheckLength(len(items))
}
