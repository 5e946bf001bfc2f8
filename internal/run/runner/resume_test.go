package runner_test

import (
	"context"
	"errors"
	"math"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"rrbench/internal/data/task"
	"rrbench/internal/model"
	"rrbench/internal/run/results"
	"rrbench/internal/run/runner"
	"rrbench/internal/run/store"
	"rrbench/internal/sys/expect"
	"rrbench/internal/track/runtest"
)

func TestAWiderSelectionExtendsARunAndPaysForNothingTwice(t *testing.T) {
	var s server
	c := config(t, "family=find", "limit=2")
	writers, readers := s.finish(t, c)
	if again, more := s.finish(t, c); len(again)+len(more) > 0 {
		t.Fatalf("the same command again made %d calls", len(again)+len(more))
	}
	wider := []string{"family=find,resume", "limit=5", "method=summary,none", "repeats=2", "concurrency=2", "max_cost=100"}
	moreWriters, moreReaders := s.finish(t, with(t, c, wider...))

	whole := config(t, wider...)
	allWriters, allReaders := s.finish(t, whole)
	if len(writers)+len(moreWriters) != len(allWriters) || len(readers)+len(moreReaders) != len(allReaders) {
		t.Errorf("in two parts %d+%d writer and %d+%d reader calls, but whole %d and %d",
			len(writers), len(moreWriters), len(readers), len(moreReaders), len(allWriters), len(allReaders))
	}
	if exported(t, c.Out) != exported(t, whole.Out) {
		t.Error("the extended run's rows differ from those of one made whole")
	}
}

func TestWhatShapesARequestCannotChangeUnderARun(t *testing.T) {
	prompts := t.TempDir()
	expect.NoError(t, os.WriteFile(filepath.Join(prompts, "find.txt"), []byte("version: 9\n\nWhere?"), 0o644))
	question, recording := runtest.Copy(t, data), runtest.Copy(t, data)
	editFirstQuery(t, question, `{"query": "Fetch the plunger."}`)
	notes := filepath.Join(recording, "contexts", "moves000_0", "context.json")
	text, err := os.ReadFile(notes)
	expect.NoError(t, err)
	expect.NoError(t, os.WriteFile(notes, []byte(strings.Replace(string(text), `"text":"`, `"text":"Now: `, 1)), 0o644))

	var s server
	c := config(t, "family=find", "limit=1")
	s.finish(t, c)
	before := exported(t, c.Out)
	for setting, message := range map[string]string{
		"model=openai/b":                 "model was openai/a and is now openai/b",
		"base_url=http://127.0.0.1:2/v1": "127.0.0.1:2",
		"profile.temperature=0.5":        "temperature",
		"writer_model=openai/w":          "writer_model was openai/a and is now openai/w",
		"input=exo10":                    "input was exo4 and is now exo10",
		"cameras=[wrist]":                "cameras was unset",
		"speech=off":                     "speech was true and is now false",
		"view=off":                       "view was true",
		"summary.words=5":                "summary.words was",
		"shard=0/2":                      "--shard was unset and is now 0/2",
		"prompts=" + prompts:             "prompt find was version",
		"data=" + question:               "the question of query find:moves000_0:q01 has changed",
		"data=" + recording:              "the hash of the recordings was",
	} {
		expect.Refusal(t, s.execute(t.Context(), with(t, c, setting)), message)
	}
	if writers, readers := s.take(); len(writers)+len(readers) > 0 || exported(t, c.Out) != before {
		t.Error("a refused command made calls or changed rows")
	}
	s.finish(t, with(t, c, "tagged.ledger=false")) // of a method that the run does not have
}

func TestAChangedPromptNamesTheWaysOnAndBothWork(t *testing.T) {
	then := t.TempDir() // stands for the built-in texts of an earlier release
	expect.NoError(t, os.WriteFile(filepath.Join(then, "find.txt"), []byte("version: 0\n\nWhere?"), 0o644))
	var s server
	c := config(t, "family=find", "limit=1")
	s.finish(t, with(t, c, "prompts="+then))
	err := s.execute(t.Context(), c)
	for _, message := range []string{"prompt find was version 0", "the version that began it (rrbench test), with any --prompts", "--reuse " + c.Out} {
		expect.Refusal(t, err, message)
	}
	for _, way := range [][]string{{"prompts=" + then, "repeats=2"}, {"reuse=" + c.Out, "out=" + t.TempDir()}} {
		if writers, readers := s.finish(t, with(t, c, way...)); len(writers) != 0 || len(readers) != 1 {
			t.Errorf("%s took %d writers' calls and %d readers'", way, len(writers), len(readers))
		}
	}
}

func TestCorrectionsArePickedUpAndARunOutlivesItsDataset(t *testing.T) {
	var s server
	dir := runtest.Copy(t, data)
	c := config(t, "data="+dir, "model=sim/ideal", "family=find", "limit=2")
	s.finish(t, c)
	if first := load(t, c.Out).Rows[0]; first.Scores["correct"] != 1 {
		t.Fatalf("the ideal observer is wrong: %+v", first)
	}
	editFirstQuery(t, dir, `{"truth": [{"category": "plunger", "room": "kitchen", "surface": "toilet"}], "flags": ["leak"]}`)
	if notes := load(t, c.Out).Notes; len(notes) != 1 || !strings.Contains(notes[0], "--queries") {
		t.Errorf("the edit is not noted: %q", notes)
	}
	calls := load(t, c.Out).Spent.Calls
	s.finish(t, c)
	expect.NoError(t, os.RemoveAll(dir))
	r := load(t, c.Out)
	if first := r.Rows[0]; first.Scores["correct"] != 0 || !first.Flagged() || r.Spent.Calls != calls {
		t.Errorf("after the correction: %+v, and %v calls for %v", first, r.Spent.Calls, calls)
	}
}

func TestUnansweredCallsAreKeptBilledUnscoredAndRetried(t *testing.T) {
	for status, spoilt := range map[task.Status]func(model.Reply) (model.Reply, error){
		task.Blocked: func(r model.Reply) (model.Reply, error) { r.Outcome, r.Text = model.Blocked, ""; return r, nil },
		task.Failed:  func(r model.Reply) (model.Reply, error) { return r, model.Errorf(model.Permanent, "too long") },
	} {
		for _, reader := range []bool{true, false} {
			var seen atomic.Int64
			s := server{spoil: func(_ context.Context, req model.Request, r model.Reply) (model.Reply, error) {
				if isReader(req) == reader && seen.Add(1) == 2 {
					return spoilt(r)
				}
				return r, nil
			}}
			c := config(t, "family=find", "limit=3")
			if err := s.execute(t.Context(), c); !errors.Is(err, runner.ErrUnfinished) {
				t.Fatalf("%s: got %v", status, err)
			}
			lost, want := 0, map[bool]int{true: 1, false: 3}[reader] // a lost window takes all its memory's rows
			for _, row := range load(t, c.Out).Rows {
				if row.Status == status && row.Scores == nil {
					lost++
				}
			}
			if lost != want {
				t.Errorf("%s, reader %v: %d such rows, want %d", status, reader, lost, want)
			}
			writers, readers := s.finish(t, c)
			r, distinct, total := load(t, c.Out), map[store.Key]bool{}, 0.0
			for _, call := range append(writers, readers...) {
				distinct[store.KeyOf("", call.Request)] = true
			}
			for _, row := range r.Rows {
				total += *row.Usage().Dollars()
			}
			if paid := len(writers) + len(readers); paid != len(distinct)+1 || math.Abs(total-0.01*float64(paid)) > 1e-6 {
				t.Errorf("%s, reader %v: %d calls for %d requests, and rows cost $%v", status, reader, paid, len(distinct), total)
			}
		}
	}
}

func TestABadReplyIsAskedAgainOnceAndBothTriesAreKept(t *testing.T) {
	s := server{spoil: func(_ context.Context, _ model.Request, r model.Reply) (model.Reply, error) {
		r.Text = "no idea"
		return r, nil
	}}
	c := config(t, "family=find", "limit=1", "method=none")
	_, readers := s.finish(t, c)
	row := load(t, c.Out).Rows[0]
	if len(readers) != 2 || len(row.Calls) != 2 || row.Status != task.Unparsed || row.Scores["correct"] != 0 {
		t.Errorf("%d calls made %+v", len(readers), row)
	}
	if _, again := s.finish(t, c); len(again) > 0 {
		t.Error("an unparsed row was drawn again, which would favour lucky tries")
	}
}

func TestAWritersRefusedTryIsKeptWithItsWindow(t *testing.T) {
	var seen atomic.Int64
	s := server{spoil: func(_ context.Context, _ model.Request, r model.Reply) (model.Reply, error) {
		if seen.Add(1) == 1 {
			r.Text = "no idea"
		}
		return r, nil
	}}
	c := config(t, "family=find", "limit=1")
	s.finish(t, c)
	stored := open(t, c.Out)
	windows, err := stored.Windows(load(t, c.Out).Rows[0].Memory)
	expect.NoError(t, err)
	if calls, err := stored.Calls(windows[0].Calls...); err != nil || len(calls) != 2 || calls[0].Reply.Text != "no idea" {
		t.Errorf("%v: the first window has the calls %+v", err, calls)
	}
}

func TestABilledAttemptIsKeptThoughARetryOvercomesIt(t *testing.T) {
	var seen atomic.Int64
	s := server{spoil: func(_ context.Context, _ model.Request, r model.Reply) (model.Reply, error) {
		switch seen.Add(1) {
		case 1:
			return model.Reply{}, model.Errorf(model.Throttled, "busy")
		case 2:
			r.Text, r.Reasoning = "", "hmm"
			return r, model.Errorf(model.Empty, "no text")
		}
		return r, nil
	}}
	c := config(t, "family=find", "limit=1", "method=none")
	s.finish(t, c)
	row := load(t, c.Out).Rows[0]
	calls, err := open(t, c.Out).Calls(row.Calls...)
	if used := row.Usage(); err != nil || len(calls) != 2 || calls[0].Reply.Reasoning != "hmm" || used.Output != 200 || *used.Dollars() != 0.02 {
		t.Errorf("%v: %+v used %+v", err, calls, used)
	}
}

func TestRepliesWithoutUsageStayChargedAcrossResumes(t *testing.T) {
	s := server{spoil: func(_ context.Context, _ model.Request, r model.Reply) (model.Reply, error) {
		r.Usage = model.Usage{}
		return r, nil
	}}
	c := config(t, "family=find", "max_cost=0.035")
	for range 2 {
		expect.Refusal(t, s.execute(t.Context(), c), "--max-cost")
	}
	if writers, _ := s.take(); len(writers) != 3 {
		t.Errorf("%d calls of up to a cent", len(writers))
	}
}

func TestACapNeedsTheWritersOwnPrice(t *testing.T) {
	var s server
	c := config(t, "family=find", "limit=1", "max_cost=100", "writer_model=openai/w")
	expect.Refusal(t, s.execute(t.Context(), c), "writer_profile")
	s.finish(t, with(t, c, "writer_profile.price={input: 1, output: 1}"))
}

func TestTheCapHoldsAcrossResumes(t *testing.T) {
	var s server
	c := config(t, "family=find", "max_cost=0.105")
	for range 2 {
		expect.Refusal(t, s.execute(t.Context(), c), "--max-cost")
	}
	writers, _ := s.take()
	if covered := results.CoverageOf(load(t, c.Out).Rows); len(writers) != 10 || covered.NotRun != covered.Rows {
		t.Errorf("%d calls of a cent, and rows %+v", len(writers), covered)
	}
	total := 0.0
	for _, row := range load(t, c.Out).Rows {
		total += *row.Usage().Dollars()
	}
	if math.Abs(total-0.1) > 1e-6 {
		t.Errorf("the rows of the begun memories cost $%v", total)
	}
	s.finish(t, with(t, c, "max_cost=10"))
}

func TestAnAddressThatNeverAnsweredCanBeCorrected(t *testing.T) {
	s := server{spoil: func(context.Context, model.Request, model.Reply) (model.Reply, error) {
		return model.Reply{}, model.Errorf(model.Fatal, "bad key")
	}}
	c := config(t, "family=find")
	expect.Refusal(t, s.execute(t.Context(), c), "bad key")
	if writers, readers := s.take(); len(writers)+len(readers) > c.Concurrency {
		t.Errorf("%d calls after a fatal error", len(writers)+len(readers))
	}
	s.spoil = nil
	s.finish(t, with(t, c, "base_url=http://127.0.0.1:2/v1", "limit=1"))
	if rows := load(t, c.Out).Rows; len(rows) != 1 {
		t.Errorf("%d rows", len(rows))
	}
}

func TestAnInterruptWaitsForCallsInFlight(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	s := server{spoil: func(call context.Context, _ model.Request, r model.Reply) (model.Reply, error) {
		interrupt()
		return r, call.Err()
	}}
	c := config(t, "family=find")
	expect.Refusal(t, s.execute(ctx, c), "interrupted")
	writers, _ := s.take()
	if r := load(t, c.Out); len(writers) == 0 || r.Spent.Calls != float64(len(writers)) || results.CoverageOf(r.Rows).Errors > 0 {
		t.Errorf("%d calls made and %v stored", len(writers), r.Spent.Calls)
	}
}

func TestTheFileDecidesWhatIsScored(t *testing.T) {
	var s server
	dir := runtest.Copy(t, data)
	c := config(t, "data="+dir, "method=none,summary", "context=moves000_0")
	s.finish(t, c)
	path, before := filepath.Join(dir, task.QueriesFile), exported(t, c.Out)
	whole := string(expect.Value(os.ReadFile(path)))
	few := strings.Join(strings.SplitAfter(whole, "\n")[:3], "")
	for _, edit := range []struct{ text, id string }{{few, ":q01"}, {strings.ReplaceAll(few, ":q0", ":renamed"), ":renamed1"}} {
		expect.NoError(t, os.WriteFile(path, []byte(edit.text), 0o644))
		if notes := strings.Join(load(t, c.Out).Notes, " "); !strings.Contains(notes, "no longer in") {
			t.Errorf("the edit is not noted: %q", notes)
		}
		writers, readers := s.finish(t, c)
		if r := load(t, c.Out); len(r.Rows) != 6 || len(r.Queries) != 3 || !strings.HasSuffix(r.Rows[0].ID.Query, edit.id) || len(writers)+len(readers) > 0 {
			t.Errorf("%d rows of %d queries from %s, for %d calls", len(r.Rows), len(r.Queries), r.Rows[0].ID.Query, len(writers)+len(readers))
		}
	}
	expect.NoError(t, os.WriteFile(path, []byte(whole), 0o644))
	if writers, readers := s.finish(t, c); len(writers)+len(readers) > 0 || exported(t, c.Out) != before {
		t.Error("the restored file cost calls, or gave other rows")
	}
}
