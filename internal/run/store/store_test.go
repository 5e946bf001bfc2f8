package store

import (
	"encoding/json"
	"fmt"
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
	s, err := OpenFrozen(dir)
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

// A plug-in hands back its whole state after each window, and may change it anywhere.
func TestAGrowingStateIsStoredAsChangesAndComesBackWhole(t *testing.T) {
	dir := t.TempDir()
	w := started(t, dir)
	var written []Window
	var front, back string
	for i := range 300 {
		for j := range 20 {
			front, back = front+Hash(fmt.Append(nil, i, j)), back+Hash(fmt.Append(nil, i, j, "back"))
		}
		state := fmt.Sprintf(`{"count": %d, "front": %q, "back": %q}`, i, front, back)
		written = append(written, Window{Start: i, End: i, Calls: []Key{}, State: []byte(state), Text: back})
		expect.NoError(t, w.PutWindow("m", written[i]))
	}
	expect.NoError(t, w.Close())
	last := written[len(written)-1]
	if size := expect.Value(os.Stat(filepath.Join(dir, fileName))).Size(); int(size) > 2*(len(last.State)+len(last.Text)) {
		t.Errorf("%d bytes hold a state of %d and a text of %d", size, len(last.State), len(last.Text))
	}
	s := expect.Value(Open(dir))
	defer s.Close()
	if text, err := s.text(Hash(last.State)); err != nil || text != string(last.State) {
		t.Errorf("the last state, read by itself, differs: %v", err)
	}
	if read, err := s.Windows("m"); err != nil || !reflect.DeepEqual(read, written) {
		t.Errorf("the windows differ: %v", err)
	}
}

func TestTextJoinsChaptersAndPassesOverCuts(t *testing.T) {
	windows := []Window{{Start: 0, End: 9, Text: "a"}, {Start: 10, End: 14, Cut: true, Text: "a b?"}, {Start: 10, End: 19, Text: "a b"},
		{Start: 20, End: 29, Chapter: 20}, {Start: 30, End: 39, Chapter: 30, Text: "c"}, {Start: 40, End: 44, Chapter: 30, Cut: true, Text: "c d?"}}
	for n, want := range []string{"", "a", "a b?", "a b", "a b", "a b\nc", "a b\nc d?"} {
		if got := Text(windows[:n], 0); got != want {
			t.Errorf("after %d windows: %q", n, got)
		}
	}
	if got := Text(windows[:5], 30); got != "c" {
		t.Errorf("the last chapter: %q", got)
	}
}

// format1 makes a shard with one window, as format 1 had it.
func format1(t *testing.T, shard int) (dir string, m Manifest) {
	dir, m = t.TempDir(), Manifest{Track: "run", Shard: shard, Shards: 2, Pins: map[string]string{"view": "on"}}
	w := expect.Value(Create(dir))
	expect.NoError(t, w.Plan(m, nil, nil))
	expect.NoError(t, w.PutCall(Call{Key: "k", Reply: model.Reply{Outcome: model.Answered}}))
	expect.NoError(t, w.PutWindow(fmt.Sprint(shard), Window{End: 9, Text: "old"}))
	expect.Value(w.db.Exec(`DROP TABLE pending; ALTER TABLE windows DROP COLUMN chapter;
		ALTER TABLE rows DROP COLUMN memory_tokens; ALTER TABLE rows DROP COLUMN cut_tokens; PRAGMA user_version = 1`))
	expect.NoError(t, w.Close())
	return dir, m
}

func TestFormat1IsUpgradedOnlyByAWrite(t *testing.T) {
	dir, m := format1(t, 0)
	w := expect.Value(Create(dir))
	defer w.Close()
	reader := expect.Value(Open(dir))
	defer reader.Close()
	changed := m
	changed.Pins = map[string]string{"view": "off"}
	expect.Refusal(t, w.Plan(changed, nil, nil), "view was on")
	if text := Text(expect.Value(reader.Windows("0")), 0); text != "old" || w.version != 1 {
		t.Errorf("%q in format %d", text, w.version)
	}
	expect.NoError(t, w.Plan(m, nil, nil))
	expect.NoError(t, w.PutWindow("0", Window{Start: 10, End: 19, Chapter: 10, Text: "new"}))
	if text := Text(expect.Value(reader.Windows("0")), 0); text != "old\nnew" {
		t.Errorf("a reader that was there before the upgrade sees %q", text)
	}
}

func TestShardsOfFormat1MergeAndStayAsTheyWere(t *testing.T) {
	first, _ := format1(t, 0)
	second, _ := format1(t, 1)
	before, out := expect.Value(os.ReadFile(filepath.Join(first, fileName))), t.TempDir()
	expect.Value(Merge(out, []string{first, second}))
	s := expect.Value(Open(out))
	defer s.Close()
	if text := Text(expect.Value(s.Windows("1")), 0); text != "old" || !reflect.DeepEqual(before, expect.Value(os.ReadFile(filepath.Join(first, fileName)))) {
		t.Errorf("the merged memory is %q, or a shard was changed", text)
	}
}
