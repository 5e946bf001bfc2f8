package runner

import (
	"cmp"
	"context"
	"fmt"
	"sync"
	"time"

	"rrbench/internal/memory/harness"
	"rrbench/internal/model"
	"rrbench/internal/model/guard"
	"rrbench/internal/run/store"
)

// call gives the stored answer to a request, or else asks the server and stores what comes.
// Equal requests that are in flight together are one call.
func (e *engine) call(ctx context.Context, s *server, memory string, req model.Request) (store.Key, model.Reply, error) {
	key := store.KeyOf(s.identity, req)
	reply, err, _ := e.flights.Do(key, func() (any, error) {
		reply, stored, err := e.ledger.Answer(key)
		if stored || err != nil {
			return reply, err
		}
		return e.fresh(ctx, s, store.Call{Key: key, At: time.Now(), Memory: memory, Model: s.identity, Request: req})
	})
	return key, reply.(model.Reply), err
}

// fresh takes a writer's reply from the reused run if it is there, and otherwise pays for one.
func (e *engine) fresh(ctx context.Context, s *server, c store.Call) (_ model.Reply, err error) {
	if from := e.run.reused; from != nil && c.Memory != "" {
		if c.Reply, c.Reused, err = from.Answer(c.Key); err != nil {
			return model.Reply{}, err
		}
	}
	switch {
	case c.Reused:
		e.reused.Add(1)
		return c.Reply, e.put(c)
	case s.absent:
		return model.Reply{}, fmt.Errorf("%s has no such memory; to write it, add --writer-model %s", e.run.config.Reuse, s.name)
	}
	c.Reply, err = e.pay(ctx, e.models[s], c)
	if err != nil {
		return c.Reply, err
	}
	return c.Reply, e.checkRefusals(s, c)
}

// pay stores every attempt that the model worked on, and the last one if the request has failed.
func (e *engine) pay(ctx context.Context, m *guard.Model, c store.Call) (model.Reply, error) {
	defer e.weigh(0) // the server's limit may have risen
	var unstored *guard.Attempt
	reply, err := m.CallAndRecord(ctx, c.Request, guard.Recorder{
		Begin: func(guard.Attempt) error { return context.Cause(e.stopped) },
		End: func(a guard.Attempt) error {
			if !a.Billable() {
				unstored = &a
				return nil
			}
			unstored = nil
			return e.putAttempt(c, a)
		},
	})
	switch {
	case model.IsFatal(err):
		e.stop(err)
	case unstored != nil && ctx.Err() == nil:
		err = cmp.Or(e.putAttempt(c, *unstored), err)
	}
	return reply, err
}

func (e *engine) putAttempt(c store.Call, a guard.Attempt) error {
	e.calls.Add(1)
	c.At, c.Reply, c.Presumed = a.Start, a.Reply, a.Presumed
	if a.Err != nil {
		c.Error = a.Err.Error()
	} else if a.Reply.Cost == nil {
		e.unpriced.Store(true)
	}
	return e.put(c)
}

func (e *engine) put(c store.Call) error {
	err := e.ledger.PutCall(c)
	if err != nil {
		e.stop(err)
	}
	return err
}

// reader is the model of one cell.
type reader struct {
	engine *engine
	server *server
	repeat int

	mu   sync.Mutex
	keys []store.Key
}

func (r *reader) Call(ctx context.Context, req model.Request) (model.Reply, error) {
	req.Draw = req.Draw*maxRepeats + r.repeat
	key, reply, err := r.engine.call(withPriority(ctx, 0, req), r.server, "", req)
	r.mu.Lock()
	defer r.mu.Unlock()
	r.keys = append(r.keys, key)
	return reply, err
}

// writer is the model of one memory.
type writer struct {
	engine *engine
	job    *job

	mu   sync.Mutex
	keys map[span][]store.Key
}

type span struct {
	end int
	cut bool
}

// memory starts the job's memory, or gives nil if it has none.
func (e *engine) memory(j *job) (*harness.Memory, error) {
	if j.method == nil {
		return nil, nil
	}
	w := &writer{engine: e, job: j, keys: map[span][]store.Key{}}
	return j.method.Memory(j.journal, w, harness.Hooks{PictureSource: e.run.data, Limits: j.writer.endpoint.Limits(), Written: w.written, Forget: w.forget})
}

// Call puts first the writer with the most calls still to make, and every writer before readers.
func (w *writer) Call(ctx context.Context, req model.Request) (model.Reply, error) {
	window := harness.StretchOf(ctx)
	ctx = withPriority(ctx, max(1, w.job.chain-window.Index), req)
	key, reply, err := w.engine.call(ctx, w.job.writer, w.job.memory, req)
	w.mu.Lock()
	defer w.mu.Unlock()
	at := span{window.End, window.Cut}
	w.keys[at] = append(w.keys[at], key)
	return reply, err
}

func (w *writer) keysOf(s harness.Stretch) []store.Key {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.keys[span{s.End, s.Cut}]
}

func (w *writer) forget(s harness.Stretch) error { return w.engine.ledger.Forget(w.keysOf(s)...) }

func (w *writer) written(_ context.Context, s harness.Snapshot) error {
	return w.engine.ledger.PutWindow(w.job.memory,
		store.Window{Start: s.Start, End: s.End, Cut: s.Cut, Unread: s.Unread, Calls: w.keysOf(s.Stretch), State: s.State, Text: s.Text, Chapter: s.Chapter})
}
