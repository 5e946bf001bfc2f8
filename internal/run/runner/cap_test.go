package runner_test

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"sync/atomic"
	"testing"

	"rrbench/internal/model"
	"rrbench/internal/run/results"
	"rrbench/internal/run/runner"
	"rrbench/internal/run/store"
	"rrbench/internal/sys/expect"
)

// stopAtCap runs into the cap, and gives how many calls that took.
func (s *server) stopAtCap(t *testing.T, c runner.Config) int {
	t.Helper()
	expect.Refusal(t, s.execute(t.Context(), c), "stopped at --max-cost")
	writers, readers := s.take()
	return len(writers) + len(readers)
}

func TestACapStaysUntilAnotherIsGiven(t *testing.T) {
	var s server
	c := config(t, "family=find")
	for _, step := range []struct {
		cap   runner.Cap
		calls int
	}{{0.055, 5}, {0, 0}, {0.085, 3}, {0, 0}} {
		c.MaxCost = step.cap
		if calls := s.stopAtCap(t, c); calls != step.calls {
			t.Errorf("with a cap of %v: %d calls of a cent, want %d", step.cap, calls, step.calls)
		}
	}
}

func TestShardsShareTheCapAndTheirMergeKeepsIt(t *testing.T) {
	var s server
	var shards []string
	calls := 0
	for i := range 4 {
		c := config(t, fmt.Sprintf("shard=%d/4", i))
		calls += s.stopAtCap(t, with(t, c, "max_cost=0.105")) + s.stopAtCap(t, c)
		shards = append(shards, c.Out)
	}
	whole := config(t)
	expect.Value(store.Merge(whole.Out, shards))
	if more := s.stopAtCap(t, whole); calls != 8 || more != 2 {
		t.Errorf("the shards made %d calls of a cent, and the merged run %d", calls, more)
	}
}

func TestCostsThatNoCeilingForesawCountAcrossResumes(t *testing.T) {
	for name, c := range map[string]struct {
		cents int
		err   error
	}{"thinks past its output cap": {7, nil}, "loses its replies": {1, &model.Error{Fault: model.Transient, Lost: true}}} {
		s := server{spoil: func(_ context.Context, _ model.Request, r model.Reply) (model.Reply, error) {
			if c.err != nil {
				return model.Reply{}, c.err
			}
			r.Usage.Output = new(100 * c.cents)
			return r, nil
		}}
		run, calls := config(t, "method=none", "max_cost=0.305", "concurrency=32", "repeats=2"), 0
		for range 3 {
			calls += s.stopAtCap(t, run)
		}
		if cents := calls * c.cents; cents > 30 || cents < 15 {
			t.Errorf("a server that %s was paid %d cents", name, cents)
		}
	}
}

func TestARefusedCallIsNotCountedAgainstTheCap(t *testing.T) {
	s := server{spoil: func(context.Context, model.Request, model.Reply) (model.Reply, error) {
		return model.Reply{}, model.Errorf(model.Fatal, "bad key")
	}}
	c := config(t, "family=find", "max_cost=0.055")
	expect.Refusal(t, s.execute(t.Context(), c), "bad key")
	if calls := new(server).stopAtCap(t, c); calls != 5 {
		t.Errorf("%d calls of a cent", calls)
	}
}

func TestCallsMadeBeforeAPriceWasGivenCountAgainstTheCap(t *testing.T) {
	var s server
	c := config(t, "method=none")
	unpriced := with(t, c, "family=find", "limit=3")
	unpriced.Profile.Price = nil
	s.finish(t, unpriced)
	if calls := s.stopAtCap(t, with(t, c, "max_cost=0.055")); calls != 2 {
		t.Errorf("%d calls of a cent, after 3", calls)
	}
}

func TestAHigherOutputCapRepeatsOnlyWhatWasCutOff(t *testing.T) {
	for _, reader := range []bool{true, false} {
		var seen atomic.Int64
		s := server{spoil: func(_ context.Context, req model.Request, r model.Reply) (model.Reply, error) {
			if isReader(req) == reader && seen.Add(1) == 2 {
				r.Outcome = model.Truncated
			}
			return r, nil
		}}
		selection := []string{"family=find", "limit=3", "budget=1000"} // under a budget, summary's requests follow the output cap
		c := config(t, selection...)
		for range 2 {
			err := s.execute(t.Context(), c)
			expect.Refusal(t, err, "higher profile.max_output")
			if cut := results.CoverageOf(load(t, c.Out).Rows).Truncated; !errors.Is(err, runner.ErrUnfinished) || cut != map[bool]int{true: 1, false: 3}[reader] {
				t.Fatalf("%v: %d rows are truncated", err, cut)
			}
		}
		writers, readers := s.finish(t, with(t, c, "profile.max_output=200"))
		neededWriters, neededReaders := new(server).finish(t, config(t, selection...))
		if paid, needed := len(writers)+len(readers), len(neededWriters)+len(neededReaders); paid != needed+1 || int(load(t, c.Out).Spent.Calls) != paid {
			t.Errorf("reader %v: %d calls, for %d requests of which one was cut off", reader, paid, needed)
		}
		expect.Refusal(t, s.execute(t.Context(), with(t, c, "profile.max_output=150")), `"max_output":150`)
		for _, more := range [][]string{{"repeats=2"}, {"reuse=" + c.Out, "out=" + filepath.Join(t.TempDir(), "other")}} {
			if writers, readers := s.finish(t, with(t, with(t, c, "profile.max_output=300"), more...)); len(writers) != 0 || len(readers) != 3 {
				t.Errorf("%s took %d writers' calls and %d readers'", more, len(writers), len(readers))
			}
		}
	}
}
