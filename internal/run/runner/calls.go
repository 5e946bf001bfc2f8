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
	result, err, _ := e.flights.Do(key, func() (any, error) {
		c := store.Call{Key: key, At: time.Now(), Memory: memory, Model: s.identity, Request: req}
		stored, err := s.replay(e.ledger, &c)
		if !stored && err == nil {
			err = e.fresh(ctx, s, &c)
		}
		return &c, err
	})
	c := result.(*store.Call)
	return c.Key, c.Reply, err
}

type answerer interface {
	Answer(store.Key) (model.Reply, bool, error)
}

// replay looks for a call's stored reply, also under the server's lower output caps if it ended by itself there.
func (s *server) replay(from answerer, c *store.Call) (found bool, err error) {
	c.Reply, found, err = from.Answer(c.Key)
	if found || err != nil {
		return found, err
	}
	for _, identity := range s.lower {
		key := store.KeyOf(identity, c.Request)
		reply, _, err := from.Answer(key)
		if reply.Outcome == model.Answered || err != nil {
			c.Key, c.Model, c.Reply = key, identity, reply
			return true, err
		}
	}
	return false, nil
}

// fresh takes a writer's reply from the reused run if it is there, and otherwise pays for one.
func (e *engine) fresh(ctx context.Context, s *server, c *store.Call) (err error) {
	if from := e.run.reused; from != nil && c.Memory != "" {
		if c.Reused, err = s.replay(from, c); err != nil {
			return err
		}
	}
	switch {
	case c.Reused:
		e.reused.Add(1)
		return e.put(*c)
	case s.absent:
		return fmt.Errorf("%s has no such memory; to write it, add --writer-model %s", e.run.config.Reuse, s.name)
	}
	c.Reply, err = e.pay(ctx, e.models[s], *c)
	if err != nil {
		return err
	}
	return e.checkRefusals(s, *c)
}

// pay stores every attempt that the model worked on, and the last one if the request has failed.
func (e *engine) pay(ctx context.Context, m *guard.Model, c store.Call) (model.Reply, error) {
	defer e.weigh(0) // the server's limit may have risen
	var unstored *guard.Attempt
	var pending bool
	reply, err := m.CallAndRecord(ctx, c.Request, guard.Recorder{
		Begin: func(a guard.Attempt) error {
			pending = a.Presumed > 0
			if err := context.Cause(e.stopped); err != nil || !pending {
				return err
			}
			return e.putPending(c, a)
		},
		End: func(a guard.Attempt) error {
			if a.Billable() {
				unstored = nil
				return e.putAttempt(c, a)
			}
			unstored = &a
			if pending {
				return e.putPending(c, a) // at no cost, which takes it back
			}
			return nil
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

// putPending counts a call before it is sent. Under a cap, that must outlast the machine too.
func (e *engine) putPending(c store.Call, a guard.Attempt) error {
	c.At, c.Presumed = a.Start, a.Presumed
	err := e.ledger.PutPending(c)
	if err == nil && c.Presumed > 0 && e.run.Cap() > 0 {
		err = e.ledger.Sync()
	}
	if err != nil {
		e.stop(err)
	}
	return err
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
	return j.method.Memory(j.journal, w, harness.Hooks{PictureSource: e.run.data, Limits: j.writer.writingLimits(), Sensors: j.sensors,
		Written: w.written, Forget: w.forget})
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
