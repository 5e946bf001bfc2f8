package harness_test

import (
	"cmp"
	"path/filepath"
	"slices"
	"testing"

	"rrbench/internal/data/dataset"
	"rrbench/internal/data/generate"
	"rrbench/internal/data/life"
	"rrbench/internal/data/task"
	"rrbench/internal/family"
	"rrbench/internal/memory/harness"
	"rrbench/internal/model"
	"rrbench/internal/model/observer"
	"rrbench/internal/sys/lists"
)

// benchmark is a small generated dataset.
type benchmark struct {
	data    *dataset.Dataset
	queries []*task.Query
	// budget, if set, replaces the usual one.
	budget harness.Budget
}

// all is the slice that has every query.
const all = ""

// score is a method's share of right answers, with perfect sight, among the queries of a family or with a tag.
func (b benchmark) score(t *testing.T, name, slice string) float64 {
	right, marks := 0.0, b.marks(t, name, slice)
	for _, mark := range marks {
		right += mark
	}
	return right / float64(len(marks))
}

// marks gives "correct" for each of those queries, by id.
func (b benchmark) marks(t *testing.T, name, slice string) map[string]float64 {
	solvers := family.Answerers(family.All, task.NewLookup(b.queries))
	observer := must[model.Model](t)(observer.New("ideal", b.data.Vocab, b.data.Sight, solvers))
	settings := harness.Defaults()
	settings.Budget = cmp.Or(b.budget, settings.Budget)
	h := must[*harness.Harness](t)(harness.New(settings.For(b.data.Manifest.LivedIn), b.data.Vocab))
	method, memories := must[*harness.Method](t)(h.Method(t.Context(), name)), map[string]*harness.Memory{}
	marks := map[string]float64{}
	for _, q := range b.queries {
		if slice != all && q.Family != slice && !slices.Contains(q.Tags, slice) {
			continue
		}
		if memories[q.Context] == nil {
			r, err := b.data.Recording(q.Context)
			if err != nil {
				t.Fatal(err)
			}
			memories[q.Context] = must[*harness.Memory](t)(method.Memory(r.Journal(), observer, harness.Hooks{}))
		}
		evidence := lists.Map(q.Evidence, func(e task.Evidence) int { return e.Frame })
		f := must[task.Family](t)(family.All.Get(q.Family))
		req := must[model.Request](t)(memories[q.Context].Reading(harness.Reader{Model: observer, Evidence: evidence}).Request(t.Context(), q.Question(), "", task.FormOf(f, b.data.Manifest.LivedIn).Schema))
		_, scores, err := task.Grade(f, b.data.Vocab, q, must[model.Reply](t)(observer.Call(t.Context(), req)).Text, task.Rules{})
		if err != nil {
			t.Fatal(err)
		}
		marks[q.ID] = scores["correct"]
	}
	if len(marks) == 0 {
		t.Fatalf("the dataset has no %s queries", slice)
	}
	return marks
}

func TestScoresWithPerfectSight(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "data")
	must[generate.Summary](t)(generate.Dataset(t.Context(), dir, generate.Options{Seed: 11, Contexts: 4, Families: family.All}))
	b := benchmark{data: must[*dataset.Dataset](t)(dataset.Open(dir))}
	b.queries = must[[]*task.Query](t)(b.data.Queries(family.All))

	for name, solved := range map[string][]string{
		"tracker": family.All.Names(), "summary": family.All.Names(), "tagged": family.All.Names(), "log": {"own", "self", "resume"},
	} {
		for _, slice := range solved {
			if got := b.score(t, name, slice); got < 0.98 {
				t.Errorf("%s scores %.2f on %s with perfect sight", name, got, slice)
			}
		}
	}
	for name, hidden := range map[string][]string{"none": {"find", "restore"}, "log": {"other", "observed"}} {
		for _, slice := range hidden {
			if got := b.score(t, name, slice); got > 0 {
				t.Errorf("%s scores %.2f on %s, of which it can know nothing", name, got, slice)
			}
		}
	}
	if spoken, observed := b.score(t, "speech", "self"), b.score(t, "speech", "observed"); spoken < 0.5 || observed > 0 {
		t.Errorf("the transcript alone scores %.2f on spoken rules and %.2f on observed ones", spoken, observed)
	}
	// In Resume, "nothing is done yet" is sometimes right, but never for both twins.
	guesses, pairs := b.marks(t, "none", "resume"), 0
	for _, q := range b.queries {
		if q.Family == "resume" && q.Twin != "" {
			if pairs++; guesses[q.ID]+guesses[q.Twin] > 1 {
				t.Errorf("none is right about both %s and its twin", q.ID)
			}
		}
	}
	if got := b.score(t, "none", "resume"); pairs == 0 || got > 0.17 {
		t.Errorf("none scores %.2f on Resume, above chance, with %d twins", got, pairs)
	}
}

func TestPerfectSightAnswersAHousehold(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "data")
	dials := life.Dials{Minutes: 15, Days: 3, Things: 80, People: [2]int{2, 2}}
	must[generate.Summary](t)(generate.Dataset(t.Context(), dir, generate.Options{Seed: 11, Contexts: 1, Families: family.All, Dials: dials}))
	b := benchmark{data: must[*dataset.Dataset](t)(dataset.Open(dir))}
	b.queries = must[[]*task.Query](t)(b.data.Queries(family.All))
	for name, least := range map[string]float64{"oracle": 1, "full": 1, "tracker": 0.9, "search": 0.8} {
		if got := b.score(t, name, all); got < least {
			t.Errorf("%s scores %.2f on %d queries", name, got, len(b.queries))
		}
	}
	// One search cannot follow a chain of clues, so tagged needs room for all of its notes.
	b.budget = 200_000
	if got := b.score(t, "tagged", all); got < 1 {
		t.Errorf("tagged scores %.2f with room for everything", got)
	}
}
