// Package guard wraps a model in what a long paid run needs: one retry layer, a limit on
// concurrency that follows the server, a budget, and the hiding of keys.
package guard

import (
	"context"
	"errors"
	"fmt"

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
// The Reply's Cost takes in every billed attempt, and is set beside an error too. An error is
// the context's, or is final: retries are over.
// After an error that model.IsFatal, every call fails at once with the same error, while calls
// already in flight finish; let them, as they are paid for.
type Model struct {
	endpoint endpoint.Endpoint
	inner    model.Model
	options  Options
	limiter  *limiter
	health   *health
	warmer   warmer
}

// Stack guards m, which serves e. It refuses a budget with a cap when e's price is unknown.
func Stack(m model.Model, e endpoint.Endpoint, options Options) (*Model, error) {
	if options.Budget == nil {
		options.Budget = NewBudget(0, 0)
	}
	if options.Budget.limit > 0 && e.Profile.Price == nil {
		return nil, fmt.Errorf("--max-cost needs a price, and that of %s is unknown: give it in US dollars for a million tokens, "+
			"as in --set profile.price.input=1.25 --set profile.price.output=10", e.Spec())
	}
	return &Model{endpoint: e, inner: m, options: options, limiter: newLimiter(options.Concurrency), health: newHealth(e)}, nil
}

// Call implements model.Model.
func (m *Model) Call(ctx context.Context, req model.Request) (model.Reply, error) {
	if m.endpoint.Profile.Cache == "explicit" && req.Shared > 0 {
		warmed, err := m.warmer.await(ctx, req)
		if err != nil {
			return model.Reply{}, err
		}
		defer warmed()
	}
	return retry(ctx, m.health.stopped, func(hungBefore bool) (model.Reply, error) { return m.attempt(ctx, req, hungBefore) })
}

// Limit is how many calls may be in flight just now.
func (m *Model) Limit() int { return m.limiter.current() }

// attempt makes one call, once there is a connection and money for it.
func (m *Model) attempt(ctx context.Context, req model.Request, hungBefore bool) (reply model.Reply, err error) {
	release, err := m.limiter.acquire(ctx)
	if err != nil {
		return reply, err
	}
	defer func() { release(reply.Took, err) }()

	ceiling := m.endpoint.Ceiling(req)
	if err := m.options.Budget.reserve(ctx, ceiling); err != nil {
		if model.IsFatal(err) {
			m.health.stop(err)
		}
		return reply, err
	}
	if err := context.Cause(m.health.stopped); err != nil {
		m.options.Budget.settle(ceiling, 0)
		return reply, err
	}
	reply, err = m.redact(m.health.call(ctx, m.inner, req, hungBefore))
	reply.Cost = m.endpoint.Profile.Price.Cost(reply.Usage)
	m.options.Budget.settle(ceiling, charge(reply, err, ceiling))
	return reply, m.health.note(err)
}

// charge is what an attempt takes from the budget. A reply with no usage, or a call that we gave
// up waiting for, may have cost anything up to its ceiling.
func charge(reply model.Reply, err error, ceiling float64) float64 {
	switch {
	case reply.Cost != nil:
		return *reply.Cost
	case err == nil || model.FaultOf(err) == model.Hung:
		return ceiling
	}
	return 0
}

func (m *Model) redact(reply model.Reply, err error) (model.Reply, error) {
	for _, text := range []*string{&reply.Text, &reply.Reasoning, &reply.Finish, &reply.ServedBy} {
		*text = m.endpoint.Redact(*text)
	}
	if failure, ok := errors.AsType[*model.Error](err); ok {
		err = &model.Error{Fault: failure.Fault, Message: m.endpoint.Redact(err.Error()), Wait: failure.Wait}
	}
	return reply, err
}
