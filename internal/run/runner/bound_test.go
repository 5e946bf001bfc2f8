package runner_test

import (
	"context"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"rrbench/internal/model"
	"rrbench/internal/run/runner"
	"rrbench/internal/sys/expect"
	"rrbench/internal/track/runtest"
)

// The clock is synctest's, so this counts rounds of calls and measures no machine. The bound is the
// longer of calls/connections and the longest chain. Where the two are equal, as with 16 here, no
// schedule meets it: readers cannot start before their chain ends, and then need rounds of their own.
// Calls that end at one instant wake in any order, so a run is a draw and the median is judged.
func TestTheScheduleKeepsNearItsBound(t *testing.T) {
	for _, concurrency := range []int{2, 5, 7, 16, 64} {
		ratios := make([]float64, 5)
		for i := range ratios {
			c := config(t, "method=none,summary,tagged", "limit=12", "window=60", fmt.Sprintf("concurrency=%d", concurrency))
			synctest.Test(t, func(t *testing.T) { ratios[i] = roundsOverBound(t, c) })
		}
		slices.Sort(ratios)
		if t.Logf("concurrency %d: %.3f of the bound", concurrency, ratios); ratios[len(ratios)/2] > 1.15 {
			t.Errorf("concurrency %d is past 1.15 times the bound", concurrency)
		}
	}
}

func roundsOverBound(t *testing.T, c runner.Config) float64 {
	start := time.Now()
	writers, readers := slowServer().finish(t, c)
	rounds := time.Since(start).Seconds()
	var chains []int // before each reader
	for _, row := range load(t, c.Out).Rows {
		if row.ID.Method != "none" {
			chains = append(chains, row.Query.Frame/(60*25)+1)
		}
	}
	slices.Sort(chains)
	bound := max(float64(len(writers)+len(readers))/float64(c.Concurrency), float64(slices.Max(chains)+1))
	for i, chain := range chains {
		if c.Concurrency == 16 {
			bound = max(bound, float64(chain)+math.Ceil(float64(len(chains)-i)/16))
		}
	}
	return rounds / bound
}

// Chains that start together end together, so one that starts after them would run alone.
func TestTheLastChainDoesNotRunAlone(t *testing.T) {
	const concurrency, chains = 8, 17
	dir := runtest.Copy(t, data)
	var lines []string
	for i := range chains {
		id := fmt.Sprint("copy", i)
		expect.NoError(t, os.CopyFS(filepath.Join(dir, "contexts", id), os.DirFS(filepath.Join(data, "contexts", "moves000_0"))))
		lines = append(lines, fmt.Sprintf(`{"id": %q, "family": "find", "context": %[1]q, "query": "?", "truth": [{"category": "mug", "surface": "bed"}]}`, id))
	}
	expect.NoError(t, os.WriteFile(filepath.Join(dir, "queries.jsonl"), []byte(strings.Join(lines, "\n")), 0o644))
	c := config(t, "data="+dir, fmt.Sprint("concurrency=", concurrency))
	synctest.Test(t, func(t *testing.T) {
		start := time.Now()
		writers, readers := slowServer().finish(t, c)
		if rounds, bound := time.Since(start).Seconds(), float64(len(writers)+len(readers))/concurrency; rounds > 1.15*bound {
			t.Errorf("%v rounds, and the bound is %.1f", rounds, bound)
		}
	})
}

func slowServer() *server {
	return &server{spoil: func(_ context.Context, _ model.Request, r model.Reply) (model.Reply, error) {
		time.Sleep(time.Second)
		return r, nil
	}}
}
