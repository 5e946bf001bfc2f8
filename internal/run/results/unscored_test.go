package results_test

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"rrbench/internal/data/task"
	"rrbench/internal/run/results"
	"rrbench/internal/sys/expect"
	"rrbench/internal/sys/table"
)

func written(t *testing.T, format string, tables ...table.Table) string {
	var b strings.Builder
	expect.NoError(t, table.Write(&b, format, tables...))
	return b.String()
}

func TestFailingDoesNotPay(t *testing.T) {
	r := graded(t, nil, "honest:"+strings.Repeat("+--+-", 20), "cut:"+strings.Repeat("+tt+-", 20), "lost:"+strings.Repeat("----e", 20))
	compared, err := results.Compare([]*results.Run{r}, "honest")
	expect.NoError(t, err)
	if cut, lost := compared.Differences[0], compared.Differences[1]; cut.Verdict != "undecided" || cut.Text() != "+0.00 to +0.40" || lost.Verdict != "worse" {
		t.Errorf("%s is %s, and %s is %s", cut.Text(), cut.Verdict, lost.Text(), lost.Verdict)
	}
	summaryJSON, comparedJSON := string(expect.Value(json.Marshal(r.Summary()))), string(expect.Value(json.Marshal(compared)))
	shown := map[string]string{"json": summaryJSON + comparedJSON}
	for _, format := range table.Formats {
		shown[format] = written(t, format, slices.Concat(r.Tables(results.Sections...), compared.Tables())...)
	}
	for format, text := range shown {
		want := regexp.MustCompile(`cut\W+0\.40 to 0\.80|"mean":null,"low":null,"high":null,"n":100,"houses":50,"range":\[0.4,0.8\]`)
		if survivors := regexp.MustCompile(`0\.667|0\.6666|NaN`); !want.MatchString(text) || survivors.MatchString(text) {
			t.Errorf("%s gives\n%s", format, text)
		}
	}
	if ranked := r.Sensitivity()[0].Methods; *ranked[0].Rank != 1 || ranked[1].Rank != nil {
		t.Errorf("ranks %v", ranked)
	}
}

func TestARangeHoldsHoweverTheRowsEnd(t *testing.T) {
	whole := graded(t, nil, "m:++-+--+-/+--++-++")
	rapid.Check(t, func(rt *rapid.T) {
		rows := slices.Clone(whole.Rows)
		for i, row := range rows {
			if rapid.Bool().Draw(rt, "lost") {
				rows[i] = &results.Row{ID: row.ID, Query: row.Query, House: row.House}
			}
		}
		score, truth := results.ScoreOf(rows, "correct"), results.ScoreOf(whole.Rows, "correct")
		if score.N != truth.N || score.Worst().Mean > truth.Mean || score.Best().Mean < truth.Mean {
			rt.Fatalf("%s leaves out %s", score, truth)
		}
		if d := results.Pair(whole.Rows, rows, "correct"); d.Decided() || d.Worst().Mean > 0 || d.Best().Mean < 0 {
			rt.Fatalf("a method differs from itself by %s", d.Text())
		}
	})
}

func TestSpokenAndObservedRulesStandApart(t *testing.T) {
	r := graded(t, func(i int, q *task.Query) {
		q.Family, q.Tags, q.Truth = "routine", []string{[]string{"self", "observed"}[i%2]}, json.RawMessage(fmt.Sprintf(`{"store": %s}`, q.Truth))
	}, "speech:+-+-+-")
	main := r.Tables()[0]
	if got := fmt.Sprintf("%s %.5s", main.Header[3:], main.Rows[0][3:]); got != "[Routine, spoken (n=3) Routine, observed (n=3)] [1.000 0.000]" {
		t.Errorf("the main table ends with %s", got)
	}
	if parts := r.Summary().Cells[0].Parts; len(parts) != 2 || parts[0].Name != "spoken" || parts[0].Score.Mean != 1 {
		t.Errorf("parts %+v", parts)
	}
}
