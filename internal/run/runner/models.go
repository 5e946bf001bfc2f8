package runner

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"time"

	"rrbench/internal/data/task"
	"rrbench/internal/model"
	"rrbench/internal/model/guard"
)

// openModels makes no call, and fails on a missing key or price.
func (e *engine) openModels() error {
	for _, s := range e.run.servers {
		if s.absent {
			continue
		}
		m, err := e.run.open(s)
		if err != nil {
			return err
		}
		options := guard.Options{Concurrency: e.run.config.Concurrency, Budget: e.budget}
		if s.endpoint.Simulated() {
			options.Concurrency = cmp.Or(options.Concurrency, runtime.GOMAXPROCS(0))
		}
		if e.models[s], err = guard.Stack(patient(m), s.endpoint, options); err != nil {
			if !slices.ContainsFunc(e.run.setups, func(grid *setup) bool { return grid.reader == s }) {
				err = fmt.Errorf("%w; for --writer-model, write writer_profile in place of profile", err)
			}
			return err
		}
	}
	return nil
}

func (r *Run) open(s *server) (model.Model, error) {
	if !s.endpoint.Simulated() {
		return r.program.Open(s.endpoint, r.data)
	}
	m, err := r.program.Observer(s.endpoint.Name, r.data.Vocab, r.data.Sight, task.NewLookup(r.queries))
	if err != nil {
		return nil, Mistake{err}
	}
	return m, nil
}

// grace is how long an interrupted run waits for calls that are already being paid for.
const grace = 15 * time.Second

// patient lets calls that are under way outlive an interrupt.
func patient(m model.Model) model.Model {
	return model.Func(func(ctx context.Context, req model.Request) (model.Reply, error) {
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
