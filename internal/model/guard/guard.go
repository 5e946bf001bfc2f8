// Package guard wraps a model in what a long paid run needs: one retry layer, a limit on
// concurrency that follows the server, a budget, and the hiding of keys.
package guard

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"rrbench/internal/model"
	"rrbench/internal/model/endpoint"
)

// Options tune Stack. The zero value is ready to use.
type Options struct {
	// Concurrency is the most calls in flight. With 0 the limit starts low and finds the server's.
	// Either way it falls while the server pushes back.
	Concurrency int
	// Budget may be shared by several models.
	Budget *Budget
}

// Model is a guarded model. Any number of goroutines may call it: they wait their turn by
// model.Priority, and a picture is drawn only when its call's turn has come.
//
// An error is the context's, or is final: retries are over. The reply is the last attempt's.
// After an error that model.IsFatal, every call fails at once with the same error, while calls
// already in flight finish; let them, as they are paid for.
type Model struct {
	endpoint endpoint.Endpoint
	inner    model.Model
	budget   *Budget
	limiter  *limiter
	health   *health
	warmer   warmer
	ceiling  ceiling
}

// Stack guards m, which serves e. It refuses a budget with a cap when e's price is unknown.
func Stack(m model.Model, e endpoint.Endpoint, options Options) (*Model, error) {
	options.Budget = cmp.Or(options.Budget, NewBudget(0))
	if options.Budget.limit > 0 && e.Profile.Price == nil {
		return nil, fmt.Errorf("--max-cost needs a price, and that of %s is unknown: give it in US dollars for a million tokens, "+
			"as in --set profile.price.input=1.25 --set profile.price.output=10", e.Spec())
	}
	return &Model{endpoint: e, inner: m, budget: options.Budget, limiter: newLimiter(options.Concurrency), health: newHealth(e)}, nil
}

// Attempt is one try at a request, with keys hidden.
type Attempt struct {
	Start time.Time
	// Reply may hold usage and a cost beside an error.
	Reply model.Reply
	Err   error
	// Presumed is what the budget counts for it while its cost is unknown.
	Presumed float64
}

// Billable tells whether the model worked on the attempt, as far as can be known.
func (a Attempt) Billable() bool {
	if usage := a.Reply.Usage; a.Err == nil || usage.Input != nil || usage.Output != nil || a.Reply.Finish != "" {
		return true
	}
	if failure, ok := errors.AsType[*model.Error](a.Err); ok {
		return failure.Lost || failure.Fault == model.Hung
	}
	return errors.Is(a.Err, context.Canceled) || errors.Is(a.Err, context.DeadlineExceeded)
}

// Recorder keeps attempts. An error of either function ends the call.
type Recorder struct {
	// Begin is told before anything is sent, so that a process that dies has counted its calls in flight.
	Begin func(Attempt) error
	// End is told before the connection is given up, so no more replies are ever unrecorded than calls may be in flight.
	End func(Attempt) error
}

// Call implements model.Model.
func (m *Model) Call(ctx context.Context, req model.Request) (model.Reply, error) {
	ignore := func(Attempt) error { return nil }
	return m.CallAndRecord(ctx, req, Recorder{Begin: ignore, End: ignore})
}

// CallAndRecord is Call, and hands each attempt to record.
func (m *Model) CallAndRecord(ctx context.Context, req model.Request, record Recorder) (model.Reply, error) {
	if m.endpoint.Profile.Cache == "explicit" && req.Shared > 0 {
		warmed, err := m.warmer.await(ctx, req)
		if err != nil {
			return model.Reply{}, err
		}
		defer warmed()
	}
	return retry(ctx, m.health.stopped, func(hungBefore bool) (reply model.Reply, err error) {
		release, err := m.limiter.acquire(ctx)
		if err != nil {
			return reply, err
		}
		defer func() { release(reply.Took, err) }()
		a, err := m.attempt(ctx, req, hungBefore, record.Begin)
		if err != nil {
			return reply, err
		}
		err = m.health.note(a)
		return a.Reply, cmp.Or(record.End(a), err)
	})
}

// Limit is how many calls may be in flight just now.
func (m *Model) Limit() int { return m.limiter.current() }

// attempt makes one call once there is money for it. An error says why none was made.
func (m *Model) attempt(ctx context.Context, req model.Request, hungBefore bool, begin func(Attempt) error) (Attempt, error) {
	estimate, charge := m.endpoint.Ceiling(req), 0.0
	held, err := m.budget.reserve(ctx, func() (float64, bool) { return m.ceiling.of(estimate) })
	if err != nil {
		if model.IsFatal(err) {
			m.health.stop(err)
		}
		return Attempt{}, err
	}
	defer func() { m.budget.settle(held, charge) }()
	if err := cmp.Or(context.Cause(m.health.stopped), ctx.Err()); err != nil {
		return Attempt{}, err
	}
	a := Attempt{Start: time.Now()}
	a.Presumed, _ = m.ceiling.of(estimate)
	if err := begin(a); err != nil {
		return Attempt{}, err
	}
	a.Reply, a.Err = m.redact(m.health.call(ctx, m.inner, req, hungBefore))
	a.Reply.Cost = m.endpoint.Profile.Price.Cost(a.Reply.Usage)
	if a.Reply.Cost != nil || !a.Billable() {
		a.Presumed = 0
	}
	charge = *cmp.Or(a.Reply.Cost, &a.Presumed)
	if a.Err == nil || a.Reply.Cost != nil {
		m.ceiling.learn(estimate, *cmp.Or(a.Reply.Cost, &estimate))
	}
	return a, nil
}

// Learn tells the budget what an earlier call to this model used.
func (m *Model) Learn(req model.Request, used model.Usage) {
	if cost := m.endpoint.Profile.Price.Cost(used); cost != nil {
		m.ceiling.learn(m.endpoint.Ceiling(req), *cost)
	}
}

func (m *Model) redact(reply model.Reply, err error) (model.Reply, error) {
	for _, text := range []*string{&reply.Text, &reply.Reasoning, &reply.Finish, &reply.ServedBy} {
		*text = m.endpoint.Redact(*text)
	}
	if failure, ok := errors.AsType[*model.Error](err); ok {
		err = &model.Error{Fault: failure.Fault, Message: m.endpoint.Redact(err.Error()), Wait: failure.Wait, Lost: failure.Lost}
	}
	return reply, err
}
