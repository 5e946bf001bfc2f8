package runner

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/singleflight"

	"rrbench/internal/data/task"
	"rrbench/internal/memory/harness"
	"rrbench/internal/model"
	"rrbench/internal/model/guard"
	"rrbench/internal/run/store"
)

// ledger is where work is recorded: the store, or a dry run's tally.
type ledger interface {
	answerer
	PutPending(store.Call) error
	Sync() error
	PutCall(store.Call) error
	Forget(...store.Key) error
	PutWindow(memory string, w store.Window) error
	PutRow(r store.Row, trace []byte) error
}

// engine is one pass over a run's unfinished cells.
type engine struct {
	run      *Run
	ledger   ledger
	progress func(done, total int)
	models   map[*server]*guard.Model
	budget   *guard.Budget
	flights  singleflight.Group
	refusals refusals

	// stopped has as its cause the fault that ends the run. It cancels nothing, so that calls in
	// flight are stored.
	stopped context.Context
	stop    context.CancelCauseFunc

	// pending weighs the work that has been started and not finished.
	pending atomic.Int64
	wake    chan struct{}

	rows                        int
	done, failed, calls, reused atomic.Int64
	unpriced, truncated         atomic.Bool
	firstFailure                atomic.Pointer[string]
}

func newEngine(r *Run, progress func(done, total int)) *engine {
	e := &engine{run: r, progress: progress, models: map[*server]*guard.Model{},
		budget: guard.NewBudget(r.Cap()), wake: make(chan struct{}, 1)}
	e.refusals.streaks = map[role][]store.Key{}
	e.stopped, e.stop = context.WithCancelCause(context.Background())
	return e
}

// lookahead is how many calls are kept waiting for each connection. It is about a writer's chain,
// so the last chain to start has other work beside it to its end; and it bounds the memory in use.
const lookahead = 24

// work starts jobs in order, as fast as connections free up, and waits for them.
func (e *engine) work(ctx context.Context, done map[store.Cell]bool) {
	jobs, left := unfinished(e.run.jobs, done)
	for _, j := range e.run.jobs {
		e.rows += len(j.cells)
	}
	e.done.Store(int64(e.rows - left))
	e.run.engine.Store(e)
	e.report()

	var cells sync.WaitGroup
	defer cells.Wait()
	waiting := 0
	for _, j := range jobs {
		waiting += j.weight()
	}
	for _, j := range jobs {
		for !e.hasRoom(waiting) && ctx.Err() == nil && e.stopped.Err() == nil {
			<-e.wake
		}
		if ctx.Err() != nil || e.stopped.Err() != nil {
			return
		}
		waiting -= j.weight()
		e.start(ctx, j, &cells)
	}
}

// hasRoom lets the last jobs in all at once: chains that start together end together, and a few left
// over would run alone.
func (e *engine) hasRoom(waiting int) bool {
	pending, room := int(e.pending.Load()), lookahead*e.concurrency()
	return pending < room || pending+waiting <= 2*room
}

// weight is the room that a job takes while its memory is being written.
func (j *job) weight() int {
	switch {
	case j.method == nil || !j.method.Watches:
		return len(j.cells)
	case j.method.Independent:
		return len(j.cells) + lookahead // its windows wait side by side
	}
	return lookahead / 2 // one call at a time, however many cells wait for it
}

func (e *engine) concurrency() (connections int) {
	for _, m := range e.models {
		connections += m.Limit()
	}
	return connections
}

// weigh changes the pending weight, and has work look again.
func (e *engine) weigh(change int) {
	e.pending.Add(int64(change))
	select {
	case e.wake <- struct{}{}:
	default:
	}
}

func (e *engine) start(ctx context.Context, j *job, cells *sync.WaitGroup) {
	memory, err := e.memory(j)
	if err != nil {
		e.stop(err)
		return
	}
	e.weigh(j.weight())
	written := sync.OnceFunc(func() { e.weigh(len(j.cells) - j.weight()) }) // once a cell ends, only readers remain
	for _, c := range j.cells {
		cells.Go(func() {
			defer e.weigh(-1)
			defer written()
			e.do(ctx, j, c, memory)
		})
	}
}

// do works on a cell and stores its row, unless the run was stopped under it.
func (e *engine) do(ctx context.Context, j *job, p planned, memory *harness.Memory) {
	r := e.run
	reader := &reader{engine: e, server: p.setup.reader, repeat: p.id.Repeat}
	cell := &Cell{ID: p.id, Query: p.query, Data: r.data, Journal: j.journal, Harness: p.setup.input.harness, Reader: reader}
	if memory != nil {
		cell.Memory = memory.Reading(harness.Reader{Model: reader, Limits: p.setup.reader.endpoint.Limits(), Evidence: p.evidence()})
	}
	cell.Family, _ = r.program.Families.Get(p.query.Family) // nil is allowed
	result, err := r.track.Do(ctx, cell)
	if model.IsFatal(err) || errors.Is(err, store.ErrWrite) {
		e.stop(err)
		return
	}
	if err != nil && ctx.Err() != nil {
		return
	}
	row := store.Row{Cell: p.id, Status: statusOf(result, err), Reply: result.Reply, Memory: j.memory, Calls: reader.keys}
	if err != nil {
		row.Error = err.Error()
	} else if memory != nil {
		row.MemoryTokens, row.CutTokens = &cell.Memory.Tokens, cell.Memory.Cut
	}
	switch err := cmp.Or(e.forgetRefusal(row), e.ledger.PutRow(row, result.Trace)); {
	case err != nil:
		e.stop(err)
	case row.Status.Scored():
		e.done.Add(1)
	default:
		e.failed.Add(1)
		e.truncated.CompareAndSwap(false, row.Status == task.Truncated)
		e.firstFailure.CompareAndSwap(nil, new(fmt.Sprintf("%s by %s (%s: %s)", row.Query, row.Method, row.Status, row.Error)))
	}
	e.report()
}

func (e *engine) report() { e.progress(int(e.done.Load()+e.failed.Load()), e.rows) }
