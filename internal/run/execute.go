package run

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"time"

	"rrbench/internal/model"
	"rrbench/internal/model/guard"
	"rrbench/internal/store"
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
	models, err := r.openModels(e)
	if err != nil {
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
	before, err := w.Progress()
	if err != nil {
		return err
	}
	e.ledger, e.windows, e.budget = w, w, guard.NewBudget(float64(r.config.MaxCost), before.Spent)
	for s, m := range models {
		if e.models[s], err = r.guarded(s, m, e.budget); err != nil {
			return err
		}
	}
	rows, err := w.Rows()
	if err != nil {
		return err
	}
	e.work(ctx, rows)
	return e.verdict(ctx)
}

func (r *Run) openModels(e *engine) (map[*server]model.Model, error) {
	models := map[*server]model.Model{}
	for _, s := range r.servers {
		if s.absent {
			continue
		}
		m, err := r.open(s)
		if err != nil {
			return nil, err
		}
		if _, err := r.guarded(s, m, guard.NewBudget(float64(r.config.MaxCost), 0)); err != nil {
			return nil, err
		}
		e.unsaved[s] = make(chan struct{}, cmp.Or(r.config.Concurrency, guard.MaxConcurrency))
		models[s] = e.patient(m, e.unsaved[s])
	}
	return models, nil
}

func (r *Run) open(s *server) (model.Model, error) {
	if !s.endpoint.Simulated() {
		return r.program.Open(s.endpoint, r.data)
	}
	m, err := r.program.Observer(s.endpoint.Name, r.data.Vocab, r.data.Sight)
	if err != nil {
		return nil, Mistake{err}
	}
	return m, nil
}

func (r *Run) guarded(s *server, m model.Model, budget *guard.Budget) (*guard.Model, error) {
	concurrency := r.config.Concurrency
	if s.endpoint.Simulated() {
		concurrency = cmp.Or(concurrency, runtime.GOMAXPROCS(0))
	}
	return guard.Stack(m, s.endpoint, guard.Options{Concurrency: concurrency, Budget: budget})
}

// grace is how long an interrupted run waits for calls that are already being paid for.
const grace = 15 * time.Second

// patient starts no attempt once the run has stopped, and lets those under way outlive an interrupt.
// A reply keeps its place in unsaved until it is stored, so a kill loses no more calls than may be in flight.
func (e *engine) patient(m model.Model, unsaved chan struct{}) model.Model {
	return model.Func(func(ctx context.Context, req model.Request) (_ model.Reply, err error) {
		unsaved <- struct{}{}
		defer func() {
			if err != nil {
				<-unsaved
			}
		}()
		if err := cmp.Or(ctx.Err(), context.Cause(e.stopped)); err != nil {
			return model.Reply{}, err
		}
		detached, cancel := context.WithCancel(context.WithoutCancel(ctx))
		defer cancel()
		defer context.AfterFunc(ctx, func() {
			if errors.Is(ctx.Err(), context.Canceled) {
				time.AfterFunc(grace, cancel)
			} else {
				cancel()
			}
		})()
		return m.Call(detached, req)
	})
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
	return fmt.Errorf("%w, such as %s; run the same command again to retry them", left, *e.firstFailure.Load())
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
