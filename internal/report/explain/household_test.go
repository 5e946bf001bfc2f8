package explain

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"rrbench/internal/core/fact"
	"rrbench/internal/core/journal"
	"rrbench/internal/core/vocab"
	"rrbench/internal/data/dataset"
	"rrbench/internal/data/generate"
	"rrbench/internal/data/life"
	"rrbench/internal/data/recording"
	"rrbench/internal/data/task"
	"rrbench/internal/family"
	"rrbench/internal/model"
	"rrbench/internal/run/results"
	"rrbench/internal/sim/world"
	"rrbench/internal/sys/expect"
	"rrbench/internal/sys/lists"
	"rrbench/internal/track/runtest"
)

func TestInALivedInHomeACauseIsNamedOnlyWhereItIsSure(t *testing.T) {
	t.Parallel()
	home := t.TempDir()
	dials := life.Dials{Minutes: 12, Days: 1, Things: 60, People: [2]int{2, 2}}
	expect.Value(generate.Dataset(t.Context(), home, generate.Options{Seed: 1, Contexts: 1, Dials: dials, Families: family.All}))
	d := expect.Value(dataset.Open(home))
	q := lists.Where(expect.Value(d.Queries(family.All)), func(q *task.Query) bool {
		seenLate := func(e task.Evidence) bool { return e.Role == task.Seen && e.Frame > q.Frame-800 } // in the last window
		return slices.Contains([]string{"look", "seen", "history", "person"}, q.Kind) && !slices.ContainsFunc(q.Evidence, seenLate)
	})[0]
	f := expect.Value(family.All.Get(q.Family))
	g := target{q, f.(task.Explainer).Needs(d.Vocab, q, expect.Value(f.ReadTruth(d.Vocab, q))).Places[0]}

	// The writer notes only the asked category, and from some frame on not its true place.
	keep := func(until int) func(model.Request, replier) model.Reply {
		return rewrite(func(f fact.Fact, frame int) string {
			if f.Verb != fact.See || f.Thing.Category != g.Category || g.is(f) && frame >= until {
				return "Nothing else."
			}
			return f.String()
		})
	}
	for name, c := range map[string]struct {
		method   string
		writer   func(model.Request, replier) model.Reply
		answered string
		want     Cause
	}{
		"no memory":             {"none", nil, g.Category, NeverSampled},
		"all the evidence":      {"oracle", nil, g.Category, Misread},
		"never written":         {"summary", keep(0), g.Category, NotWritten},
		"dropped at last":       {"summary", keep(q.Frame), g.Category, Lost},
		"given, but that alone": {"summary", keep(q.Frame + 1), g.Category, Unknown},
		"a clue gone astray":    {"summary", keep(q.Frame + 1), "microwave", MixedUp},
	} {
		wrong := answer(selection, c.answered, g.Place.Room, vocab.Floor)
		meddle := wrong
		if c.writer != nil {
			meddle = func(req model.Request, observe replier) model.Reply {
				return wrong(req, func(req model.Request) model.Reply { return c.writer(req, observe) })
			}
		}
		run, report := explained(t, runtest.Plan{Data: home, Settings: []string{"methods=" + c.method, "queries=" + q.ID}, Meddle: meddle}.Run(t))
		if len(report.Rows) != 1 || report.Rows[0].Cause != c.want {
			t.Errorf("%s: want %s, got %+v", name, c.want, report.Rows)
		}
		if !strings.Contains(strings.Join(report.Skipped, ""), householdLimits) {
			t.Errorf("%s: it does not say what it cannot trace: %q", name, report.Skipped)
		}
		if c.method == "oracle" && !slices.ContainsFunc(run.Summary().Gates, func(g results.Gate) bool {
			return strings.HasPrefix(g.Name, "the evidence alone") && g.Verdict != results.Pass && g.Verdict != results.Skipped
		}) {
			t.Errorf("an oracle that is wrong passes its gate: %+v", run.Summary().Gates)
		}
	}
}

func TestAnotherThingAnEarlierPlaceAndTheBudgetAreCauses(t *testing.T) {
	t.Parallel()
	home := t.TempDir()
	dials := life.Dials{Minutes: 20, Days: 1, Things: 60, People: [2]int{2, 2}}
	expect.Value(generate.Dataset(t.Context(), home, generate.Options{Seed: 1, Contexts: 1, Dials: dials, Families: family.All}))
	d := expect.Value(dataset.Open(home))
	all := lists.Where(expect.Value(d.Queries(family.All)), func(q *task.Query) bool { return q.Family == "find" && q.Kind != "time" })
	rec := expect.Value(d.Recording(all[0].Context))
	scene, j := expect.Value(rec.Scene()), rec.Journal()
	var sights []fact.Fact
	for _, frame := range j.Sampled(j.Frames - 1) {
		sights = append(sights, fact.Only(expect.Value(recording.Sight(rec, j.MainCamera(), frame)).Facts(j.Clock(frame)), fact.See)...)
	}

	// The writer keeps all sightings of the category, and the reader picks the wrong one.
	for want, decoy := range map[Cause]func(f fact.Fact, asked journal.Thing) bool{
		OutOfDate: func(f fact.Fact, asked journal.Thing) bool { return f.Thing == asked },
		MixedUp: func(f fact.Fact, asked journal.Thing) bool {
			return f.Thing != asked && f.Thing.Category == asked.Category
		},
	} {
		var got []Cause
		for _, q := range all {
			f := expect.Value(family.All.Get(q.Family))
			g := target{q, f.(task.Explainer).Needs(d.Vocab, q, expect.Value(f.ReadTruth(d.Vocab, q))).Places[0]}
			last := slices.MaxFunc(lists.Where(q.Evidence, func(ev task.Evidence) bool { return ev.Role == task.Seen }), func(a, b task.Evidence) int { return a.Frame - b.Frame })
			asked := scene.Things[last.Thing]
			i := slices.IndexFunc(sights, func(f fact.Fact) bool {
				return decoy(f, asked) && f.T < j.Clock(last.Frame) && f.Where.Surface != g.Place.Surface
			})
			if i < 0 || asked.Category != g.Category || len(lists.Where(scene.Things, func(other journal.Thing) bool { return other == asked })) > 1 {
				continue
			}
			keep := rewrite(func(f fact.Fact, _ int) string {
				if f.Verb == fact.See && (g.is(f) || f.String() == sights[i].String()) {
					return f.String()
				}
				return ""
			})
			wrong := answer(selection, g.Category, sights[i].Where.Room, sights[i].Where.Surface)
			meddle := func(req model.Request, observe replier) model.Reply {
				return wrong(req, func(req model.Request) model.Reply { return keep(req, observe) })
			}
			_, report := explained(t, runtest.Plan{Data: home, Settings: []string{"methods=summary", "queries=" + q.ID}, Meddle: meddle}.Run(t))
			got = lists.Map(report.Rows, func(r Row) Cause { return r.Cause })
			break
		}
		if !slices.Equal(got, []Cause{want}) {
			t.Errorf("want %s, got %v", want, got)
		}
	}

	// A miss is put down to the budget only in a row that it cut.
	run := expect.Value(results.Load(runtest.Plan{Data: home, Settings: []string{"methods=keyword", "budget=100", "families=find"}}.Run(t), runtest.Grading()))
	missed := map[int]map[Cause]int{}
	for _, cut := range []int{0, 50} {
		for _, row := range run.Rows {
			row.CutTokens = cut
		}
		missed[cut] = expect.Value(Run(t.Context(), run, Options{Data: d})).Methods[0].Causes
	}
	if n := missed[0][NotRetrieved]; n == 0 || missed[0][Cut] > 0 || missed[50][Cut] != n {
		t.Errorf("the causes by tokens cut are %v", missed)
	}
}

// A candle lies on the kitchen table, then on a bedroom's desk, and then on the table again.
func TestAnEarlierStayIsNoWrongRoomAndNoEvidence(t *testing.T) {
	candle, table, desk := journal.Thing{Category: "candle", Colour: "purple"}, journal.Spot{Room: "kitchen", Surface: "table"}, journal.Spot{Room: "bedroom", Surface: "desk"}
	e := &inspection{journal: &journal.Journal{FPS: 1}, scene: &world.Scene{Things: []journal.Thing{candle}},
		history: history{stays: []stay{{span{0, 100}, candle, table}, {span{100, 500}, candle, desk}, {span{500, 900}, candle, table}}}}
	v, find := vocab.Standard(), expect.Value(family.All.Get("find"))
	q := &task.Query{Frame: 800, Evidence: []task.Evidence{{Role: task.Seen, Frame: 600}},
		Truth: []byte(`[{"category": "candle", "room": "kitchen", "surface": "table", "aliases": ["desk"]}]`)}
	truth := expect.Value(find.ReadTruth(v, q))
	for room, want := range map[string]bool{"bedroom": false, "bathroom": true} {
		said := &task.Query{Truth: fmt.Appendf(nil, `[{"category": "candle", "room": %q, "surface": "desk"}]`, room)}
		row := scoredRow{query: q, truth: truth, needs: task.Needs{Places: truth.Answer().Claims()}, answer: expect.Value(find.ReadTruth(v, said)).Answer()}
		if e.misnamesRoom(row) != want {
			t.Errorf("the desk in the %s is a wrong room: want %v", room, want)
		}
	}

	key := &keySighting{inspection: e, place: task.PlaceOf(table), things: []journal.Thing{candle}, frames: []int{600}}
	key.when = key.shownStays()
	for at, want := range map[float64]bool{50: false, 510: true, 700: true} {
		if key.servedBy(&note{Fact: fact.Fact{T: at, Thing: candle, Where: table}}) != want {
			t.Errorf("a note at %v s tells where it is now: want %v", at, want)
		}
	}
}
