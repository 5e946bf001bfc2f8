package results

import (
	"maps"
	"slices"

	"rrbench/internal/data/task"
	"rrbench/internal/run/stats"
	"rrbench/internal/run/store"
	"rrbench/internal/sys/lists"
)

// Score is the mean of one score over some rows. N counts queries: the repeats of one are averaged first.
type Score struct {
	stats.Estimate
	// Repeats holds each repeat's own mean, if there are several.
	Repeats []float64 `json:"repeats,omitempty"`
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

// ScoreOf estimates a score over those of one series' rows that have it. It is nil if none has.
func ScoreOf(rows []*Row, name string) *Score {
	queries := average(rows, named(name))
	if len(queries) == 0 {
		return nil
	}
	samples := make([]stats.Sample, len(queries))
	for i, q := range queries {
		samples[i] = stats.Sample{Value: q.value, House: q.row.House}
	}
	score := &Score{Estimate: stats.Mean(samples)}
	repeats := map[int]*runningMean{}
	for _, row := range rows {
		if value, ok := row.Scores[name]; ok {
			repeats[row.ID.Repeat] = repeats[row.ID.Repeat].add(row, value)
		}
	}
	for _, repeat := range slices.Sorted(maps.Keys(repeats)) {
		if len(repeats) > 1 {
			score.Repeats = append(score.Repeats, repeats[repeat].value)
		}
	}
	return score
}

// runningMean is a running mean, and the first row that went into it.
type runningMean struct {
	row           *Row
	value, sum, n float64
}

func (t *runningMean) add(row *Row, value float64) *runningMean {
	if t == nil {
		t = &runningMean{row: row}
	}
	t.sum, t.n = t.sum+value, t.n+1
	t.value = t.sum / t.n
	return t
}

// measure gives a row's value, if it has one.
type measure func(*Row) (float64, bool)

func named(score string) measure {
	return func(row *Row) (float64, bool) {
		value, ok := row.Scores[score]
		return value, ok
	}
}

// average gives each query's mean over its repeats, in the order of the rows.
func average(rows []*Row, of measure) []*runningMean {
	var queries []*runningMean
	index := make(map[string]*runningMean, len(rows))
	for _, row := range rows {
		if value, ok := of(row); ok {
			t := index[row.ID.Query].add(row, value)
			if t.n == 1 {
				index[row.ID.Query], queries = t, append(queries, t)
			}
		}
	}
	return queries
}

// Headline gives the unflagged rows of a family, or of all families if it is "".
func (s *Series) Headline(family string) []*Row {
	return lists.Where(s.Rows, func(row *Row) bool { return !row.Flagged() && (family == "" || row.Query.Family == family) })
}
