package guard

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"rrbench/internal/model"
	"rrbench/internal/model/endpoint"
	"rrbench/internal/model/price"
)

// These tests run on synctest's clock, so their durations are exact and cost no real time.

// A token of output costs a cent, and a reply holds at most 100.
var priced = endpoint.Profile{Price: &price.Price{Input: 1e-9, Output: 1e4}, Sending: endpoint.Sending{MaxOutput: 100}}

func billed(cents int) model.Reply {
	return model.Reply{Text: "ok", Outcome: model.Answered, Usage: model.Usage{Input: new(0), Output: &cents}}
}

// counted is a guarded model that counts what reaches the server.
type counted struct {
	*Model
	attempts atomic.Int64
}

func stack(t *testing.T, profile endpoint.Profile, options Options, server model.Func) *counted {
	e, err := endpoint.Resolve("openai/m", "http://127.0.0.1:1/v1", profile)
	if err != nil {
		t.Fatal(err)
	}
	c := &counted{}
	c.Model, err = Stack(model.Func(func(ctx context.Context, req model.Request) (model.Reply, error) {
		c.attempts.Add(1)
		return server(ctx, req)
	}), e, options)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

// flood makes n calls at once, numbered by Draw.
func flood(t *testing.T, m model.Model, n int) (errs []error, took time.Duration) {
	start := time.Now()
	errs = make([]error, n)
	var wg sync.WaitGroup
	for i := range n {
		wg.Go(func() { _, errs[i] = m.Call(t.Context(), model.Request{Draw: i}) })
	}
	wg.Wait()
	return slices.DeleteFunc(errs, func(err error) bool { return err == nil }), time.Since(start)
}

func failing(fault model.Fault) model.Func {
	return func(context.Context, model.Request) (model.Reply, error) {
		return model.Reply{}, model.Errorf(fault, "no")
	}
}

func TestRetriesAreBounded(t *testing.T) {
	for fault, want := range map[model.Fault]int64{model.Permanent: 1, model.Fatal: 1, model.Empty: 4, model.Transient: 10} {
		synctest.Test(t, func(t *testing.T) {
			m := stack(t, priced, Options{}, failing(fault))
			if _, err := m.Call(t.Context(), model.Request{}); err == nil || model.FaultOf(err) != fault || m.attempts.Load() != want {
				t.Errorf("fault %d: %v after %d attempts, want %d", fault, err, m.attempts.Load(), want)
			}
		})
	}
}

func TestRetryWaitsAsAskedAndRecordsEveryBill(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		script := []error{&model.Error{Fault: model.Throttled, Wait: 30 * time.Second}, model.Errorf(model.Empty, "nothing"), nil}
		m := stack(t, priced, Options{}, func(context.Context, model.Request) (model.Reply, error) {
			err := script[0]
			script = script[1:]
			return billed(10), err
		})
		start, cost := time.Now(), 0.0
		_, err := m.CallAndRecord(t.Context(), model.Request{}, Recorder{Begin: func(Attempt) error { return nil }, End: func(a Attempt) error {
			cost += *a.Reply.Cost
			return nil
		}})
		if err != nil || time.Since(start) < 30*time.Second || math.Abs(cost-0.3) > 1e-9 {
			t.Errorf("%v, $%v after %v", err, cost, time.Since(start))
		}
	})
}

func TestAnOutageEndsTheRunOnceAndSoon(t *testing.T) {
	hang := func(ctx context.Context, _ model.Request) (model.Reply, error) {
		<-ctx.Done()
		return model.Reply{}, ctx.Err()
	}
	for name, c := range map[string]struct {
		server model.Func
		within time.Duration
	}{
		"bad key":   {failing(model.Fatal), 0},
		"no server": {failing(model.Unreachable), time.Second},
		"broken":    {failing(model.Transient), 25 * time.Second},
		"shut out":  {failing(model.Throttled), 6 * time.Minute},
		"silent":    {hang, 21 * time.Minute},
	} {
		synctest.Test(t, func(t *testing.T) {
			errs, took := flood(t, stack(t, priced, Options{}, c.server), 100)
			fatal := slices.DeleteFunc(slices.Clone(errs), func(err error) bool { return !model.IsFatal(err) })
			if len(errs) != 100 || len(fatal) < 50 || len(slices.Compact(fatal)) != 1 || took > c.within {
				t.Errorf("%s: %d errors after %v: %v", name, len(errs), took, errs[0])
			}
		})
	}
}

func TestUselessRepliesAreNotPaidForToTheEnd(t *testing.T) {
	for _, fault := range []model.Fault{model.Empty, model.Permanent} {
		synctest.Test(t, func(t *testing.T) {
			m := stack(t, priced, Options{}, func(context.Context, model.Request) (model.Reply, error) {
				return billed(1), model.Errorf(fault, "the cause")
			})
			flood(t, m, 200)
			_, err := m.Call(t.Context(), model.Request{})
			if m.attempts.Load() > mostWasted+startConcurrency || !model.IsFatal(err) || !strings.Contains(err.Error(), "the cause") {
				t.Errorf("%v after %d attempts", err, m.attempts.Load())
			}
		})
	}
}

func TestAFatalErrorLetsPaidCallsFinish(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var started atomic.Int64
		m := stack(t, priced, Options{Concurrency: 4}, func(ctx context.Context, _ model.Request) (model.Reply, error) {
			if started.Add(1) == 4 {
				return model.Reply{}, model.Errorf(model.Fatal, "no quota")
			}
			time.Sleep(time.Second)
			return billed(1), ctx.Err()
		})
		if errs, _ := flood(t, m, 50); len(errs) != 47 || m.attempts.Load() != 4 {
			t.Errorf("%d errors, %d attempts", len(errs), m.attempts.Load())
		}
	})
}

func TestFaultyServerLosesNoCall(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var n atomic.Uint64
		m := stack(t, priced, Options{}, func(ctx context.Context, _ model.Request) (model.Reply, error) {
			time.Sleep(time.Second)
			switch roll := rand.New(rand.NewPCG(n.Add(1), 0)).IntN(100); {
			case roll < 5:
				<-ctx.Done()
				return model.Reply{}, ctx.Err()
			case roll < 12:
				return model.Reply{}, model.Errorf(model.Throttled, "busy")
			case roll < 30:
				return model.Reply{}, model.Errorf(model.Transient, "oops")
			}
			return billed(1), nil
		})
		errs, _ := flood(t, m, 1000)
		if len(errs) > 0 {
			t.Errorf("%d calls failed, one with %v", len(errs), errs[0])
		}
	})
}

func TestAHungCallIsCutShortOnlyOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m := stack(t, priced, Options{Concurrency: 50}, func(ctx context.Context, req model.Request) (model.Reply, error) {
			takes := time.Second
			if req.Draw == 0 {
				takes = 5 * time.Minute
			}
			select {
			case <-time.After(takes):
			case <-ctx.Done():
			}
			return billed(1), ctx.Err()
		})
		if errs, took := flood(t, m, 20); len(errs) > 0 || m.attempts.Load() != 21 || took.Round(time.Minute) != 6*time.Minute {
			t.Errorf("%v after %d attempts and %v", errs, m.attempts.Load(), took)
		}
	})
}

func TestAFlexCallMayQueueForMinutes(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m := stack(t, endpoint.Profile{Tier: "flex"}, Options{Concurrency: 50}, func(ctx context.Context, req model.Request) (model.Reply, error) {
			if req.Draw == 0 {
				time.Sleep(14 * time.Minute)
			}
			return billed(1), ctx.Err()
		})
		if errs, _ := flood(t, m, 20); len(errs) > 0 || m.attempts.Load() != 20 {
			t.Errorf("%v after %d attempts", errs, m.attempts.Load())
		}
	})
}

func TestBudgetCountsCallsInFlight(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		budget := NewBudget(10)
		budget.Charge(2)
		m := stack(t, priced, Options{Concurrency: 64, Budget: budget}, func(_ context.Context, req model.Request) (model.Reply, error) {
			time.Sleep(time.Second)
			return billed(1 + req.Draw%100), nil
		})
		errs, _ := flood(t, m, 200)
		if spent := budget.Spent(); spent > 10 || spent < 9 || !model.IsFatal(errs[0]) || !strings.Contains(errs[0].Error(), "--max-cost") {
			t.Errorf("$%v spent, %v", spent, errs[0])
		}
	})
}

func TestCapNeedsAPrice(t *testing.T) {
	e, _ := endpoint.Resolve("openai/unlisted", "http://127.0.0.1:1/v1", endpoint.Profile{})
	if _, err := Stack(nil, e, Options{Budget: NewBudget(1)}); err == nil {
		t.Error("a cap was accepted")
	}
}

func TestHighestPriorityGoesFirst(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var order []int
		m := stack(t, priced, Options{Concurrency: 1}, func(_ context.Context, req model.Request) (model.Reply, error) {
			order = append(order, req.Draw)
			time.Sleep(time.Second)
			return billed(1), nil
		})
		cancelled, cancel := context.WithCancel(t.Context())
		var wg sync.WaitGroup
		for i, priority := range []int{0, 1, 5, 1, 9} {
			wg.Go(func() { _, _ = m.Call(model.WithPriority(t.Context(), priority), model.Request{Draw: i}) })
			synctest.Wait()
		}
		cancel()
		if _, err := m.Call(cancelled, model.Request{Draw: 99}); !errors.Is(err, context.Canceled) {
			t.Errorf("a cancelled call gave %v", err)
		}
		wg.Wait()
		if !slices.Equal(order, []int{0, 4, 2, 1, 3}) {
			t.Errorf("order %v", order)
		}
	})
}

func TestFirstCallWithAPrefixGoesAlone(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m := stack(t, endpoint.Profile{Cache: "explicit"}, Options{Concurrency: 20}, func(context.Context, model.Request) (model.Reply, error) {
			time.Sleep(time.Second)
			return billed(1), nil
		})
		var wg sync.WaitGroup
		for i := range 10 {
			parts := []model.Part{{Text: strings.Repeat("memory", 1+i%2)}, {Text: strings.Repeat("query", i)}}
			wg.Go(func() { _, _ = m.Call(t.Context(), model.Request{Parts: parts, Shared: 1}) })
		}
		synctest.Wait()
		first := m.attempts.Load()
		time.Sleep(time.Second)
		synctest.Wait()
		if first != 2 || m.attempts.Load() != 10 {
			t.Errorf("%d calls, then %d", first, m.attempts.Load())
		}
		wg.Wait()
	})
}

// slotted takes 1 to 3 s a call, and refuses or queues those beyond its slots.
func slotted(slots int, refuses bool) model.Func {
	busy := make(chan bool, slots)
	return func(_ context.Context, req model.Request) (model.Reply, error) {
		if refuses && len(busy) == slots {
			time.Sleep(20 * time.Millisecond)
			return model.Reply{}, model.Errorf(model.Throttled, "busy")
		}
		busy <- true
		time.Sleep(time.Second + time.Duration(rand.New(rand.NewPCG(uint64(req.Draw), 0)).Int64N(2e9)))
		<-busy
		return billed(1), nil
	}
}

func TestLimitFindsTheServers(t *testing.T) {
	for _, slots := range []int{1, 3, 12, 40, 100} {
		for _, refuses := range []bool{false, true} {
			synctest.Test(t, func(t *testing.T) {
				m := stack(t, priced, Options{}, slotted(slots, refuses))
				errs, took := flood(t, m, 100*slots)
				const ideal = 200 * time.Second
				if len(errs) > 0 || took > ideal*115/100 || m.Limit() > 2*slots+startConcurrency*2 {
					t.Errorf("%d slots, refusing %v: %d errors, %v, a limit of %d", slots, refuses, len(errs), took, m.Limit())
				}
			})
		}
	}
}

// Chains of writer calls lose whatever time they queue at the server, so a limit that is too high must not be tried for long.
func TestAShortRunLosesLittleByFindingTheLimit(t *testing.T) {
	const slots, chains, windows, mostLost = 64, 12, 24, 5
	synctest.Test(t, func(t *testing.T) {
		busy, start := make(chan bool, slots), time.Now()
		m := stack(t, priced, Options{}, func(context.Context, model.Request) (model.Reply, error) {
			busy <- true
			time.Sleep(time.Second)
			<-busy
			return billed(1), nil
		})
		var wg sync.WaitGroup
		for range chains {
			wg.Go(func() {
				for window := range windows {
					_, _ = m.Call(model.WithPriority(t.Context(), windows-window), model.Request{})
				}
			})
		}
		flood(t, m, 850)
		wg.Wait()
		if took := time.Since(start); took > (windows+mostLost)*time.Second {
			t.Errorf("chains of %d s took %v", windows, took)
		}
	})
}
