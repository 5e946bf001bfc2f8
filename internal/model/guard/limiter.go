package guard

import (
	"context"
	"slices"
	"sort"
	"sync"
	"time"

	"rrbench/internal/model"
)

// limiter admits calls by priority, as many at once as its pace allows.
type limiter struct {
	mu       sync.Mutex
	pace     pace
	inFlight int
	queue    []*waiter // the next to go is last
}

type waiter struct {
	priority int
	admitted chan ticket
}

func newLimiter(concurrency int) *limiter { return &limiter{pace: newPace(concurrency)} }

func (l *limiter) current() int {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.pace.limit
}

// acquire waits for a turn. Call release with how the call went.
func (l *limiter) acquire(ctx context.Context) (release func(took time.Duration, err error), err error) {
	w := &waiter{model.Priority(ctx), make(chan ticket, 1)}
	l.mu.Lock()
	at := sort.Search(len(l.queue), func(i int) bool { return l.queue[i].priority >= w.priority })
	l.queue = slices.Insert(l.queue, at, w)
	l.admit()
	l.mu.Unlock()

	select {
	case t := <-w.admitted:
		return func(took time.Duration, err error) { l.release(t, took, err) }, nil
	case <-ctx.Done():
		l.withdraw(w)
		return nil, ctx.Err()
	}
}

func (l *limiter) release(t ticket, took time.Duration, err error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	switch {
	case err == nil:
		l.pace.succeeded(t, took, len(l.queue) > 0)
	case model.FaultOf(err) == model.Throttled:
		l.pace.throttled()
	case model.FaultOf(err) == model.Hung:
		l.pace.hung(t.round)
	}
	l.inFlight--
	l.admit()
}

func (l *limiter) withdraw(w *waiter) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if at := slices.Index(l.queue, w); at >= 0 {
		l.queue = slices.Delete(l.queue, at, at+1)
		return
	}
	l.inFlight--
	l.admit()
}

func (l *limiter) admit() {
	for last := len(l.queue) - 1; last >= 0 && l.inFlight < l.pace.limit; last-- {
		l.inFlight++
		l.queue[last].admitted <- ticket{l.pace.round, l.inFlight}
		l.queue = l.queue[:last]
	}
}
