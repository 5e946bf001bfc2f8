package runner_test

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"testing"

	"rrbench/internal/family"
	"rrbench/internal/run/runner"
	"rrbench/internal/run/store"
	"rrbench/internal/sys/expect"
)

func TestFindingAndRestoreShareTheirMemories(t *testing.T) {
	var s server
	alone, _ := s.finish(t, config(t, "family=find", "method=summary,tracker"))
	both, _ := s.finish(t, config(t, "family=find,restore", "method=summary,tracker", "repeats=2"))
	if len(alone) == 0 || len(both) != len(alone) {
		t.Errorf("%d writer calls for Finding, and %d with Restore and repeats", len(alone), len(both))
	}
}

func TestEachCutCostsOneWriterCall(t *testing.T) {
	var s server
	c := config(t, "context=tasks000_0")
	all, _ := s.finish(t, c)
	rows := load(t, c.Out).Rows
	last := rows[0]
	for _, row := range rows {
		if row.Query.Frame > last.Query.Frame {
			last = row
		}
	}
	longest, _ := s.finish(t, config(t, fmt.Sprintf("query=%q", last.ID.Query)))
	if len(rows) < 2 || len(all) > len(longest)+len(rows)-1 {
		t.Errorf("%d cuts took %d writer calls, and the longest alone %d", len(rows), len(all), len(longest))
	}

	stored, err := store.Open(c.Out)
	expect.NoError(t, err)
	defer stored.Close()
	windows, err := stored.Windows(last.Memory)
	expect.NoError(t, err)
	branch := store.Branch(windows, last.Query.Frame)
	if len(windows) != len(all) || len(branch) != len(longest) {
		t.Fatalf("%d windows are stored, %d on the longest branch", len(windows), len(branch))
	}
	for i, w := range branch {
		calls, err := stored.Calls(w.Calls...)
		expect.NoError(t, err)
		if len(calls) != 1 || !reflect.DeepEqual(calls[0].Request, longest[i].Request) {
			t.Errorf("window %d does not lead to the request that wrote it", i)
		}
	}
}

func TestAGridKeepsEveryPointApart(t *testing.T) {
	var s server
	c := config(t, "family=find", "limit=2", "repeats=2", "inputs=[exo4, wrist10]",
		"models=[{model: openai/a, name: here}, {model: openai/a, name: there, base_url: 'http://127.0.0.1:2/v1'}]")
	_, readers := s.finish(t, c)
	r := load(t, c.Out)
	if len(readers) != 2*2*2*2 || len(r.Series) != 4 {
		t.Errorf("%d reader calls in %d series, for 2 queries, repeats, inputs and servers", len(readers), len(r.Series))
	}
	expect.Refusal(t, s.execute(t.Context(), config(t, "models=openai/a,openai/a")), "both called openai/a")
}

func TestOneWriterServesEveryReader(t *testing.T) {
	var s server
	one, _ := s.finish(t, config(t, "family=find", "limit=2"))
	writers, readers := s.finish(t, config(t, "family=find", "limit=2", "model=openai/a,openai/b", "writer_model=openai/w"))
	byW := func(call heard) bool { return call.model == "w" }
	if len(writers) != len(one) || len(slices.DeleteFunc(writers, byW)) > 0 || len(readers) != 4 || slices.ContainsFunc(readers, byW) {
		t.Errorf("%d writer calls, where one memory takes %d, and %d reader calls", len(writers), len(one), len(readers))
	}
}

func TestReuseTakesMemoriesAndNeverAnswers(t *testing.T) {
	var s server
	first := config(t, "family=find", "limit=2")
	s.finish(t, first)
	reusing := []string{"family=find", "limit=2", "reuse=" + first.Out}
	for _, reader := range []string{"model=openai/a", "model=openai/b"} {
		c := config(t, append(reusing, reader)...)
		writers, readers := s.finish(t, c)
		if r := load(t, c.Out); len(writers) > 0 || len(readers) != 2 || *r.Spent.Dollars() != 0.02 || r.Manifest.Setups[0].Writer != "openai/a" {
			t.Errorf("%s: %d writer and %d reader calls for $%v", reader, len(writers), len(readers), *r.Spent.Dollars())
		}
	}
	for setting, message := range map[string]string{
		"input=exo10": "none for the input exo10", "speech=off": "speech was true", "writer_model=openai/w": "written by openai/a",
		"family=routine": "add --writer-model openai/a",
	} {
		expect.Refusal(t, s.execute(t.Context(), config(t, append(reusing, "model=openai/b", setting)...)), message)
	}
	if writers, readers := s.take(); len(writers)+len(readers) > 0 {
		t.Error("memories that could not be taken were paid for")
	}
}

func TestShardsMergeToTheRowsOfOneRun(t *testing.T) {
	var s server
	whole := config(t, "method=none,summary")
	writers, readers := s.finish(t, whole)
	var shards []string
	for i := range 4 {
		c := config(t, "method=none,summary", fmt.Sprintf("shard=%d/4", i))
		expect.NoError(t, s.execute(t.Context(), c))
		shards = append(shards, c.Out)
	}
	if w, r := s.take(); len(w) != len(writers) || len(r) != len(readers) {
		t.Errorf("the shards made %d calls and the whole %d", len(w)+len(r), len(writers)+len(readers))
	}
	out := filepath.Join(t.TempDir(), "merged")
	otherwise := func(settings ...string) []string {
		c := config(t, append([]string{"method=none,summary", "shard=3/4"}, settings...)...)
		s.finish(t, c)
		return append(shards[:3:3], c.Out)
	}
	for message, dirs := range map[string][]string{
		"missing shard 1/4, 3/4": {shards[0], shards[2]}, "both shard 0/4": append(shards[:4:4], shards[0]), "a whole run": {whole.Out},
		"view was true": otherwise("view=off"), "the selection was": otherwise("method=none"), "--shard was": otherwise("shard=3/5"),
	} {
		_, err := store.Merge(out, dirs)
		expect.Refusal(t, err, message)
	}
	if _, err := os.Stat(out); err == nil {
		t.Error("a refused merge made its folder")
	}
	slices.Reverse(shards)
	for range 2 {
		_, err := store.Merge(out, shards)
		expect.NoError(t, err)
		if exported(t, out) != exported(t, whole.Out) {
			t.Fatal("the merged rows differ from those of one run")
		}
	}
	if w, r := s.finish(t, with(t, whole, "out="+out)); len(w)+len(r) > 0 {
		t.Error("the merged run does not resume as a finished one")
	}
}

func TestADryRunCountsWhatTheRunThenDoes(t *testing.T) {
	var s server
	c := config(t, "family=find,resume", "limit=4", "method=uniform,summary,tagged")
	forecast := func() (u store.Usage) {
		r, err := runner.New(t.Context(), c, runner.Recall{Families: family.All}, s.program())
		expect.NoError(t, err)
		defer r.Close()
		forecasts, err := r.DryRun(t.Context(), func(int, int) {})
		expect.NoError(t, err)
		for _, f := range forecasts {
			u.Add(f.Writer, 1)
			u.Add(f.Reader, 1)
		}
		return u
	}
	guess := forecast()
	if writers, readers := s.take(); len(writers)+len(readers) > 0 || store.IsRun(c.Out) {
		t.Fatal("a dry run called or wrote")
	}
	writers, readers := s.finish(t, c)
	if int(guess.Calls) != len(writers)+len(readers) || guess.Cost == 0 || guess.Pictures < load(t, c.Out).Spent.Pictures {
		t.Errorf("forecast %+v, and the run used %+v", guess, load(t, c.Out).Spent)
	}
	if left := forecast(); left.Calls > 0 {
		t.Errorf("%v calls are forecast for a finished run", left.Calls)
	}
}
