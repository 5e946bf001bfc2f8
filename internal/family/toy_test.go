package family_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"rrbench/internal/core/fact"
	"rrbench/internal/core/journal"
	"rrbench/internal/core/prompt"
	"rrbench/internal/core/vocab"
	"rrbench/internal/data/audit"
	"rrbench/internal/data/dataset"
	"rrbench/internal/data/generate"
	"rrbench/internal/data/prior"
	"rrbench/internal/data/task"
	"rrbench/internal/family"
	"rrbench/internal/model"
	"rrbench/internal/model/observer"
	"rrbench/internal/report/explain"
	"rrbench/internal/report/pages"
	"rrbench/internal/run/results"
	"rrbench/internal/run/runner"
	"rrbench/internal/sys/expect"
)

// bare is a family that can be run and scored, and no more. It asks which room a thing is in.
type bare struct{}

var (
	toyPrompt = prompt.Define("toy", "version: 1\nSay which room the thing is in.")
	toySchema = model.SchemaFor[room]("toy")
)

// room is both the truth and the answer.
type room struct {
	Thing string `json:"thing"`
	Room  string `json:"room"`
}

func (bare) Name() string          { return "toy" }
func (bare) Title() string         { return "Whereabouts" }
func (bare) Prompt() string        { return toyPrompt }
func (bare) Schema() *model.Schema { return toySchema }

func readRoom(text []byte) (r room, err error) {
	err = json.Unmarshal(text, &r)
	return r, err
}

func (bare) ReadTruth(_ *vocab.Vocabulary, q *task.Query) (task.Truth, error) {
	return readRoom(q.Truth)
}

func (bare) ReadAnswer(_ *vocab.Vocabulary, _ journal.Question, object json.RawMessage) (task.Answer, error) {
	return readRoom(object)
}

func (bare) ReadMeaning(v *vocab.Vocabulary, q *task.Query) (task.Meaning, error) {
	return task.MeaningOf(v, q, func(v *vocab.Vocabulary, q *task.Query) string { return v.Mentioned(vocab.Object, q.Text)[0] })
}

func (bare) Solve(_ *vocab.Vocabulary, facts []fact.Fact, _ journal.Question, m task.Meaning) task.Answer {
	for _, h := range fact.Histories(facts, m.(string)) {
		return room{m.(string), h.Now().Room}
	}
	return room{}
}

func (r room) Answer() task.Answer  { return r }
func (r room) Claims() []task.Claim { return nil }
func (r room) Abstained() bool      { return r.Room == "" }
func (r room) String() string       { return r.Room }

func (r room) Grade(a task.Answer, _ task.Rules) task.Scores {
	return task.Scores{"correct": task.Point(a.(room).Room == r.Room)}
}

// whole is the same family with its checks, causes, gates and guesser.
type whole struct{ bare }

func (whole) Checks([]*audit.Asked) []audit.Check {
	return []audit.Check{{Name: "toy-room", Finds: "a wrong room", Needs: []audit.Need{audit.Positions}, Query: func(c *audit.Case) {
		for _, s := range (whole{}).Evidence(c).Seen {
			if is := c.Scene.Spot(s.Rest).Room; is != c.Expected.(room).Room {
				c.Report(s.From, s.Thing, "it is in the %s", is)
			}
		}
	}}}
}

func (whole) Terms(t task.Truth) ([]string, []task.Place) { return []string{t.(room).Thing}, nil }

func (whole) Evidence(c *audit.Case) (e audit.Evidence) {
	for _, thing := range c.Things(func(category string) bool { return category == c.Expected.(room).Thing }) {
		e.Seen = append(e.Seen, c.History.At(thing, c.Frame))
	}
	return e
}

func (whole) Needs(_ *vocab.Vocabulary, _ *task.Query, t task.Truth) task.Needs {
	return task.Needs{Places: []task.Claim{{Category: t.(room).Thing, Role: task.Now, Place: task.Place{Room: t.(room).Room}}}}
}

func (whole) Gates() task.Gates { return task.Gates{Logged: []task.Slice{{Name: "toy rooms"}}} }

func (whole) Slots(_ *vocab.Vocabulary, _ *task.Query, t task.Truth) ([]prior.Slot, func([]any) task.Answer) {
	return []prior.Slot{{Category: t.(room).Thing, Outcome: t.(room).Room}}, func(guesses []any) task.Answer {
		guess, _ := guesses[0].(string)
		return room{Room: guess}
	}
}

// toyDataset asks for the room of each thing that the robot moved. The first truth is wrong.
func toyDataset(t *testing.T) (d *dataset.Dataset, queries int) {
	dir := t.TempDir()
	expect.Value(generate.Dataset(t.Context(), dir, generate.Options{Seed: 1, Contexts: 2, Families: family.All[:1]}))
	d = expect.Value(dataset.Open(dir))
	var lines []byte
	for _, q := range expect.Value(d.Queries(family.All)) {
		if q.Kind != "moved" {
			continue
		}
		claim := expect.Value(family.All[0].ReadTruth(d.Vocab, q)).Answer().Claims()[0]
		if queries == 0 {
			claim.Place.Room = "attic"
		}
		queries++
		lines = fmt.Appendf(lines, `{"id": "q%d", "family": "toy", "context": %q, "query": "Which room has the %s?", "truth": {"thing": %[3]q, "room": %q}}`+"\n",
			queries, q.Context, claim.Category, claim.Place.Room)
	}
	expect.NoError(t, os.WriteFile(filepath.Join(dir, task.QueriesFile), lines, 0o644))
	return d, queries
}

func toyRun(t *testing.T, data string, families task.Families) string {
	c := runner.Defaults()
	c.Data, c.Out = data, filepath.Join(t.TempDir(), "run")
	expect.NoError(t, runner.Set("models=sim/ideal", &c), runner.Set("methods=none,log,summary", &c))
	r := expect.Value(runner.New(t.Context(), c, runner.Recall{Families: families}, runner.Program{Families: families,
		Observer: func(profile string, v *vocab.Vocabulary, eyes observer.Eyes, asked task.Lookup) (model.Model, error) {
			return observer.New(profile, v, eyes, family.Answerers(families, asked))
		}}))
	defer r.Close()
	expect.NoError(t, r.Execute(t.Context(), func(int, int) {}))
	return c.Out
}

func TestANewFamilyIsAuditedRunAndReported(t *testing.T) {
	d, n := toyDataset(t)
	for _, c := range []struct {
		family task.Family
		want   []string
	}{
		{whole{}, []string{"toy-room fail [q1]", "truth-place pass", "unseen pass", "toy rooms 0.", "Whereabouts: none 0.00, guesser", "none never-sampled"}},
		{bare{}, []string{"truth-place skipped", "unseen skipped", "needs gates for Whereabouts", "needs a guesser for Whereabouts", "causes are not traced for the toy family"}},
	} {
		families := append(slices.Clip(family.All), c.family)
		var got strings.Builder
		for _, check := range expect.Value(audit.Dataset(t.Context(), d, families, nil)).Checks {
			var ids []string
			for _, f := range check.Findings {
				ids = append(ids, f.ID)
			}
			fmt.Fprintln(&got, check.Name, check.Status, ids)
		}

		dir := toyRun(t, d.Dir, families)
		grading := results.Options{Families: families, Tracks: map[string]results.Track{runner.RecallName: results.Answers(families)}}
		run := expect.Value(results.Load(dir, grading))
		summary := run.Summary()
		for _, cell := range summary.Cells {
			fmt.Fprintf(&got, "%s scores %.2f\n", cell.Method, cell.Score.Mean)
		}
		explained := expect.Value(explain.Run(t.Context(), run, explain.Options{Data: d}))
		fmt.Fprintln(&got, summary.Gates, explained.Skipped)
		for _, row := range explained.Rows {
			fmt.Fprintln(&got, row.Method, row.Cause)
		}
		for _, want := range append(c.want, "none scores 0.00", fmt.Sprintf("summary scores %.2f", float64(n-1)/float64(n))) {
			if !strings.Contains(got.String(), want) {
				t.Errorf("%T: no %q in\n%s", c.family, want, &got)
			}
		}

		out := filepath.Join(t.TempDir(), "report")
		expect.Value(pages.Report(t.Context(), out, []string{dir, d.Dir}, pages.Options{Grading: grading}))
		if index := expect.Value(os.ReadFile(filepath.Join(out, "index.html"))); !strings.Contains(string(index), "Whereabouts") {
			t.Errorf("%T: the report does not show the family", c.family)
		}
	}
}
