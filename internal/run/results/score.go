package results

import (
	"encoding/json"
	"maps"
	"slices"

	"rrbench/internal/data/task"
	"rrbench/internal/run/stats"
	"rrbench/internal/run/store"
	"rrbench/internal/sys/lists"
)

// Score is the mean of one score over some rows. N counts queries: the repeats of one are averaged first.
// While a row is unscored there is only a Range, as a mean of the others would reward failing.
type Score struct {
	stats.Estimate
	// Repeats holds each repeat's own mean, if there are several.
	Repeats []float64 `json:"repeats,omitempty"`
}

// MarshalJSON gives null for what a range stands in for.
func (s Score) MarshalJSON() ([]byte, error) {
	type fields Score
	if s.Range == nil {
		return json.Marshal(fields(s))
	}
	return json.Marshal(struct {
		Mean any `json:"mean"`
		Low  any `json:"low"`
		High any `json:"high"`
		fields
	}{fields: fields(s)})
}

// Coverage tells what became of some rows. Only the Scored ones, which include the Unparsed, have scores.
type Coverage struct {
	Rows      int `json:"rows"`
	Scored    int `json:"scored"`
	Unparsed  int `json:"unparsed"`
	Truncated int `json:"truncated"`
	Blocked   int `json:"blocked"`
	Errors    int `json:"errors"`
	NotRun    int `json:"not_run"`
}

// CoverageOf counts rows by status.
func CoverageOf(rows []*Row) Coverage {
	c := Coverage{Rows: len(rows)}
	for _, row := range rows {
		switch {
		case row.Status == task.OK:
			c.Scored++
		case row.Status == task.Unparsed:
			c.Scored, c.Unparsed = c.Scored+1, c.Unparsed+1
		case row.Status == task.Truncated:
			c.Truncated++
		case row.Status == task.Blocked:
			c.Blocked++
		case row.Error == store.NotRun:
			c.NotRun++
		default:
			c.Errors++
		}
	}
	return c
}

// ScoreOf estimates a score over those of one series' rows that have it, or would once scored. It is nil if there are none.
func ScoreOf(rows []*Row, name string) *Score { return scoreBy(rows, named(name)) }

func scoreBy(rows []*Row, of measure) *Score {
	queries := average(rows, of)
	if len(queries) == 0 {
		return nil
	}
	score := &Score{Estimate: stats.Mean(lists.Map(queries, (*runningMean).sample))}
	if score.Range != nil {
		return score
	}
	repeats := map[int]*runningMean{}
	for _, row := range rows {
		if b, ok := of(row); ok {
			repeats[row.ID.Repeat] = repeats[row.ID.Repeat].add(row, b)
		}
	}
	for _, repeat := range slices.Sorted(maps.Keys(repeats)) {
		if len(repeats) > 1 {
			score.Repeats = append(score.Repeats, repeats[repeat].sample().Value)
		}
	}
	return score
}

// bounds are the least and the most that a row can score. They are equal once it is scored.
type bounds struct{ least, most float64 }

// runningMean is a running mean, and the first row that went into it.
type runningMean struct {
	row *Row
	sum bounds
	n   float64
}

func (t *runningMean) add(row *Row, b bounds) *runningMean {
	if t == nil {
		t = &runningMean{row: row}
	}
	t.sum.least += b.least
	t.sum.most += b.most
	t.n++
	return t
}

func (t *runningMean) sample() stats.Sample {
	return stats.Sample{Value: t.sum.least / t.n, Slack: (t.sum.most - t.sum.least) / t.n, House: t.row.House}
}

// measure gives a row's bounds, if the score applies to it.
type measure func(*Row) (bounds, bool)

func named(score string) measure {
	return func(row *Row) (bounds, bool) {
		if value, ok := row.Scores[score]; ok {
			return bounds{value, value}, true
		}
		if score == pairScore {
			return bounds{0, row.pairAtMost}, row.paired
		}
		_, applies := row.awaited[score]
		return bounds{0, 1}, row.Scores == nil && (applies || row.awaited == nil)
	}
}

// average gives each query's mean over its repeats, in the order of the rows.
func average(rows []*Row, of measure) []*runningMean {
	var queries []*runningMean
	index := make(map[string]*runningMean, len(rows))
	for _, row := range rows {
		if b, ok := of(row); ok {
			t := index[row.ID.Query].add(row, b)
			if t.n == 1 {
				index[row.ID.Query], queries = t, append(queries, t)
			}
		}
	}
	return queries
}

// Leads tells whether a score is the highest of some, however their unscored rows end. One that
// rests on fewer queries than another leads nothing.
func (s *Score) Leads(others []*Score) bool {
	return s != nil && s.Range == nil && !slices.ContainsFunc(others, func(other *Score) bool {
		return other != nil && (other.N > s.N || other.Best().Mean > s.Mean)
	})
}

// Headline gives the unflagged rows of a family, or of all families if it is "".
func (s *Series) Headline(family string) []*Row {
	return lists.Where(s.Rows, func(row *Row) bool { return !row.Flagged() && (family == "" || row.Query.Family == family) })
}
