package results_test

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/parquet-go/parquet-go"

	"rrbench/internal/data/task"
	"rrbench/internal/run/results"
	"rrbench/internal/sys/expect"
)

// divided gives "band=score" for each point of all families.
func divided(runs results.Runs, by string) string {
	var points []string
	for _, p := range expect.Value(runs.By(by)).Points {
		if p.Family == results.AllFamilies {
			score, _, _ := strings.Cut(p.Score.String(), " [")
			points = append(points, p.Name+"="+score)
		}
	}
	return strings.Join(points, ", ")
}

// measured is a run in which query i is of kind i/2, and every second row had its memory cut.
func measured(t *testing.T, budget, script string) *results.Run {
	r := graded(t, func(i int, q *task.Query) {
		q.Kind, q.EvidenceAge = fmt.Sprint("k", i/2), []float64{200_000, 30, 60, 0}[i]
	}, script)
	r.Manifest.Pins["budget"], r.Manifest.Lengths = budget, map[string]float64{"c0": 3590, "c1": 3610, "c2": 25200, "c3": 25200}
	for i, row := range r.Rows {
		if row.Status.Scored() {
			row.MemoryTokens, row.CutTokens = new(1000*i), i%2
		}
	}
	return r
}

func TestScoresAreDividedByEachDimension(t *testing.T) {
	runs := results.Runs{measured(t, "4000", "m:-++-")}
	for by, want := range map[string]string{
		"kind":   "k0=0.500, k1=0.500",
		"age":    "up to 1 min=1.000, 2 d to 4 d=0.000, unknown=0.000",
		"length": "45 min to 1.5 h=0.500, 5 h to 10 h=0.500",
		"tokens": "none=0.000, 0 to 1k=1.000, 1k to 2k=1.000, 2k to 4k=0.000",
		"cut":    "whole=0.500, cut=0.500",
		"cost":   "$1.00=0.500",
		"model":  "sim/x (simulated)=0.500",
	} {
		if got := divided(runs, by); got != want {
			t.Errorf("by %s: got %s, want %s", by, got, want)
		}
	}
	if got := divided(results.Runs{measured(t, "4000", "m:++e-")}, "cut"); got != "whole=0.50 to 1.00, cut=0.33 to 0.67" {
		t.Errorf("a row that could end in either band gives %s", got)
	}
}

func TestRunsMeetOnlyWhereOneSettingDiffers(t *testing.T) {
	runs := results.Runs{measured(t, "0", "m:++++"), measured(t, "16000", "m:+++-"), measured(t, "4000", "m:+---")}
	if got := divided(runs, "budget"); got != "4000=0.250, 16000=0.750, off=1.000" {
		t.Errorf("got %s", got)
	}
	tables := func(by string) int { return len(expect.Value(runs.By(by)).Tables()) }
	if tables("budget") != 1 || tables("age") != 3 {
		t.Errorf("%d tables by budget, and %d by age", tables("budget"), tables("age"))
	}
	for i, r := range runs {
		r.Manifest.Pins["window"] = fmt.Sprint(30 + 30*(i/2))
	}
	if tables("budget") != 2 {
		t.Error("runs with other windows share a table")
	}
	runs = results.Runs{runs[0], measured(t, "0", "m:----")}
	if tables("kind") != 2 {
		t.Error("two runs of equal settings share a cell")
	}
}

func TestPlugInsOfOneNameKeepTheirOwnColumns(t *testing.T) {
	r := graded(t, nil, "a:++", "b:--")
	r.Series[0].Method.Name, r.Series[1].Method.Name = "exec:python3 a/mine.py", "exec:python3 b/mine.py"
	if row := expect.Value(results.Runs{r}.By("kind")).Tables()[0].Rows[0]; fmt.Sprintf("%.5s", row[3:]) != "[1.000 0.000]" {
		t.Errorf("got %q", row)
	}
}

func TestRowsCarryWhatTheyCanBeDividedBy(t *testing.T) {
	runs := results.Runs{measured(t, "4000", "m:++"), measured(t, "0", "m:e")}
	runs[0].Manifest.Pins["window"], runs[1].Manifest.Pins["window"] = "30", "60"
	out := map[string]*bytes.Buffer{}
	for _, format := range results.RowFormats {
		out[format] = new(bytes.Buffer)
		expect.NoError(t, runs.Export(out[format], format))
	}
	lines := strings.Split(out["jsonl"].String(), "\n")
	if !strings.Contains(lines[1], `"evidence_age_s":30,"recording_s":3610,"budget":4000,"memory_tokens":1000,"cut":true,"cut_tokens":1,`) ||
		!strings.Contains(lines[2], `"budget":null,"memory_tokens":null,"cut":null`) || !strings.Contains(lines[2], `"settings":{"window":"60"}`) {
		t.Errorf("jsonl: %q", lines)
	}
	cells := expect.Value(csv.NewReader(out["csv"]).ReadAll())
	for name, want := range map[string]string{"evidence_age_s": "30", "recording_s": "3610", "budget": "4000", "memory_tokens": "1000", "cut": "true", "settings.window": "30"} {
		if got := cells[2][slices.Index(cells[0], name)]; got != want {
			t.Errorf("csv: %s is %q", name, got)
		}
	}
	type row struct {
		Age    float64 `parquet:"evidence_age_s,optional"`
		Tokens int64   `parquet:"memory_tokens,optional"`
		Cut    bool    `parquet:"cut,optional"`
		Window string  `parquet:"settings.window,optional"`
	}
	rows := expect.Value(parquet.Read[row](bytes.NewReader(out["parquet"].Bytes()), int64(out["parquet"].Len())))
	if rows[1] != (row{30, 1000, true, "30"}) {
		t.Errorf("parquet: %+v", rows)
	}
}
