package choices

import (
	"encoding/json"
	"fmt"
	"math"
	"path/filepath"
	"reflect"
	"slices"
	"testing"

	"rrbench/internal/core/vocab"
	"rrbench/internal/data/dataset"
	"rrbench/internal/data/generate"
	"rrbench/internal/data/task"
)

func TestListsHoldTheTruthAndDoNotPointToIt(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "data")
	if _, err := generate.Dataset(t.Context(), dir, generate.Options{Seed: 3, Contexts: 8, Families: families}); err != nil {
		t.Fatal(err)
	}
	d, err := dataset.Open(dir)
	if err != nil {
		t.Fatal(err)
	}
	all, err := d.Queries(families)
	if err != nil {
		t.Fatal(err)
	}
	queries, _ := Track{}.Queries(d, all)
	offered, twins := map[string]lists{}, 0
	var place [len(fields)]float64 // of the truth in each list, from 0 to 1, on average
	for _, q := range queries {
		l, err := offer(d, q)
		if err != nil {
			t.Fatal(err)
		}
		for field, name := range rightPicks(d.Vocab, q)[0] {
			at := slices.Index(l[field], name)
			if at < 0 || len(l[field]) < 2 {
				t.Fatalf("%s: %q in %q", q.ID, name, l[field])
			}
			place[field] += float64(at) / float64(len(l[field])-1) / float64(len(queries))
		}
		if twin, ok := offered[q.Twin]; ok {
			if twins++; !reflect.DeepEqual(twin, l) {
				t.Errorf("%s and its twin have different lists:\n%s\n%s", q.ID, l, twin)
			}
		}
		offered[q.ID] = l
	}
	if twins == 0 || len(queries) == len(all) || math.Abs(slices.Min(place[:])-0.5) > 0.17 || math.Abs(slices.Max(place[:])-0.5) > 0.17 {
		t.Errorf("%d of %d queries, %d twins, and the truth's mean places %.2f", len(queries), len(all), twins, place)
	}
}

var sample = lists{{goTo, fetch, putBack}, {"pen", "mug"}, {"kitchen", "bedroom"}, {"bed", "sink", "table", "floor"}}

func graded(t *testing.T, reply string) (task.Status, task.Scores) {
	q := &task.Query{Family: "restore", Truth: json.RawMessage(`[{"category": "mug", "now": {"room": "kitchen", "surface": "sink"}, "original": {"room": "bedroom", "surface": "bed"}}]`)}
	stored, _ := json.Marshal(record{reply, sample})
	g, err := grade(vocab.Standard(), q, string(stored))
	if err != nil {
		t.Fatal(err)
	}
	return g.Status, g.Scores
}

func TestEachFieldIsGradedByItsID(t *testing.T) {
	for reply, want := range map[string]string{
		`{"task_type": "T3", "object_id": "O2", "room_id": "R2", "surface_id": "S1"}`:                  "ok 11111",
		`{"task_type": 3, "object_id": "o2: mug", "room_id": " 2", "surface_id": "s1"}`:                "ok 11111",
		`{"task_type": "T3", "object_id": "O2", "room_id": "R1", "surface_id": "S2"}`:                  "ok 11000",
		`{"task_type": "T1", "object_id": "O9", "room_id": "R2", "surface_id": "R1"}`:                  "ok 00100",
		`{"task_type": "T3", "object_id": "O2", "room_id": "R2", "surface_id": "S1", "abstain": true}`: "ok 00000",
		`the bed`: "unparsed 00000",
	} {
		status, s := graded(t, reply)
		if got := fmt.Sprintf("%s %g%g%g%g%g", status, s["type_acc"], s["obj_acc"], s["room_acc"], s["surface_acc"], s["strict"]); got != want {
			t.Errorf("%s: got %s, want %s", reply, got, want)
		}
		if s["surface_acc_chance"] != 0.25 || math.Abs(s["strict_chance"]-1.0/48) > 1e-9 {
			t.Errorf("chance: %v", s)
		}
	}
}

func FuzzReply(f *testing.F) {
	for _, seed := range []string{`{"task_type": "T3", "object_id": -1, "room_id": [], "surface_id": "S99999999999999999999"}`, `{"abstain": "maybe"}`, "{}"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, reply string) {
		if status, s := graded(t, reply); !status.Scored() || s["strict"] != s["type_acc"]*s["obj_acc"]*s["room_acc"]*s["surface_acc"] {
			t.Errorf("%s: %v", status, s)
		}
	})
}
