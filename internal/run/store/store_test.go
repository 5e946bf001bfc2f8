package store

import (
	"encoding/json"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"rrbench/internal/data/task"
	"rrbench/internal/model"
	"rrbench/internal/sys/expect"
)

var cell = Cell{Query: "q", Method: "m", Setup: "s"}

func started(t *testing.T, dir string) *Writer {
	t.Helper()
	w, err := Create(dir)
	expect.NoError(t, err)
	expect.NoError(t, w.Plan(Manifest{Track: "run"}, []*task.Query{{ID: "q", Truth: json.RawMessage(`[]`)}}, []Cell{cell}))
	return w
}

func TestCallsComeBackExactlyAndKeysTellRequestsApart(t *testing.T) {
	w := started(t, t.TempDir())
	defer w.Close()
	parts := rapid.Custom(func(t *rapid.T) model.Part {
		p := model.Part{Kind: model.Memory, Text: strings.Repeat(rapid.StringN(0, 3, -1).Draw(t, "text"), rapid.SampledFrom([]int{1, 300}).Draw(t, "times"))}
		if rapid.Bool().Draw(t, "picture") {
			p.Picture = &model.Picture{Context: "c", Frame: rapid.IntRange(0, 1).Draw(t, "frame")}
		}
		return p
	})
	seen := map[Key]Call{}
	rapid.Check(t, func(t *rapid.T) {
		c := Call{Model: rapid.StringMatching("[ab]").Draw(t, "model"), At: time.Unix(0, 1), Reply: model.Reply{Text: "x", Outcome: model.Answered},
			Request: model.Request{Parts: rapid.SliceOfN(parts, 1, 2).Draw(t, "parts"), Draw: rapid.IntRange(0, 1).Draw(t, "draw"),
				Schema: &model.Schema{Name: "s", JSON: json.RawMessage(rapid.StringMatching("[01]").Draw(t, "schema"))}}}
		c.Key = KeyOf(c.Model, c.Request)
		if other, ok := seen[c.Key]; ok && !reflect.DeepEqual(other, c) {
			t.Fatalf("one key for %+v and %+v", other, c)
		}
		seen[c.Key] = c
		if err := w.PutCall(c); err != nil {
			t.Fatal(err)
		}
		if back, err := w.Calls(c.Key); err != nil || !reflect.DeepEqual(back, []Call{c}) {
			t.Fatalf("%v: %+v came back as %+v", err, c, back)
		}
	})
}

func TestOneWritesWhileOthersRead(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "it's 100% a #run?")
	w := started(t, dir)
	_, err := Create(dir)
	expect.Refusal(t, err, "another rrbench is writing")
	s, err := Open(dir)
	expect.NoError(t, err)
	defer s.Close()
	for done := range 2 {
		if p, err := s.Progress(); err != nil || p != (Progress{Rows: 1, Done: done, NotRun: 1 - done}) {
			t.Errorf("%v: %+v", err, p)
		}
		expect.NoError(t, w.PutRow(Row{Cell: cell, Status: task.OK, Reply: "'); DROP TABLE rows; --"}, []byte("trace")))
	}
	expect.NoError(t, w.Close())
	expect.NoError(t, started(t, dir).Close())
	if trace, err := s.Trace(cell); err != nil || string(trace) != "trace" {
		t.Errorf("%v: %q", err, trace)
	}
}

func TestReadingLeavesARunAsItWas(t *testing.T) {
	dir := t.TempDir()
	expect.NoError(t, started(t, dir).Close())
	before, _ := filepath.Glob(filepath.Join(dir, "*"))
	expect.NoError(t, os.Chmod(dir, 0o555))
	defer os.Chmod(dir, 0o755) //nolint:errcheck // TempDir reports what it cannot remove
	s, err := Open(dir)
	expect.NoError(t, err)
	defer s.Close()
	rows, err := s.Rows()
	if after, _ := filepath.Glob(filepath.Join(dir, "*")); err != nil || len(rows) != 1 || !reflect.DeepEqual(before, after) {
		t.Errorf("%v: %d rows, and files %q became %q", err, len(rows), before, after)
	}
}

func TestOtherFilesAreRefusedAndLeftAlone(t *testing.T) {
	newer, foreign := t.TempDir(), t.TempDir()
	for dir, version := range map[string]string{newer: "99", foreign: "0"} {
		w := started(t, dir)
		_, err := w.db.Exec("PRAGMA user_version = " + version)
		expect.NoError(t, err)
		expect.NoError(t, w.Close())
	}
	notes, rubbish := t.TempDir(), t.TempDir()
	expect.NoError(t, os.WriteFile(filepath.Join(notes, "thesis.tex"), nil, 0o644))
	expect.NoError(t, os.WriteFile(filepath.Join(rubbish, fileName), []byte(strings.Repeat("rubbish ", 100)), 0o644))
	for dir, message := range map[string]string{newer: "format 99", foreign: "another program's", notes: "thesis.tex", rubbish: "cannot open"} {
		before, _ := os.ReadFile(filepath.Join(dir, fileName))
		_, err := Create(dir)
		expect.Refusal(t, err, message)
		_, err = Open(dir)
		expect.Refusal(t, err, dir)
		if after, _ := os.ReadFile(filepath.Join(dir, fileName)); string(before) != string(after) {
			t.Errorf("%s: the file was changed", message)
		}
	}
}

func TestTheRowOfAWithdrawnQueryDoesNotStayUnfinished(t *testing.T) {
	w := started(t, t.TempDir())
	defer w.Close()
	expect.NoError(t, w.Plan(Manifest{Track: "run"}, nil, nil))
	if p, err := w.Progress(); err != nil || p.Rows != 0 {
		t.Errorf("%v: %+v", err, p)
	}
}

// Stored replies are found by their keys, so this value must never change.
func TestAKeyIsTheSameInEveryRelease(t *testing.T) {
	req := model.Request{Parts: []model.Part{{Kind: model.Frame, Text: strings.Repeat("x", longText), Picture: &model.Picture{Context: "c"}}},
		Schema: &model.Schema{Name: "s", JSON: json.RawMessage(`{}`)}, Shared: 1, Draw: 1}
	if key := KeyOf("m", req); key != "b2bc292c205cff035fd9e8c1" {
		t.Error(key)
	}
}

func TestAShardStandsStillWhileItIsMerged(t *testing.T) {
	dir := t.TempDir()
	w := started(t, dir)
	defer w.Close()
	s, err := openFrozen(dir)
	expect.NoError(t, err)
	defer s.Close()
	for range 2 {
		expect.NoError(t, w.PutCall(Call{Key: "k", At: time.Now()}))
		expect.NoError(t, w.PutRow(Row{Cell: cell, Status: task.OK}, nil))
		if p, err := s.Progress(); err != nil || p != (Progress{Rows: 1, NotRun: 1}) {
			t.Errorf("%v: %+v", err, p)
		}
	}
}
