package runner

import (
	"context"
	"errors"

	"rrbench/internal/core/journal"
	"rrbench/internal/data/dataset"
	"rrbench/internal/data/task"
	"rrbench/internal/memory/harness"
	"rrbench/internal/model"
	"rrbench/internal/run/store"
)

// Track is one kind of work on a query. The runner does the rest: selection, memories,
// scheduling, storage, budgets and resuming. Its rows are scored by a results.Grader.
type Track interface {
	About() About
	// Queries gives the queries that it can work on, out of the dataset's or made up by itself.
	// The run keeps a copy of them, and --family, --limit and the like choose among them.
	Queries(d *dataset.Dataset, all []*task.Query) ([]*task.Query, error)
	// Do works on one cell, and is called concurrently. It must depend on nothing but the cell and
	// the models' replies, as a resumed run replays it. An error, which should wrap the model's,
	// leaves the row unscored and to be tried again; the result's trace is kept even so.
	Do(ctx context.Context, c *Cell) (Result, error)
}

// About describes a track.
type About struct {
	// Name is stored with the run, and picks its grader.
	Name string
	// Settings marshals to a JSON object. A run does not resume if one of them has changed.
	Settings any
	// Prompts names its own prompts, which are pinned likewise.
	Prompts []string
	// Methods, if set, stand in for the memory methods: the track keeps its own memory.
	Methods []string
	// Admits, if set, picks the cells that are planned.
	Admits func(store.Cell) bool
}

// Cell is what a track gets for one row.
type Cell struct {
	ID    store.Cell
	Query *task.Query
	// Family is nil for a query that the track made up in a family of its own.
	Family  task.Family
	Data    *dataset.Dataset
	Journal *journal.Journal
	Harness *harness.Harness
	// Memory is written when first asked, and is nil if the track names its own methods.
	Memory *harness.Reading
	// Reader stores every call, links it to the row, and draws afresh for each repeat.
	// Equal requests get the same reply unless their Draw differs.
	Reader model.Model
}

// Result is what a row keeps.
type Result struct {
	// Reply is what the grader gets: the model's raw text, or a short record of how the cell ended.
	Reply string
	// Unparsed says that the reply could not be read, even when asked again.
	Unparsed bool
	// Trace is the track's own record, read back only on demand.
	Trace []byte
}

// Ask is Harness.AskReader with the cell's reader.
func (c *Cell) Ask(ctx context.Context, req model.Request, check func(text string) error) (string, error) {
	return c.Harness.AskReader(ctx, c.Reader, req, check)
}

func statusOf(result Result, err error) task.Status {
	if unanswered, ok := errors.AsType[*harness.Unanswered](err); ok {
		return task.Status(unanswered.Outcome)
	}
	switch {
	case err != nil:
		return task.Failed
	case result.Unparsed:
		return task.Unparsed
	}
	return task.OK
}
