package explain

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"rrbench/internal/core/fact"
	"rrbench/internal/core/journal"
	"rrbench/internal/core/vocab"
	"rrbench/internal/data/audit"
	"rrbench/internal/data/dataset"
	"rrbench/internal/data/recording"
	"rrbench/internal/data/task"
	"rrbench/internal/model"
	"rrbench/internal/model/observer"
	"rrbench/internal/run/results"
	"rrbench/internal/run/store"
	"rrbench/internal/sys/expect"
	"rrbench/internal/sys/lists"
	"rrbench/internal/track/runtest"
)

func wantRates(t *testing.T, m *Method, tolerance float64, want map[Measure]float64) {
	t.Helper()
	for measure, rate := range want {
		if got := m.Measures[measure]; got.Of == 0 || math.Abs(got.Rate()-rate) > tolerance {
			t.Errorf("%s: %s is %d of %d, want %.2f", m.Name, measure, got.N, got.Of, rate)
		}
	}
}

func TestPerfectMemoriesMeasureAsPerfect(t *testing.T) {
	_, report := explained(t, runtest.Plan{Data: data, Settings: []string{"methods=[log, summary]"}}.Run(t))
	both := map[Measure]float64{Picks: 1, Placings: 1, ObjectNames: 1, FurnitureNames: 1, RoomNames: 1, LostEarly: 0, LostLate: 0, Counts: 1}
	log, summary := report.Methods[0], report.Methods[1]
	wantRates(t, log, 0, both)
	wantRates(t, log, 0, map[Measure]float64{ShiftsNoted: 0, Invented: 0, RuleHeld: 0})
	wantRates(t, summary, 0, both)
	wantRates(t, summary, 0, map[Measure]float64{ShiftsNoted: 1, Sightings: 1, NeitherHeld: 0})
	if summary.Wrong != 0 || log.Wrong == 0 || log.Causes[NeverSampled] != log.Wrong || report.Findings() != 0 {
		t.Errorf("summary has %d wrong, log %v; findings %v", summary.Wrong, log.Causes, report.Checks)
	}
}

// The noisy observer's errors are seeded by a context's name, and a quarter stick to an instance. So one
// recording under many names gives as many draws as many recordings would, for the price of one.
func TestTheNoisyObserversRatesAreRecovered(t *testing.T) {
	const draws = 400
	graded, _ := explained(t, runtest.Plan{Data: data, Settings: []string{"methods=none", "limit=1"}}.Run(t))
	d, err := dataset.Open(data)
	expect.NoError(t, err)
	e := newInspection(graded, nil, d, movedByRobot(t).Context)
	noisy, err := observer.New("noisy", d.Vocab, func(p model.Picture) (fact.Sight, error) {
		p.Context = e.id
		return d.Sight(p)
	}, nil)
	expect.NoError(t, err)
	whole := store.Window{End: e.journal.Frames - 1}
	measured := newMethod("", "noisy")
	for draw := range draws {
		var req model.Request
		for _, p := range e.shown(whole) {
			p.Context = fmt.Sprint(draw)
			req.Parts = append(req.Parts, model.Part{Kind: model.Frame, Picture: &p})
		}
		reply, err := noisy.Call(t.Context(), req)
		expect.NoError(t, err)
		m := &memory{windows: []store.Window{whole}, watched: true}
		for _, line := range Lines(reply.Text) {
			e.add(&m.final, line, 0)
		}
		m.ever = m.final
		e.measure(m, whole.End, measured)
	}
	wantRates(t, measured, 0.03, map[Measure]float64{Sightings: 1 - 0.15, ObjectNames: 1 - 0.25, FurnitureNames: 1 - 0.28, RoomNames: 1 - 0.14})
	t.Log(measured.Measures)
}

func TestInventedAndLostActionsAreCounted(t *testing.T) {
	g := movedByRobot(t)
	graded, _ := explained(t, runtest.Plan{Data: data, Settings: []string{"methods=none", "limit=1"}}.Run(t))
	d, err := dataset.Open(data)
	expect.NoError(t, err)
	e := newInspection(graded, nil, d, g.Context)
	placings := lists.Where(e.events, func(d event) bool { return d.Verb == fact.Placed })
	m := new(memory)
	for _, d := range placings {
		e.add(&m.ever, d.String(), 0)
	}
	backwards := placings[0].Fact
	backwards.Verb = fact.Picked
	for _, line := range []string{placings[len(placings)-1].String(), backwards.String(), "At 20 s I pressed the safe."} {
		e.add(&m.final, line, 0)
	}
	measured := newMethod("", "")
	e.measure(m, g.Frame, measured)
	lost := measured.Measures[LostEarly].N + measured.Measures[LostMidway].N + measured.Measures[LostLate].N
	if got := measured.Measures; got[Invented] != (Share{2, 3}) || got[Opposite] != (Share{1, 2}) || lost != len(placings)-1 {
		t.Errorf("got %v, of %d placings", got, len(placings))
	}
}

func TestEachPressAndDoorCountsOnce(t *testing.T) {
	e := &inspection{vocab: vocab.Standard(), journal: &journal.Journal{FPS: 1}, readings: map[string][]note{}, pixelsLack: recording.ErrMissing}
	toaster, fridge := journal.Thing{Category: "toaster"}, journal.Spot{Room: "kitchen", Surface: "fridge"}
	for _, f := range []fact.Fact{{T: 10, Verb: fact.Pressed, Thing: toaster}, {T: 26, Verb: fact.Pressed, Thing: toaster},
		{T: 42, Verb: fact.Pressed, Thing: toaster}, {T: 60, Verb: fact.Opened, Where: fridge}, {T: 80, Verb: fact.Closed, Where: fridge}} {
		e.history.add(event{Fact: f, span: span{f.T, always.to}})
	}
	m, measured := new(memory), newMethod("", "")
	e.add(&m.ever, "Pressed the toaster at 15 s. At 30 s pressed the toaster again. At 67 s opened the fridge. At 150 s closed the fridge.", 0)
	e.measure(m, 200, measured)
	wantRates(t, measured, 0.01, map[Measure]float64{Presses: 2.0 / 3, Openings: 1, Closings: 0})
}

func TestAStatedCountIsTakenAtItsWord(t *testing.T) {
	c := &count{inspection: &inspection{vocab: vocab.Standard()}}
	c.Total, c.Unit.Thing.Category = 5, "egg"
	for line, want := range map[string]int{"Eggs to the bed: 2 of 5 done": 2, "3 eggs left": 2, "eggs: 1/5 remaining": 4,
		"e7 put an egg down (act=place, n=4)": 4, "Socks: 2 of 5": -1, "Eggs: 2 of 3": -1} {
		if got, in := c.stated([]string{line}); (in != "") != (want >= 0) || in != "" && got != want {
			t.Errorf("%q gives %d, %v; want %d", line, got, in, want)
		}
	}
}

func check(r *Report, name string) audit.Result {
	return r.Checks[slices.IndexFunc(r.Checks, func(c audit.Result) bool { return c.Name == name })]
}

func TestAWrongTruthIsSuspectAndASharedMistakeIsNot(t *testing.T) {
	g, edited := movedByRobot(t), runtest.Copy(t, data)
	settings := []string{"methods=[log, summary]", fmt.Sprintf("queries=[%q]", g.ID)}
	_, report := explained(t, runtest.Plan{Data: data, Settings: settings, Meddle: answer(selection, g.Category, "bathroom", "cart")}.Run(t))
	if len(report.Suspects) != 1 || !report.Suspects[0].Confirmed || check(report, suspectCheck).Status != audit.Pass {
		t.Errorf("a shared mistake gives %+v", report.Suspects)
	}

	g.Truth = json.RawMessage(fmt.Sprintf(`[{"category": %q, "room": "bathroom", "surface": "cart"}]`, g.Category))
	line, _ := json.Marshal(g.Query)
	expect.NoError(t, os.WriteFile(filepath.Join(edited, dataset.QueriesFile), line, 0o666))
	_, report = explained(t, runtest.Plan{Data: edited, Settings: settings}.Run(t))
	if found := check(report, suspectCheck); found.Status != audit.Fail || found.Findings[0].ID != g.ID {
		t.Errorf("a wrong truth gives %+v", found)
	}
}

func TestUnequalTermsAreFound(t *testing.T) {
	plan := runtest.Plan{Data: data, Settings: []string{"methods=[speech, log]", "families=find", "limit=1"}}
	plan.Out = plan.Run(t)
	graded, report := explained(t, plan.Out)
	if found := check(report, "fairness"); found.Status != audit.Pass {
		t.Fatalf("equal terms give %+v", found)
	}

	w, err := store.Create(plan.Out)
	expect.NoError(t, err)
	calls, err := w.Calls(graded.Rows[0].Calls...)
	expect.NoError(t, err)
	calls[0].Request.Parts[0].Text += " The answer is the sofa."
	expect.NoError(t, w.PutCall(calls[0]))
	expect.NoError(t, w.Close())
	plan.Settings = append(plan.Settings, "methods=log", "repeats=2")
	_, report = explained(t, plan.Run(t))
	if text := fmt.Sprint(check(report, "fairness").Findings); !strings.Contains(text, "differ in the shared instructions") || !strings.Contains(text, "repeats: 2") {
		t.Errorf("unequal terms give %s", text)
	}
}

func TestTheDeclaredCapsAreThoseInForce(t *testing.T) {
	for budget, want := range map[string]string{"off": "800", "16000": "9600"} {
		plan := runtest.Plan{Data: data, Settings: []string{"methods=summary", "families=find", "limit=1", "budget=" + budget}}
		_, report := explained(t, plan.Run(t))
		if !slices.Equal(report.Declared, []string{"summary: summary.words = " + want}) {
			t.Errorf("with the budget %s: %q", budget, report.Declared)
		}
	}
}

func TestWithoutTheDatasetTheWordsAreStillFollowed(t *testing.T) {
	g := movedByRobot(t)
	lost := inProse(faults(g)["dropped at last"].say)
	graded, err := results.Load(runtest.Plan{Data: data, Meddle: lost, Settings: []string{"methods=summary", fmt.Sprintf("queries=[%q]", g.ID)}}.Run(t), runtest.Grading())
	expect.NoError(t, err)
	report, err := Run(t.Context(), graded, Options{})
	expect.NoError(t, err)
	if check(report, suspectCheck).Status != audit.Skipped || check(report, "fairness").Status != audit.Skipped {
		t.Errorf("one method alone gives %+v", report.Checks)
	}
	var text bytes.Buffer
	expect.NoError(t, report.WriteText(&text, graded.Manifest.Setups))
	if report.Rows[0].Cause != Lost || report.Methods[0].Measures[Picks].Of != 0 || !strings.Contains(text.String(), "In 1 of 1 contexts, the recording was not read") {
		t.Errorf("got %+v and\n%s", report.Rows, &text)
	}
}

func TestOtherRecordingsAreRefused(t *testing.T) {
	other := runtest.Copy(t, data)
	graded, _ := explained(t, runtest.Plan{Data: other, Settings: []string{"methods=none", "limit=1"}}.Run(t))
	expect.NoError(t, os.RemoveAll(filepath.Join(other, "contexts", movedByRobot(t).Context)))
	if _, err := OpenData(graded.Manifest, ""); err == nil || !strings.Contains(err.Error(), "other recordings") {
		t.Errorf("got %v", err)
	}
	if _, err := OpenData(graded.Manifest, data); err != nil {
		t.Errorf("a moved dataset: %v", err)
	}
}

func TestAnEarlierReportChangesNothingButTheWork(t *testing.T) {
	first := queries(t, func(*task.Query) bool { return true })[0]
	plan := runtest.Plan{Data: data, Settings: []string{"models=sim/noisy", "methods=[uniform, tagged]", "contexts=" + first.Context}}
	plan.Out = plan.Run(t)
	_, earlier := explained(t, plan.Out)
	plan.Settings[2] = "families=routine"
	graded, fresh := explained(t, plan.Run(t))
	d, err := dataset.Open(data)
	expect.NoError(t, err)
	renewed, err := Run(t.Context(), graded, Options{Data: d, Earlier: earlier})
	expect.NoError(t, err)
	if !reflect.DeepEqual(renewed, fresh) || renewed.parts[first.Context] != earlier.parts[first.Context] {
		t.Error("the renewed report differs from a fresh one, or did its work again")
	}
	wrong := lists.Where(graded.Rows, func(row *results.Row) bool { return row.Scores["correct"] == 0 })
	if len(wrong) == 0 || len(fresh.Rows) != len(wrong) {
		t.Errorf("%d wrong rows have %d causes", len(wrong), len(fresh.Rows))
	}
}

// BenchmarkRun audits the run in RRBENCH_RUN, or a small one.
func BenchmarkRun(b *testing.B) {
	dir := os.Getenv("RRBENCH_RUN")
	if dir == "" {
		dir = runtest.Plan{Data: data, Settings: []string{"models=sim/noisy"}}.Run(b)
	}
	run := expect.Value(results.Load(dir, runtest.Grading()))
	d := expect.Value(OpenData(run.Manifest, ""))
	for b.Loop() {
		expect.Value(Run(b.Context(), run, Options{Data: d, Beliefs: true}))
	}
}
