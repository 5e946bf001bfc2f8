package generate_test

import (
	"bytes"
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"rrbench/internal/core/journal"
	"rrbench/internal/data/audit"
	"rrbench/internal/data/dataset"
	"rrbench/internal/data/generate"
	"rrbench/internal/data/task"
	"rrbench/internal/family"
	"rrbench/internal/family/resume"
	"rrbench/internal/family/routine"
	"rrbench/internal/sim/house"
	"rrbench/internal/sim/render"
	"rrbench/internal/sys/expect"
)

func generated(t *testing.T, o generate.Options) (*dataset.Dataset, generate.Summary) {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "data")
	summary, err := generate.Dataset(t.Context(), dir, o)
	if err != nil {
		t.Fatal(err)
	}
	return expect.Value(dataset.Open(dir)), summary
}

func requireCleanAudit(t *testing.T, data *dataset.Dataset) {
	t.Helper()
	for _, check := range expect.Value(audit.Dataset(t.Context(), data, family.All, nil)).Checks {
		if check.Status != audit.Pass {
			t.Errorf("%s: %s %+v", check.Name, check.Status, check.Findings)
		}
	}
}

func TestADatasetIsValid(t *testing.T) {
	data, summary := generated(t, generate.Options{Seed: 7, Contexts: 5, Families: family.All})
	requireCleanAudit(t, data)
	contexts := expect.Value(data.Contexts())
	if len(contexts) != 15 || summary.Contexts != 15 {
		t.Errorf("got contexts %q, want 5 of each script", contexts)
	}
	for _, id := range contexts {
		if j := expect.Value(data.Recording(id)).Journal(); j.Time(j.Frames) < 6*60 || j.Time(j.Frames) > 15*60 {
			t.Errorf("%s lasts %.0f s", id, j.Time(j.Frames))
		}
	}
	queries := expect.Value(data.Queries(family.All))
	for _, f := range family.All {
		own := slices.DeleteFunc(slices.Clone(queries), func(q *task.Query) bool { return q.Family != f.Name() })
		twins := slices.DeleteFunc(slices.Clone(own), func(q *task.Query) bool { return q.Twin == "" })
		if len(own) == 0 || 2*len(twins) < len(own) {
			t.Errorf("%s has %d queries, %d in twins", f.Name(), len(own), len(twins))
		}
		for _, q := range twins {
			checkTwins(t, data, f, q, own[slices.IndexFunc(own, func(twin *task.Query) bool { return twin.ID == q.Twin })])
		}
	}
	for _, q := range queries {
		checkEvidence(t, data, q)
	}
}

func checkTwins(t *testing.T, data *dataset.Dataset, f task.Family, q, twin *task.Query) {
	view := func(q *task.Query) []byte {
		return expect.Value(expect.Value(data.Recording(q.Context)).JPEG(t.Context(), journal.Exo1, q.Frame))[0]
	}
	if twin.Twin != q.ID || data.House(q.Context) != data.House(twin.Context) || !reflect.DeepEqual(q.Question(), twin.Question()) {
		t.Errorf("%s and %s are not put alike", q.ID, twin.ID)
	}
	if q.ID < twin.ID && !bytes.Equal(view(q), view(twin)) {
		t.Errorf("%s and %s differ in their current view", q.ID, twin.ID)
	}
	own, other := expect.Value(f.ReadTruth(data.Vocab, q)), expect.Value(f.ReadTruth(data.Vocab, twin))
	if other.Grade(own.Answer(), task.Rules{})["correct"] != 0 {
		t.Errorf("%s satisfies both %s and %s", own.Answer(), q.ID, twin.ID)
	}
}

func checkEvidence(t *testing.T, data *dataset.Dataset, q *task.Query) {
	r := expect.Value(data.Recording(q.Context))
	for _, e := range q.Evidence {
		if !slices.Contains(r.Journal().Sampled(q.Frame), e.Frame) || expect.Value(r.Coverage(journal.Exo1, e.Frame)).Things[e.Thing].Pixels < 200 {
			t.Errorf("%s: writers do not see the evidence %+v", q.ID, e)
		}
		whole := render.New(expect.Value(r.Scene())).Unhidden(expect.Value(r.State(e.Frame)), journal.Exo1, e.Thing)
		if shown := expect.Value(r.Coverage(journal.Exo1, e.Frame)).Things[e.Thing].Pixels; shown > whole || shown < whole*6/10 {
			t.Errorf("%s: the evidence %+v shows %d of its %d pixels", q.ID, e, shown, whole)
		}
	}
}

func files(dir string) map[string]string {
	contents := map[string]string{}
	expect.Value(0, fs.WalkDir(os.DirFS(dir), ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			contents[path] = string(expect.Value(os.ReadFile(filepath.Join(dir, path))))
		}
		return err
	}))
	return contents
}

var resumeOnly = task.Families{resume.Family{}}

func TestOnlyTheOptionsDecideTheBytes(t *testing.T) {
	one, _ := generated(t, generate.Options{Seed: 3, Contexts: 3, Families: family.All, Workers: 1})
	many, _ := generated(t, generate.Options{Seed: 3, Contexts: 3, Families: family.All, Workers: 5})
	if !reflect.DeepEqual(files(one.Dir), files(many.Dir)) {
		t.Error("the number of workers changes the dataset")
	}
	const first = "contexts/tasks000_0/timeline.json"
	for _, o := range []generate.Options{{Seed: 4}, {Seed: 3, Split: generate.Dev}} {
		o.Contexts, o.Families = 1, resumeOnly
		other, _ := generated(t, o)
		plan := func(d *dataset.Dataset) []house.Room {
			return expect.Value(expect.Value(d.Recording("tasks000_0")).Scene()).House.Rooms
		}
		if files(other.Dir)[first] == files(one.Dir)[first] || reflect.DeepEqual(plan(other), plan(one)) {
			t.Errorf("seed %d and split %q repeat another dataset", o.Seed, o.Split)
		}
	}
}

func TestGivenHousesBelongToOneSplit(t *testing.T) {
	var houses []*house.House
	for seed, id := range strings.Split("a b c d e f g h", " ") {
		houses = append(houses, house.Generate(id, uint64(seed)))
	}
	var foreign []string
	for _, split := range []string{generate.Dev, generate.Test} {
		data, summary := generated(t, generate.Options{Contexts: 1, Families: resumeOnly, Houses: houses, Split: split})
		foreign = append(foreign, summary.LeftOut["they belong to the other split"]...)
		if h := expect.Value(expect.Value(data.Recording("tasks000_0")).Scene()).House; h.Palette != split {
			t.Errorf("house %s of %s has the palette of %s", h.ID, split, h.Palette)
		}
	}
	if slices.Sort(foreign); strings.Join(foreign, "") != "abcdefgh" {
		t.Errorf("the splits leave out %q between them, want each house once", foreign)
	}
}

func TestHousesOfDifferentSeedsHaveDifferentIDs(t *testing.T) {
	one, _ := generated(t, generate.Options{Seed: 1, Contexts: 1, Families: resumeOnly})
	other, _ := generated(t, generate.Options{Seed: 2, Contexts: 1, Families: resumeOnly})
	if context := expect.Value(one.Contexts())[0]; one.House(context) == other.House(context) {
		t.Errorf("both houses are %s", one.House(context))
	}
}

func TestAnUnsuitableHouseIsNamed(t *testing.T) {
	bare, home := house.Generate("bare", 1), house.Generate("home", 2)
	bare.Furniture = bare.Furniture[:1]
	o := generate.Options{Contexts: 1, Families: task.Families{routine.Family{}}, Houses: []*house.House{bare, home}}
	if _, summary := generated(t, o); !strings.Contains(summary.Text(family.All), "a name of its own: bare\n") {
		t.Errorf("the summary is %q", summary.Text(family.All))
	}
	dir := filepath.Join(t.TempDir(), "data")
	o.Houses = o.Houses[:1]
	if _, err := generate.Dataset(t.Context(), dir, o); err == nil || !strings.Contains(err.Error(), "no house suits Routine (in bare") {
		t.Errorf("got %v", err)
	}
	requireAbsent(t, dir)
}

func TestAnInterruptionLeavesNothing(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	dir := filepath.Join(t.TempDir(), "data")
	_, err := generate.Dataset(ctx, dir, generate.Options{Contexts: 1000, Families: resumeOnly, Workers: 1, Progress: func(int, int) { interrupt() }})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	requireAbsent(t, dir)
}

func requireAbsent(t *testing.T, dir string) {
	t.Helper()
	if _, err := os.Stat(dir); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("%s is left behind", dir)
	}
}

func TestRealHousesAreValid(t *testing.T) {
	houses := expect.Value(house.ReadProcTHOR(expect.Sample(t, "procthor", "houses")))
	data, summary := generated(t, generate.Options{Contexts: 3, Families: family.All, Houses: houses})
	if requireCleanAudit(t, data); summary.Houses < 5 {
		t.Errorf("only %d houses are used", summary.Houses)
	}
}

func TestASparseHouseIsFurnishedAndUsed(t *testing.T) {
	houses := expect.Value(house.ReadProcTHOR(expect.Sample(t, "procthor", "houses", "house_26.json")))
	data, _ := generated(t, generate.Options{Contexts: 1, Families: family.All, Houses: houses})
	requireCleanAudit(t, data)
}

func BenchmarkDataset(b *testing.B) {
	for seed := uint64(0); b.Loop(); seed++ {
		expect.Value(generate.Dataset(b.Context(), b.TempDir(), generate.Options{Seed: seed, Contexts: 5, Families: family.All}))
	}
}
