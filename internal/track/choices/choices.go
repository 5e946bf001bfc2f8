// Package choices is the track of closed answers: for a Finding or Restore query about one thing,
// the reader picks a task type, an object, a room and a surface from numbered lists.
package choices

import (
	"context"
	_ "embed"
	"encoding/json"
	"slices"

	"rrbench/internal/core/prompt"
	"rrbench/internal/data/dataset"
	"rrbench/internal/data/task"
	"rrbench/internal/model"
	"rrbench/internal/run/runner"
)

// Name is that of the track in a run's manifest, and of its schema.
const Name = "choices"

//go:embed choices.txt
var promptFile string

var (
	choicesPrompt = prompt.Define(Name, promptFile)
	schema        = model.SchemaFor[answer[string, bool]](Name)
)

// answer has plain types in the schema, and lenient ones when read.
type answer[Text, Bool any] struct {
	Explanation Text `json:"explanation"`
	Type        Text `json:"task_type"`
	Object      Text `json:"object_id"`
	Room        Text `json:"room_id"`
	Surface     Text `json:"surface_id"`
	Abstain     Bool `json:"abstain"`
}

// record is a row's reply. Ids mean nothing without their lists.
type record struct {
	Reply string `json:"reply"`
	Lists lists  `json:"lists"`
}

// Track implements runner.Track.
type Track struct{}

// About implements runner.Track.
func (Track) About() runner.About { return runner.About{Name: Name, Prompts: []string{choicesPrompt}} }

// Queries implements runner.Track.
func (Track) Queries(d *dataset.Dataset, all []*task.Query) ([]*task.Query, error) {
	if err := d.RefuseLivedIn("--answer choices", "its lists cannot say that a thing is gone, or which of two bedrooms is meant"); err != nil {
		return nil, err
	}
	return slices.DeleteFunc(slices.Clone(all), func(q *task.Query) bool { return rightPicks(d.Vocab, q) == nil }), nil
}

// Do implements runner.Track.
func (Track) Do(ctx context.Context, c *runner.Cell) (runner.Result, error) {
	offered, err := offer(c.Data, c.Query)
	if err != nil {
		return runner.Result{}, err
	}
	req, err := c.Memory.Request(ctx, c.Query.Question(), c.Harness.Prompts.Text(choicesPrompt), schema)
	if err != nil {
		return runner.Result{}, err
	}
	req.Parts = append(req.Parts, model.Part{Kind: model.Query, Text: offered.String()})
	var said *picks
	text, err := c.Ask(ctx, req, func(text string) (complaint error) {
		said, complaint = offered.read(text)
		return complaint
	})
	reply, _ := json.Marshal(record{text, offered}) // plain data
	return runner.Result{Reply: string(reply), Unparsed: said == nil}, err
}
