package runner

import (
	"context"
	"errors"
	"fmt"

	"rrbench/internal/run/store"
)

// ErrUnfinished is wrapped when a run ended with rows that have no score. Its results can be read.
var ErrUnfinished = errors.New("unfinished")

// Execute does every planned cell that has no scored row yet. It tells progress, from any
// goroutine, how many rows have been dealt with. Call it once.
func (r *Run) Execute(ctx context.Context, progress func(done, total int)) (err error) {
	if r.config.Out == "" {
		return Mistake{errors.New("--out is required: give a new folder for the run, or that of one to resume")}
	}
	// A missing key or price is found before the folder is made.
	e := newEngine(r, progress)
	if err := e.openModels(); err != nil {
		return err
	}
	w, err := store.Create(r.config.Out)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, w.Close()) }()
	if err := w.Plan(r.manifest, r.queries, r.cellIDs()); err != nil {
		return err
	}
	if err := e.recallBills(w.Store); err != nil {
		return err
	}
	e.ledger = w
	done, err := w.Scored()
	if err != nil {
		return err
	}
	e.work(ctx, done)
	return e.verdict(ctx)
}

// verdict tells why the run is not finished, if it is not.
func (e *engine) verdict(ctx context.Context) error {
	s, stopped := e.status(), context.Cause(e.stopped)
	left := fmt.Errorf("%d of %d rows are %w", s.Rows-s.Done, s.Rows, ErrUnfinished)
	switch {
	case errors.Is(stopped, store.ErrWrite):
		return stopped
	case s.Done == s.Rows:
		return nil
	case stopped != nil:
		return fmt.Errorf("%w (%w)", stopped, left)
	case ctx.Err() != nil:
		return fmt.Errorf("interrupted, and %w; run the same command again to go on", left)
	}
	way := "run the same command again to retry them"
	if e.truncated.Load() {
		way = "run again with a higher profile.max_output (writer_profile for --writer-model), which repeats only what was cut off or failed"
	}
	return fmt.Errorf("%w, such as %s; %s", left, *e.firstFailure.Load(), way)
}

// Status is how far a run has come.
type Status struct {
	// Rows counts the planned cells, Done those that are scored, and Failed those tried in vain just now.
	Rows, Done, Failed int
	// Calls were made just now, and Reused were taken from another run.
	Calls, Reused int
	// Spent is the run's total in US dollars. With Unpriced, some calls are left out of it.
	Spent    float64
	Unpriced bool
	// Concurrency is how many calls may be in flight.
	Concurrency int
}

// Status may be called at any time, from any goroutine. It is zero until work begins.
func (r *Run) Status() Status {
	if e := r.engine.Load(); e != nil {
		return e.status()
	}
	return Status{}
}

func (e *engine) status() Status {
	return Status{Rows: e.rows, Done: int(e.done.Load()), Failed: int(e.failed.Load()), Calls: int(e.calls.Load()),
		Reused: int(e.reused.Load()), Spent: e.budget.Spent(), Unpriced: e.unpriced.Load(), Concurrency: e.concurrency()}
}
