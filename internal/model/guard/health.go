package guard

import (
	"context"
	"errors"
	"sync"
	"time"

	"rrbench/internal/model"
	"rrbench/internal/model/endpoint"
)

// outage is a streak of failures, with no success between, that ends the run.
type outage struct {
	failures int
	lasting  time.Duration
}

var (
	neverReached = outage{3, 250 * time.Millisecond}
	down         = outage{12, 20 * time.Second}
	unresponsive = outage{3, time.Minute}
	throttledOut = outage{12, 5 * time.Minute}
)

const (
	longestWait = 10 * time.Minute
	// mostWasted is how many replies in a row may be paid for and of no use.
	mostWasted = 24
	// After hangSample replies, a call has hung once it takes hangFactor times the slowest of them.
	hangSample   = 10
	hangFactor   = 20
	shortestHang = time.Minute
)

// health tells one call's failure from a server that is gone, so that a dead endpoint gives
// one error rather than a round of retries for every row.
type health struct {
	endpoint endpoint.Endpoint
	stopped  context.Context // its cause is the fatal error
	stop     context.CancelCauseFunc

	mu      sync.Mutex
	reached bool
	replies int
	slowest time.Duration
	streak  int
	wasted  int
	since   time.Time
}

func newHealth(e endpoint.Endpoint) *health {
	h := &health{endpoint: e}
	h.stopped, h.stop = context.WithCancelCause(context.Background())
	return h
}

// call times one call and cuts it off if it hangs. One that hung before, or may queue for the flex tier, gets the whole timeout.
func (h *health) call(ctx context.Context, m model.Model, req model.Request, hungBefore bool) (model.Reply, error) {
	start := time.Now()
	timed, cancel := ctx, func() {}
	if seconds := h.endpoint.Profile.Timeout; seconds > 0 {
		timed, cancel = context.WithTimeout(ctx, time.Duration(seconds*float64(time.Second)))
		if !hungBefore && !h.endpoint.Profile.Flex() {
			defer time.AfterFunc(shortestHang, func() { h.watch(timed, start, cancel) }).Stop()
		}
	}
	defer cancel()
	reply, err := m.Call(timed, req)
	reply.Took = time.Since(start)
	switch {
	case err == nil:
		h.mu.Lock()
		h.replies, h.slowest = h.replies+1, max(h.slowest, reply.Took)
		h.mu.Unlock()
	case ctx.Err() != nil:
		err = ctx.Err()
	case timed.Err() != nil:
		err = model.Errorf(model.Hung, "no reply within %v (profile.timeout sets the most seconds)", reply.Took.Round(time.Second))
	}
	return reply, err
}

// watch cancels a call once it has taken far longer than any reply has.
func (h *health) watch(call context.Context, start time.Time, cancel func()) {
	for {
		h.mu.Lock()
		hung := h.replies >= hangSample && time.Since(start) > hangFactor*h.slowest
		h.mu.Unlock()
		if hung {
			cancel()
		}
		select {
		case <-call.Done():
			return
		case <-time.After(time.Second):
		}
	}
}

// note records how an attempt ended. It returns its error, or the fatal error that this amounts to.
func (h *health) note(a Attempt) error {
	err := a.Err
	failure, ok := errors.AsType[*model.Error](err)
	if err != nil && !ok {
		return err
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	switch {
	case err == nil:
		h.reached, h.streak, h.wasted = true, 0, 0
		return nil
	case failure.Fault == model.Permanent, failure.Fault == model.Empty:
		h.reached, h.streak = true, 0
		if a.Billable() {
			h.wasted++
		}
	default:
		h.reached = h.reached || failure.Fault != model.Unreachable
		h.streak++
		if h.streak == 1 {
			h.since = time.Now()
		}
	}
	fatal := h.verdict(failure)
	if fatal == nil {
		return err
	}
	h.stop(fatal)
	return context.Cause(h.stopped)
}

func (h *health) verdict(failure *model.Error) error {
	fatal := func(format string, args ...any) error {
		return model.Errorf(model.Fatal, "%s: "+format, append([]any{h.endpoint}, args...)...)
	}
	lasted := time.Since(h.since)
	over := func(o outage) bool { return h.streak >= o.failures && lasted >= o.lasting }
	switch {
	case failure.Fault == model.Fatal:
		return fatal("%v", failure)
	case h.wasted >= mostWasted:
		return fatal("%d replies in a row were of no use, the last because %v", h.wasted, failure)
	case failure.Wait > longestWait:
		return fatal("%v; the server asks for a wait of %v, so run the same command again then", failure, failure.Wait)
	case !h.reached && over(neverReached):
		return fatal("%v; check --base-url, and that the server is running", failure)
	case failure.Fault == model.Throttled && over(throttledOut),
		failure.Fault == model.Hung && over(unresponsive),
		failure.Fault != model.Throttled && over(down):
		return fatal("every call has failed for %v, the last with: %v; run the same command again when the server is back",
			lasted.Round(time.Second), failure)
	}
	return nil
}
