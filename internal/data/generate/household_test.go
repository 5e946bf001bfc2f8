package generate_test

import (
	"bytes"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"testing"

	"rrbench/internal/core/fact"
	"rrbench/internal/data/dataset"
	"rrbench/internal/data/generate"
	"rrbench/internal/data/life"
	"rrbench/internal/data/recording"
	"rrbench/internal/data/task"
	"rrbench/internal/family"
	"rrbench/internal/sys/expect"
	"rrbench/internal/sys/lists"
	"rrbench/internal/sys/textfile"
)

func TestAHouseholdsQueriesFollowFromTheirEvidence(t *testing.T) {
	dials := life.Dials{Minutes: 20, Days: 4, Things: 90, People: [2]int{2, 2}}
	data, summary := generated(t, generate.Options{Seed: 3, Contexts: 2, Families: family.All, Dials: dials})
	if summary.Houses != 1 || len(summary.Queries) != len(family.All) || summary.Twins["find"] == 0 {
		t.Errorf("want all families and some twins in one house; got %+v", summary)
	}
	queries := expect.Value(data.Queries(family.All))
	for _, q := range queries {
		f := expect.Value(family.All.Get(q.Family)).(task.Solver)
		truth := expect.Value(f.ReadTruth(data.Vocab, q))
		answer := expect.Value(task.Solve(f, data.Vocab, fact.Read(evidenceText(t, data, q)), q))
		if truth.Grade(answer, task.Rules{})["correct"] != 1 {
			t.Errorf("%s %q: its evidence gives %s, not %s", q.ID, q.Text, answer, truth.Answer())
		}
		for _, twin := range lists.Where(queries, func(twin *task.Query) bool { return twin.ID == q.Twin }) {
			other := expect.Value(f.ReadTruth(data.Vocab, twin))
			if twin.Twin != q.ID || !reflect.DeepEqual(twin.Question(), q.Question()) || other.Grade(answer, task.Rules{})["correct"] == 1 {
				t.Errorf("%s and %s are no twins", q.ID, twin.ID)
			}
		}
	}
}

func TestTheLongestRecordingWouldOpen(t *testing.T) {
	dials := life.Dials{Minutes: 30, Days: 2, Things: 150, People: [2]int{6, 6}}
	data, _ := generated(t, generate.Options{Seed: 5, Contexts: 1, Families: family.All, Dials: dials})
	for name, most := range map[string]int{"context.json": textfile.MaxValues, "timeline.json": dataset.MaxKeyValues} {
		text := expect.Value(os.ReadFile(filepath.Join(data.Dir, "contexts", "home000_0", name)))
		if n := bytes.Count(text, []byte(",")); n*life.MaxHours > most || len(text)*life.MaxHours > textfile.MaxJSON {
			t.Errorf("an hour's %s has %d values in %d bytes", name, n, len(text))
		}
	}
}

// evidenceText is what the ideal observer would write of a query's evidence, in the stored recording.
func evidenceText(t *testing.T, data *dataset.Dataset, q *task.Query) string {
	t.Helper()
	r := expect.Value(data.Recording(q.Context))
	j := r.Journal()
	if age := j.Clock(q.Frame) - j.Clock(q.Evidence[0].Frame); q.EvidenceAge != age {
		t.Errorf("%s: its evidence is %g s old, not %g", q.ID, age, q.EvidenceAge)
	}
	var facts []fact.Fact
	for _, e := range q.Evidence {
		if !slices.Contains(j.Sampled(q.Frame), e.Frame) {
			t.Errorf("%s: no writer sees frame %d", q.ID, e.Frame)
		}
		facts = append(facts, expect.Value(recording.Sight(r, j.MainCamera(), e.Frame)).Facts(j.Clock(e.Frame))...)
	}
	return fact.Write(facts)
}

func BenchmarkHousehold(b *testing.B) {
	dials := life.Dials{Minutes: 60, Days: 7, Things: 150, People: [2]int{2, 4}}
	for b.Loop() {
		expect.Value(generate.Dataset(b.Context(), b.TempDir(), generate.Options{Seed: 41, Contexts: 2, Families: family.All, Dials: dials}))
	}
}
