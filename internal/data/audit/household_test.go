package audit_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"rrbench/internal/data/audit"
	"rrbench/internal/data/dataset"
	"rrbench/internal/data/generate"
	"rrbench/internal/data/life"
	"rrbench/internal/data/recording"
	"rrbench/internal/data/task"
	"rrbench/internal/family"
	"rrbench/internal/sys/expect"
	"rrbench/internal/sys/lists"
)

// plot is a dataset of lived-in homes with every fault planted at once, so that each recording is watched only once.
type plot struct {
	*testing.T
	source  *dataset.Dataset
	sound   []*task.Query
	writer  *dataset.Writer
	written []*task.Query
}

// sow plants a fault in a copy of each query that suits it, or with a copy of its recording in the first, and gives their ids.
func (g *plot) sow(n int, f homeFault) (ids []string) {
	for _, q := range lists.Where(g.sound, f.in) {
		p := &specimen{T: g.T, query: new(task.Query)}
		deepCopy(p.query, q)
		p.query.ID, p.query.Twin = fmt.Sprintf("%s-%d", q.ID, n), ""
		p.truth = expect.Value(expect.Value(family.All.Get(q.Family)).ReadTruth(g.source.Vocab, p.query))
		if f.how == edited {
			p.copyRecording(expect.Value(g.source.Recording(q.Context)).(*recording.Drawn))
			p.query.Context = fmt.Sprint("edited", n)
			p.journal.Context, p.scene.House.ID = p.query.Context, p.query.Context
		}
		f.plant(p, g)
		p.query.Truth = expect.Value(json.Marshal(p.truth))
		g.written, ids = append(append(g.written, p.query), p.more...), append(ids, p.query.ID)
		if f.how == edited {
			expect.Value(0, g.writer.AddHouse(p.scene.House))
			expect.Value(0, g.writer.AddDrawn(&p.journal, &p.scene, &p.timeline))
			return append(ids, p.query.Context)
		}
	}
	return ids
}

func newPlot(t *testing.T, dir string) *plot {
	source := t.TempDir()
	dials := life.Dials{Minutes: 20, Days: 4, Things: 80, People: [2]int{2, 2}}
	expect.Value(generate.Dataset(t.Context(), source, generate.Options{Seed: 5, Contexts: 3, Dials: dials, Families: family.All}))
	g := &plot{T: t, source: expect.Value(dataset.Open(source))}
	g.sound, g.writer = expect.Value(g.source.Queries(family.All)), expect.Value(dataset.Create(dir, g.source.Manifest))
	for _, id := range expect.Value(g.source.Contexts()) {
		rec := expect.Value(g.source.Recording(id)).(*recording.Drawn)
		expect.Value(0, g.writer.AddHouse(expect.Value(rec.Scene()).House))
		expect.Value(0, g.writer.AddDrawn(rec.Journal(), expect.Value(rec.Scene()), rec.Timeline()))
	}
	g.written = slices.Clone(g.sound)
	return g
}

func TestEveryCheckOfALivedInHomeFindsAPlantedFaultAndNothingElse(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	g := newPlot(t, dir)
	var planted [][]string
	for n, f := range homeFaults {
		planted = append(planted, g.sow(n, f))
	}
	expect.Value(0, g.writer.AddQueries(g.written...))
	expect.Value(0, g.writer.Close())
	results := map[string]audit.Result{}
	for _, result := range expect.Value(audit.Dataset(t.Context(), expect.Value(dataset.Open(dir)), family.All, nil)).Checks {
		results[result.Name] = result
		if !slices.ContainsFunc(homeFaults, func(f homeFault) bool { return f.check == result.Name }) {
			t.Errorf("no fault is planted for %s", result.Name)
		}
		for _, found := range result.Findings {
			if strings.Contains(found.Message, "but the recording shows") && (found.Frame == nil || found.Thing == nil) {
				t.Errorf("a wrong truth has no picture: %+v", found)
			}
			if slices.ContainsFunc(g.sound, func(q *task.Query) bool { return q.ID == found.ID || q.Context == found.ID }) {
				t.Errorf("%s on a generated dataset: %+v", result.Name, found)
			}
		}
	}
	for n, f := range homeFaults {
		missed := lists.Where(planted[n], func(id string) bool {
			return !slices.ContainsFunc(results[f.check].Findings, func(found audit.Finding) bool { return found.ID == id && strings.Contains(found.Message, f.says) })
		})
		if len(missed) == len(planted[n]) || f.how == always && len(missed) > 0 {
			t.Errorf("%s/%s: planted in %d, and no finding says %q of %v", f.check, f.name, len(planted[n]), f.says, missed)
		}
	}
	// Of all that was planted, only one query's words are past understanding.
	if reason := results["truth-place"].Reason; !strings.HasPrefix(reason, "1 of") || !strings.Contains(reason, `"thingamajig" is not understood`) {
		t.Errorf("a query by hand is not reported as skipped: %q", reason)
	}
}

func TestTheAuditCallsNothingThatMeasuresOrReadsForTheGenerator(t *testing.T) {
	shared := regexp.MustCompile(`Scene\.(Rest|Spot|On|Below)\(|(House|\bh)\.(RoomAt|Tells|Named|Unique|Aliases)\(|\.(Covers|Local|Resolve|Words)\(|` +
		`recording\.(Sight|NextTo)|Timeline\(\)\.Events|"rrbench/internal/(core/fact|data/life|data/generate)"`)
	files := slices.Concat(expect.Value(filepath.Glob("*.go")), expect.Value(filepath.Glob("../../family/*/checks*.go")))
	for _, file := range lists.Where(files, func(file string) bool { return !strings.HasSuffix(file, "_test.go") }) {
		if call := shared.Find(expect.Value(os.ReadFile(file))); call != nil {
			t.Errorf("%s uses %s", file, call)
		}
	}
}
