package runner

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"sync"

	"rrbench/internal/core/fact"
	"rrbench/internal/data/recording"
	"rrbench/internal/data/task"
	"rrbench/internal/model"
	"rrbench/internal/model/endpoint"
	"rrbench/internal/model/guard"
	"rrbench/internal/run/store"
)

// Forecast is what one method would use under one setup. Tokens and cost are estimates.
type Forecast struct {
	Setup  store.Setup
	Method store.Method
	Rows   int
	// Chain is the most writer calls that must follow one another.
	Chain int
	// Writer and Reader are what it would use alone.
	Writer, Reader store.Usage
	// Added leaves out the calls that an earlier forecast has too, so these add up to the run.
	Added struct{ Writer, Reader store.Usage }
	// Calls are kept when single queries were asked for, each memory's before its readers'.
	Calls []store.Call
}

// DryRun counts what Execute would still have to do, with no call and no write. The ideal
// observer stands in for every model, so that memories have a likely size.
func (r *Run) DryRun(ctx context.Context, progress func(done, total int)) ([]Forecast, error) {
	t := &tally{keep: len(r.config.Queries) > 0, endpoints: map[string]endpoint.Endpoint{}, calls: map[store.Key]*tallied{}, written: map[string][]store.Key{}}
	done, err := t.resume(r)
	if t.earlier != nil {
		defer t.earlier.Close()
	}
	if err != nil {
		return nil, err
	}
	for _, s := range r.servers {
		if !s.absent && s.endpoint.Simulated() {
			if _, err := r.open(s); err != nil {
				return nil, err
			}
		}
	}
	standIn, err := r.standIn()
	if err != nil {
		return nil, err
	}
	e := newEngine(r, progress)
	e.ledger = t
	for _, s := range r.servers {
		e.models[s], t.endpoints[s.identity] = standIn, s.endpoint
	}
	e.work(ctx, done)
	if err := cmp.Or(ctx.Err(), context.Cause(e.stopped)); err != nil {
		return nil, err
	}
	if failure := e.firstFailure.Load(); failure != nil {
		r.Notes = append(r.Notes, fmt.Sprintf("%d rows would fail, such as %s", e.failed.Load(), *failure))
	}
	return t.forecasts(r), nil
}

func (r *Run) standIn() (*guard.Model, error) {
	observer, err := r.program.Observer("ideal", r.data.Vocab, func(p model.Picture) (fact.Sight, error) {
		sight, err := r.data.Sight(p)
		if errors.Is(err, recording.ErrMissing) {
			return fact.Sight{}, nil
		}
		return sight, err
	}, task.NewLookup(r.queries))
	if err != nil {
		return nil, err
	}
	e, err := endpoint.Resolve("sim/ideal", "", endpoint.Profile{})
	if err != nil {
		return nil, err
	}
	return guard.Stack(observer, e, guard.Options{Concurrency: runtime.GOMAXPROCS(0)})
}

// tally is the ledger of a dry run.
type tally struct {
	earlier   *store.Store // the run that would be resumed
	keep      bool
	endpoints map[string]endpoint.Endpoint

	mu    sync.Mutex
	calls map[store.Key]*tallied
	// written lists each memory's calls.
	written map[string][]store.Key
	rows    []store.Row
}

type tallied struct {
	call     store.Call
	estimate endpoint.Estimate
	counted  bool
}

// resume gives the cells that are already scored, and fails as Execute would if they do not fit.
func (t *tally) resume(r *Run) (_ map[store.Cell]bool, err error) {
	t.earlier, err = openEarlier(r.config.Out)
	if t.earlier == nil {
		return nil, err
	}
	if _, _, err := t.earlier.Fit(r.manifest, r.queries); err != nil {
		return nil, err
	}
	r.Notes = append(r.Notes, fmt.Sprintf("what %s already holds is not counted", r.config.Out))
	return t.earlier.Scored()
}

func (t *tally) Answer(key store.Key) (model.Reply, bool, error) {
	if t.earlier == nil {
		return model.Reply{}, false, nil
	}
	return t.earlier.Answer(key)
}

func (*tally) PutPending(store.Call) error { return nil }

func (*tally) Sync() error { return nil }

func (t *tally) PutCall(c store.Call) error {
	if c.Reused {
		return nil
	}
	estimate := t.endpoints[c.Model].Estimate(c.Request)
	if !t.keep {
		c = store.Call{Key: c.Key, Memory: c.Memory}
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	t.calls[c.Key] = &tallied{call: c, estimate: estimate}
	return nil
}

func (t *tally) Forget(...store.Key) error { return nil }

func (t *tally) PutWindow(memory string, w store.Window) error {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.written[memory] = append(t.written[memory], w.Calls...)
	return nil
}

func (t *tally) PutRow(row store.Row, _ []byte) error {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.rows = append(t.rows, store.Row{Cell: row.Cell, Memory: row.Memory, Calls: row.Calls})
	return nil
}

func (t *tally) forecasts(r *Run) []Forecast {
	chains := map[string]int{}
	for _, j := range r.jobs {
		chains[j.memory] = j.chain
	}
	slices.SortFunc(t.rows, func(a, b store.Row) int { return cmp.Or(cmp.Compare(a.Query, b.Query), a.Repeat-b.Repeat) })
	var all []Forecast
	for _, setup := range r.manifest.Setups {
		for _, method := range r.manifest.Methods {
			f, taken := Forecast{Setup: setup, Method: method}, map[store.Key]bool{}
			for _, row := range t.rows {
				if row.Setup == setup.Name && row.Method == method.Name {
					f.Rows, f.Chain = f.Rows+1, max(f.Chain, chains[row.Memory])
					f.Calls = append(f.Calls, t.take(t.written[row.Memory], taken, &f.Writer, &f.Added.Writer)...)
					f.Calls = append(f.Calls, t.take(row.Calls, taken, &f.Reader, &f.Added.Reader)...)
				}
			}
			all = append(all, f)
		}
	}
	return all
}

// take counts the calls that a forecast has not yet taken, and gives them if they are kept.
func (t *tally) take(keys []store.Key, taken map[store.Key]bool, alone, added *store.Usage) (kept []store.Call) {
	for _, key := range keys {
		c := t.calls[key]
		if c == nil || taken[key] {
			continue
		}
		guess := store.Usage{Calls: 1, Pictures: float64(c.estimate.Pictures), Input: float64(c.estimate.Input), Output: float64(c.estimate.Output), Unpriced: 1}
		if cost := c.estimate.Cost; cost != nil {
			guess.Cost, guess.Unpriced = *cost, 0
		}
		alone.Add(guess, 1)
		if !c.counted {
			added.Add(guess, 1)
		}
		taken[key], c.counted = true, true
		if t.keep {
			kept = append(kept, c.call)
		}
	}
	return kept
}
