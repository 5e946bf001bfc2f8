package runner_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"rrbench/internal/data/task"
	"rrbench/internal/family"
	"rrbench/internal/run/runner"
	"rrbench/internal/run/store"
	"rrbench/internal/sys/expect"
	"rrbench/internal/track/runtest"
)

// twoShards gives finished shards of a dataset that may be edited.
func twoShards(t *testing.T, s *server) (whole runner.Config, shards []runner.Config) {
	whole = config(t, "data="+runtest.Copy(t, data), "model=sim/ideal", "method=log", "family=find")
	for i := range 2 {
		shards = append(shards, with(t, whole, fmt.Sprintf("shard=%d/2", i), "out="+t.TempDir()))
		s.finish(t, shards[i])
	}
	return whole, shards
}

func TestShardsMergeOnlyWithTheSameTruthsAndInAnyOrder(t *testing.T) {
	var s server
	whole, shards := twoShards(t, &s)
	orders := [][]string{{shards[0].Out, shards[1].Out}, {shards[1].Out, shards[0].Out}}
	editFirstQuery(t, whole.Data, `{"truth": [{"category": "plunger", "room": "kitchen", "surface": "toilet"}]}`)
	s.finish(t, shards[0])
	for _, dirs := range orders {
		_, err := store.Merge(t.TempDir(), dirs)
		expect.Refusal(t, err, "query find:moves000_0:q01 differs")
	}
	r := expect.Value(runner.New(t.Context(), whole, runner.Recall{Families: family.All}, s.program()))
	defer r.Close()
	if _, standings, err := r.Standings(orders[0]); err != nil || !standings[0].Finished || standings[1].Finished {
		t.Errorf("%v: a shard with the old truth would not be sent again: %+v", err, standings)
	}
	s.finish(t, shards[1])
	s.finish(t, whole)
	for _, dirs := range orders {
		out := t.TempDir()
		expect.Value(store.Merge(out, dirs))
		if exported(t, out) != exported(t, whole.Out) {
			t.Error("the merged rows differ from those of one run")
		}
	}
}

func TestAShardThatWasRedoneReplacesItsRowsInTheMerge(t *testing.T) {
	var s server
	whole, shards := twoShards(t, &s)
	dirs := []string{shards[0].Out, shards[1].Out}
	expect.Value(store.Merge(whole.Out, dirs))
	w := expect.Value(store.Create(dirs[0]))
	rows := expect.Value(w.Rows())
	expect.NoError(t, w.PutRow(store.Row{Cell: rows[0].Cell, Status: task.OK, Reply: "redone"}, nil))
	expect.NoError(t, w.PutRow(store.Row{Cell: rows[1].Cell, Status: task.Failed}, nil))
	expect.NoError(t, w.Close())
	expect.Value(store.Merge(whole.Out, dirs))
	if merged := expect.Value(open(t, whole.Out).Rows()); merged[0].Reply != "redone" || merged[1].Reply != rows[1].Reply {
		t.Errorf("the merged rows are %+v", merged[:2])
	}
}

func TestShardsAreNotDealtOutAnewAndPaidForAgain(t *testing.T) {
	var s server
	whole, shards := twoShards(t, &s)
	path := filepath.Join(whole.Data, task.QueriesFile)
	lines := slices.DeleteFunc(strings.SplitAfter(string(expect.Value(os.ReadFile(path))), "\n"), func(line string) bool {
		return strings.Contains(line, `"context":"moves000_0"`)
	})
	expect.NoError(t, os.WriteFile(path, []byte(strings.Join(lines, "")), 0o644))
	expect.Refusal(t, s.execute(t.Context(), shards[1]), "Merge the shards")
	before := expect.Value(store.Merge(whole.Out, []string{shards[0].Out, shards[1].Out}))
	s.finish(t, whole)
	if after := expect.Value(open(t, whole.Out).Progress()); after.Calls != before.Calls || after.Rows >= before.Rows {
		t.Errorf("%+v became %+v", before, after)
	}
}
