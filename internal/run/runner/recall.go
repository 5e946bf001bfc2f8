package runner

import (
	"context"
	"slices"

	"rrbench/internal/data/dataset"
	"rrbench/internal/data/task"
)

// RecallName is the name of the track Recall in a run's manifest.
const RecallName = "run"

// Recall is the main track: a reader answers each query in its own words from a memory.
type Recall struct {
	// Families are those that it asks. A dataset may hold others, for other tracks.
	Families task.Families
}

// About implements Track.
func (Recall) About() About { return About{Name: RecallName} }

// Queries implements Track.
func (t Recall) Queries(_ *dataset.Dataset, all []*task.Query) ([]*task.Query, error) {
	names := t.Families.Names()
	return slices.DeleteFunc(slices.Clone(all), func(q *task.Query) bool { return !slices.Contains(names, q.Family) }), nil
}

// Do implements Track.
func (Recall) Do(ctx context.Context, c *Cell) (Result, error) {
	question := c.Query.Question()
	form := task.FormOf(c.Family, c.Data.Manifest.LivedIn)
	var answer task.Answer
	text, err := c.Memory.Answer(ctx, question, c.Harness.Prompts.Text(form.Prompt), form.Schema, func(text string) (complaint error) {
		answer, complaint = task.Read(c.Family, c.Data.Vocab, question, text)
		return complaint
	})
	return Result{Reply: text, Unparsed: answer == nil}, err
}
