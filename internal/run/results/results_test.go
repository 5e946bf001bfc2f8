package results_test

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/parquet-go/parquet-go"

	"rrbench/internal/core/vocab"
	"rrbench/internal/data/prior"
	"rrbench/internal/data/task"
	"rrbench/internal/family"
	"rrbench/internal/model"
	"rrbench/internal/run/results"
	"rrbench/internal/run/store"
	"rrbench/internal/sys/expect"
	"rrbench/internal/sys/table"
)

var options = results.Options{Families: family.All, Tracks: map[string]results.Track{"run": results.Answers(family.All)}}

// replies are what a letter of a script stands for. Query i's truth is the table, alias desk, in the kitchen.
var replies = map[rune]store.Row{
	'+': {Status: task.OK, Reply: selection("kitchen", "table")},
	'-': {Status: task.OK, Reply: selection("kitchen", "sink")},
	'a': {Status: task.OK, Reply: selection("kitchen", "desk")},
	'r': {Status: task.OK, Reply: selection("bedroom", "table")},
	'?': {Status: task.Unparsed, Reply: "=HYPERLINK(1)"},
	't': {Status: task.Truncated, Reply: selection("kitchen", "table")},
	'e': {Status: task.Failed, Error: "down"},
}

func selection(room, surface string) string {
	return fmt.Sprintf(`{"selections": [{"category": "mug", "room": %q, "surface": %q}]}`, room, surface)
}

func query(i int) *task.Query {
	return &task.Query{ID: fmt.Sprint("q", i), Family: "find", Context: fmt.Sprint("c", i), Kind: "moved", Text: "Pick up the mug.", Twin: fmt.Sprint("q", i^1),
		Truth: json.RawMessage(`[{"category": "mug", "room": "kitchen", "surface": "table", "aliases": ["desk"]}]`)}
}

// stored makes a run of "method:script" texts. A script has a letter for each query, a dot for one
// that was not run, and a slash between repeats. Twins share a house, and each call costs a dollar.
func stored(t *testing.T, edit func(i int, q *task.Query), scripts ...string) string {
	t.Helper()
	v := vocab.Standard()
	m := store.Manifest{Track: "run", Setups: []store.Setup{{Name: "s", Model: "sim/x", Writer: "sim/x", Simulated: true}}, Houses: map[string]string{},
		Vocabulary: slices.Concat(v.Terms(vocab.Object), v.Terms(vocab.Surface), v.Terms(vocab.Room))}
	var queries []*task.Query
	var cells []store.Cell
	var rows []store.Row
	for _, script := range scripts {
		method, repeats, _ := strings.Cut(script, ":")
		m.Methods = append(m.Methods, store.Method{Name: method, Privileged: method == "log"})
		for repeat, letters := range strings.Split(repeats, "/") {
			for i, letter := range letters {
				if i == len(queries) {
					if queries = append(queries, query(i)); edit != nil {
						edit(i, queries[i])
					}
					m.Houses[queries[i].Context] = fmt.Sprint("h", i/2)
				}
				cells = append(cells, store.Cell{Query: queries[i].ID, Method: method, Setup: "s", Repeat: repeat})
				if row, ran := replies[letter]; ran {
					row.Cell, row.Calls = cells[len(cells)-1], []store.Key{fmt.Sprint(len(cells))}
					rows = append(rows, row)
				}
			}
		}
	}
	w, err := store.Create(t.TempDir())
	expect.NoError(t, err)
	expect.NoError(t, w.Plan(m, queries, cells))
	for _, row := range rows {
		expect.NoError(t, w.PutCall(store.Call{Key: row.Calls[0], Reply: model.Reply{Cost: new(1.0)}}))
		expect.NoError(t, w.PutRow(row, nil))
	}
	expect.NoError(t, w.Close())
	return w.Dir
}

func graded(t *testing.T, edit func(int, *task.Query), scripts ...string) *results.Run {
	t.Helper()
	r, err := results.Load(stored(t, edit, scripts...), options)
	expect.NoError(t, err)
	return r
}

func TestAllUnflaggedRowsMakeTheHeadline(t *testing.T) {
	flagLast := func(i int, q *task.Query) {
		if i == 7 {
			q.Flags = []string{"leak"}
		}
	}
	c := graded(t, flagLast, "m:+++?----").Summary().Cells[0]
	if c.Score.Mean != 3.0/7 || c.Score.N != 7 || c.Score.Houses != 4 || c.Scores["pair_ok"].Mean != 2.0/6 || *c.CostPerRight != 7.0/3 {
		t.Errorf("score %+v, pair_ok %+v, at $%v a right answer", c.Score, c.Scores["pair_ok"], *c.CostPerRight)
	}
	c = graded(t, flagLast, "m:++t?+e.-").Summary().Cells[0]
	if got := fmt.Sprint(c.Score, ", ", c.Scores["pair_ok"]); got != "0.42 to 0.86, 0.33 to 0.67" || c.Score.N != 7 || c.CostPerRight != nil {
		t.Errorf("score and pair_ok %s in %+v", got, c)
	}
	if c.Coverage != (results.Coverage{Rows: 7, Scored: 4, Unparsed: 1, Truncated: 1, Errors: 1, NotRun: 1}) {
		t.Errorf("coverage %+v", c.Coverage)
	}
	if len(c.Slices) != 2 || c.Slices[0].Score.N != 7 || c.Slices[1].Name != "flag leak" || c.Slices[1].Score.N != 1 {
		t.Errorf("slices %+v", c.Slices)
	}
}

func TestRepeatsAreAveragedAndAddNothingToN(t *testing.T) {
	s := graded(t, nil, "m:++++/+---/+-+-").Summary().Cells[0].Score
	if want := (1 + 1.0/3 + 2.0/3 + 1.0/3) / 4; s.N != 4 || math.Abs(s.Mean-want) > 1e-9 || !reflect.DeepEqual(s.Repeats, []float64{1, 0.25, 0.5}) {
		t.Errorf("%+v", s)
	}
}

func TestPairsAreOfTheSameQuery(t *testing.T) {
	base := graded(t, nil, "m:--++-+")
	other := graded(t, func(i int, q *task.Query) {
		if i == 5 {
			q.Text = "Another question."
		}
	}, "m:++-+--")
	c, err := results.Compare([]*results.Run{base, other}, "")
	expect.NoError(t, err)
	if d := c.Differences[0]; len(c.Differences) != 1 || d.N != 5 || math.Abs(d.Mean-0.2) > 1e-9 || d.Verdict != "undecided" ||
		!slices.Equal(d.Gained, []string{"q0", "q1"}) || !slices.Equal(d.Lost, []string{"q2"}) {
		t.Errorf("%+v", c)
	}
	c, err = results.Compare([]*results.Run{graded(t, nil, "a:"+strings.Repeat("+-", 20), "b:"+strings.Repeat("++", 20), "c:"+strings.Repeat("--", 20))}, "a")
	expect.NoError(t, err)
	if len(c.Differences) != 2 || c.Differences[0].Verdict != "better" || c.Differences[1].Verdict != "worse" {
		t.Errorf("%+v", c)
	}
}

func TestSensitivityMarksWhereTheOrderChanges(t *testing.T) {
	changed := map[string]bool{}
	for _, ranking := range graded(t, func(i int, q *task.Query) {
		if i > 3 {
			q.Flags = []string{"leak"}
		}
	}, "aliases:aaa---", "rooms:++rr++").Sensitivity() {
		changed[ranking.Grading] = ranking.Changed
	}
	want := map[string]bool{"standard": false, "strict names": true, "rooms ignored": true, "any instance": false, "flagged included": true}
	if !reflect.DeepEqual(changed, want) {
		t.Errorf("%v", changed)
	}
}

func TestEveryGateCanPassAndFail(t *testing.T) {
	surfaces := vocab.Standard().Names(vocab.Surface)
	routine := func(tag, leave string) func(int, *task.Query) {
		return func(_ int, q *task.Query) {
			q.Family, q.Tags = "routine", []string{tag}
			q.Truth = json.RawMessage(fmt.Sprintf(`{"store": %s, "leave": [%s]}`, q.Truth, leave))
		}
	}
	// Every query accepts the table, but its truth has a place of its own, which no guesser can learn.
	unguessable := func(i int, q *task.Query) {
		q.Truth = json.RawMessage(fmt.Sprintf(`[{"category": "mug", "room": "bathroom", "surface": %q, "alts": %s}]`, surfaces[i/2%len(surfaces)], q.Truth))
	}
	right, wrong := strings.Repeat("+", 80), strings.Repeat("-", 80)
	for i, c := range []struct {
		gate    int
		want    results.Verdict
		edit    func(int, *task.Query)
		scripts []string
	}{
		{0, results.Pass, unguessable, []string{"none:" + wrong}},
		{0, results.Fail, unguessable, []string{"none:" + right}},
		{0, results.Skipped, unguessable, []string{"log:" + right}},
		{1, results.Undecided, routine("self", ""), []string{"none:" + wrong, "log:" + right}}, // all that can be checked holds
		{1, results.Fail, routine("self", ""), []string{"none:" + wrong, "log:" + strings.Repeat("+-", 40)}},
		{1, results.Fail, routine("observed", ""), []string{"none:" + wrong, "log:" + right}},
		{2, results.Pass, routine("observed", ""), []string{"none:" + wrong, "log:" + wrong, "tracker:" + right}},
		{2, results.Fail, routine("observed", ""), []string{"none:" + wrong, "tracker:" + wrong}},
		{2, results.Undecided, routine("observed", ""), []string{"none:" + wrong, "tracker:" + strings.Repeat("e", 78) + "++"}},
		{2, results.Undecided, routine("observed", ""), []string{"none:" + strings.Repeat("-e", 40), "tracker:" + strings.Repeat("+-", 40)}},
		{0, results.Undecided, unguessable, []string{"none:" + strings.Repeat("-t", 40)}},
		{3, results.Undecided, routine("self", `"pen"`), []string{"m:" + strings.Repeat("+t", 40)}},
		{3, results.Pass, routine("self", `"pen"`), []string{"m:" + right}},
		{3, results.Fail, routine("self", `"mug"`), []string{"m:" + right}},
	} {
		if gate := graded(t, c.edit, c.scripts...).Summary().Gates[c.gate]; gate.Verdict != c.want {
			t.Errorf("case %d: want %s, got %+v", i, c.want, gate)
		}
	}
}

func TestRegradingListsTheRowsThatFlip(t *testing.T) {
	dir, o := stored(t, nil, "m:+-+-"), options
	regrade := func(queries ...*task.Query) (*results.Run, error) {
		var lines bytes.Buffer
		for _, q := range queries {
			expect.NoError(t, json.NewEncoder(&lines).Encode(q))
		}
		o.Queries = filepath.Join(t.TempDir(), "queries.jsonl")
		expect.NoError(t, os.WriteFile(o.Queries, lines.Bytes(), 0o644))
		return results.Load(dir, o)
	}
	moved, flagged, reworded := query(1), query(2), query(3)
	moved.Truth, flagged.Flags, reworded.Text = json.RawMessage(`[{"category": "mug", "room": "kitchen", "surface": "sink"}]`), []string{"leak"}, "Other words."
	r, err := regrade(query(0), moved, flagged)
	expect.NoError(t, err)
	if got := fmt.Sprint(r.Flips); got != "[0 to 1 1 to 1 (flagged)]" || r.Summary().Cells[0].Score.Mean != 2.0/3 {
		t.Errorf("flips %s, score %v", got, r.Summary().Cells[0].Score)
	}
	for _, q := range []*task.Query{reworded, query(9)} {
		if _, err := regrade(q); err == nil {
			t.Errorf("replies were regraded by %+v", q)
		}
	}
}

func TestEveryTableSaysWhatIsPrivilegedOrSimulated(t *testing.T) {
	r := graded(t, nil, "none:+-e./--++", "log:++?+/++++")
	c, err := results.Compare([]*results.Run{r}, "none")
	expect.NoError(t, err)
	for _, one := range slices.Concat(r.Tables(results.Sections...), c.Tables()) {
		var b strings.Builder
		expect.NoError(t, table.Write(&b, "table", one))
		for _, mark := range []string{"simulated", "log*", "* Privileged"} {
			if one.Title != "Settings" && len(one.Rows) > 0 && !strings.Contains(b.String(), mark) {
				t.Errorf("no %q in\n%s", mark, &b)
			}
		}
	}
	if label := results.Label(store.Method{Name: "exec:python3.12 '/some/path/mine.py' --k 3"}); label != "mine.py --k 3" {
		t.Errorf("a plug-in is called %q", label)
	}
}

func TestAGuesserThatWasNotFittedHasNoScore(t *testing.T) {
	s := results.Summary{Priors: map[string]prior.Level{"find": {Score: 0.25, Chance: 0.125}}}
	if guesser, chance := s.Baselines([]results.Column{{Family: family.All[0]}, {Family: family.All[1]}}); !slices.Equal(guesser, []string{"0.250", "-"}) || !slices.Equal(chance, []string{"0.125", "-"}) {
		t.Errorf("guesser %q, chance %q", guesser, chance)
	}
}

func TestExportsAgree(t *testing.T) {
	r := graded(t, nil, "log:+?t")
	out := map[string]*bytes.Buffer{}
	for _, format := range results.RowFormats {
		out[format] = new(bytes.Buffer)
		expect.NoError(t, r.Export(out[format], format))
	}
	type row struct {
		ID         string   `parquet:"id,optional"`
		Status     string   `parquet:"status,optional"`
		Privileged bool     `parquet:"privileged,optional"`
		Correct    *float64 `parquet:"correct"`
	}
	want := []row{{"q0", "ok", true, new(1.0)}, {"q1", "unparsed", true, new(0.0)}, {"q2", "truncated", true, nil}}
	got, err := parquet.Read[row](bytes.NewReader(out["parquet"].Bytes()), int64(out["parquet"].Len()))
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("parquet: %v, %+v", err, got)
	}
	lines := strings.Split(out["jsonl"].String(), "\n")
	if !strings.Contains(lines[0], `"correct":1`) || !strings.Contains(lines[1], `"reply":"=HYPERLINK(1)"`) || !strings.Contains(lines[2], `"flags":[],"scores":null,"cost_usd":1,`) {
		t.Errorf("jsonl: %q", lines)
	}
	cells, err := csv.NewReader(out["csv"]).ReadAll()
	expect.NoError(t, err)
	correct, reply := slices.Index(cells[0], "correct"), slices.Index(cells[0], "reply")
	if cells[1][correct] != "1" || cells[3][correct] != "" || cells[2][reply] != "'=HYPERLINK(1)" {
		t.Errorf("csv: %q", cells)
	}
}

func TestAnEarlierLoadLendsItsGuesserOnlyForTheSameQueries(t *testing.T) {
	earlier := options
	earlier.Earlier = expect.Value(results.Load(stored(t, nil, "a:++.."), options))
	elsewhere := func(i int, q *task.Query) {
		q.Truth = fmt.Appendf(nil, `[{"category": "mug", "room": "kitchen", "surface": %q}]`, []string{"sink", "cart"}[i/2])
	}
	for dir, want := range map[string]float64{stored(t, nil, "a:++--"): 1, stored(t, elsewhere, "a:++--"): 0} {
		if got := expect.Value(results.Load(dir, earlier)).Summary().Priors["find"].Score; got != want {
			t.Errorf("the guesser scores %v, want %v", got, want)
		}
	}
}
