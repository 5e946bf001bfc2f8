package audit_test

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"rrbench/internal/core/journal"
	"rrbench/internal/data/audit"
	"rrbench/internal/data/dataset"
	"rrbench/internal/data/generate"
	"rrbench/internal/data/recording"
	"rrbench/internal/data/task"
	"rrbench/internal/family"
	"rrbench/internal/sim/world"
	"rrbench/internal/sys/expect"
)

// specimen is one query and its context, in a dataset of their own, to plant a fault in.
type specimen struct {
	*testing.T
	dir      string
	query    *task.Query
	more     []*task.Query
	truth    task.Truth
	journal  journal.Journal
	scene    world.Scene
	timeline world.Timeline
	// clean measures the context as it was before the fault.
	clean *audit.Case
}

func newSpecimen(t *testing.T, source *dataset.Dataset, wanted func(*task.Query) bool) *specimen {
	queries := expect.Value(source.Queries(family.All))
	at := slices.IndexFunc(queries, wanted)
	if at < 0 {
		t.Fatal("the dataset has no query of the kind needed")
	}
	p := &specimen{T: t, dir: t.TempDir(), query: queries[at]}
	p.truth = expect.Value(expect.Value(family.All.Get(p.query.Family)).ReadTruth(source.Vocab, p.query))
	rec := expect.Value(source.Recording(p.query.Context))
	p.copyRecording(rec.(*recording.Drawn))
	p.clean = expect.Value(audit.NewCase(source.Vocab, rec, expect.Value(family.All.Get(p.query.Family)), p.query, p.truth))
	return p
}

func (p *specimen) copyRecording(rec *recording.Drawn) {
	p.scene = world.Scene{}
	deepCopy(&p.journal, rec.Journal())
	deepCopy(&p.scene, expect.Value(rec.Scene()))
	deepCopy(&p.timeline, rec.Timeline())
}

func deepCopy(to, from any) {
	if err := json.Unmarshal(expect.Value(json.Marshal(from)), to); err != nil {
		panic(err)
	}
}

// audit writes the specimen out, and gives one check's result for it.
func (p *specimen) audit(name string) audit.Result {
	p.query.Truth = expect.Value(json.Marshal(p.truth))
	dir := expect.Value(os.MkdirTemp(p.dir, ""))
	w := expect.Value(dataset.Create(dir, dataset.Manifest{}))
	for _, err := range []error{
		w.AddHouse(p.scene.House), w.AddDrawn(&p.journal, &p.scene, &p.timeline), w.AddQueries(append(p.more, p.query)...), w.Close(),
	} {
		if err != nil {
			p.Fatal(err)
		}
	}
	report := expect.Value(audit.Dataset(p.Context(), expect.Value(dataset.Open(dir)), family.All, nil))
	return report.Checks[slices.IndexFunc(report.Checks, func(r audit.Result) bool { return r.Name == name })]
}

// lay adds a thing that lies all along just beside where another was at a frame.
func (p *specimen) lay(category string, beside, frame int) {
	at := p.timeline.At(frame).Things[beside].At.Mul(1000)
	p.scene.Things = append(p.scene.Things, journal.Thing{Category: category, Colour: "white"})
	p.timeline.Things = append(p.timeline.Things, nil)
	if p.timeline.Within != nil {
		p.timeline.Within = append(p.timeline.Within, nil)
	}
	deepCopy(&p.timeline.Things[len(p.timeline.Things)-1], [][5]int{{0, int(at.X()) + 40, int(at.Y()) + 40, int(at.Z()), 0}})
}

// jump moves a thing at a frame, in one step, to where it is at the query frame.
func (p *specimen) jump(thing, frame int) {
	keys := [][5]int{}
	for _, k := range [][2]int{{0, 0}, {frame - 1, 0}, {frame, p.query.Frame}} {
		at := p.timeline.At(k[1]).Things[thing].At.Mul(1000)
		keys = append(keys, [5]int{k[0], int(at.X()), int(at.Y()), int(at.Z()), 0})
	}
	p.timeline.Things[thing] = nil
	deepCopy(&p.timeline.Things[thing], keys)
}

func generated(t *testing.T) *dataset.Dataset {
	dir := t.TempDir()
	expect.Value(generate.Dataset(t.Context(), dir, generate.Options{Seed: 5, Contexts: 4, Families: family.All}))
	return expect.Value(dataset.Open(dir))
}

func TestEveryCheckFindsAPlantedFaultAndNothingElse(t *testing.T) {
	source := generated(t)
	for _, result := range expect.Value(audit.Dataset(t.Context(), source, family.All, nil)).Checks {
		if result.Status != audit.Pass {
			t.Errorf("%s on a generated dataset: %+v", result.Name, result)
		}
		if !slices.ContainsFunc(faults, func(f fault) bool { return f.check == result.Name }) {
			t.Errorf("no fault is planted for %s", result.Name)
		}
	}
	for _, f := range faults {
		t.Run(f.check+"/"+f.name, func(t *testing.T) {
			t.Parallel()
			p := newSpecimen(t, source, f.in)
			f.plant(p)
			result := p.audit(f.check)
			if result.Status != audit.Fail || !slices.ContainsFunc(result.Findings, func(found audit.Finding) bool { return strings.Contains(found.Message, f.says) }) {
				t.Fatalf("want a finding that says %q, got %+v", f.says, result)
			}
			p.query.Flags = []string{f.check}
			if result := p.audit(f.check); len(result.Findings) > 0 {
				t.Errorf("the query is flagged, yet: %+v", result.Findings)
			}
		})
	}
}

func TestAMissingFileFailsIntegrityAndPassesNothingThatNeedsIt(t *testing.T) {
	dir := t.TempDir()
	expect.Value(generate.Dataset(t.Context(), dir, generate.Options{Seed: 1, Contexts: 1, Families: family.All[:1]}))
	if err := os.Remove(expect.Value(filepath.Glob(filepath.Join(dir, "contexts", "*", "timeline.json")))[0]); err != nil {
		t.Fatal(err)
	}
	var text bytes.Buffer
	if err := expect.Value(audit.Dataset(t.Context(), expect.Value(dataset.Open(dir)), family.All, nil)).WriteText(&text); err != nil {
		t.Fatal(err)
	}
	words := strings.Join(strings.Fields(text.String()), " ")
	for _, want := range []string{"leak skipped 1 of 1 contexts", "truth-place skipped", "same-place pass", "integrity fail", "timeline.json"} {
		if !strings.Contains(words, want) {
			t.Errorf("no %q in\n%s", want, &text)
		}
	}
}
