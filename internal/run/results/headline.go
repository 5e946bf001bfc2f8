package results

import (
	"fmt"
	"slices"
	"strings"

	"rrbench/internal/sys/lists"
	"rrbench/internal/sys/table"
)

// headline is the main table: methods by families.
func (s sheet) headline() table.Table {
	columns := Columns(s.Families, s.Series)
	whole := len(lists.Where(columns, func(c Column) bool { return c.Part.Has == nil }))
	// The share of scored rows stands between the families and their parts.
	line := func(label string, cells []string, scored string) []string {
		return slices.Concat([]string{label}, cells[:whole], []string{scored}, cells[whole:])
	}
	sizes, titles := make([]int, len(columns)), make([]string, len(columns))
	var lone []string
	for i, c := range columns {
		size := s.size(func(series *Series) []*Row { return series.In(c) })
		sizes[i], titles[i] = size.N, fmt.Sprintf("%s (n=%d)", c.Title(), size.N)
		if size.Houses == 1 && i < whole {
			lone = append(lone, c.Title())
		}
	}
	t := table.Table{Title: titled(Title(s.setup), s.benchmarks[s.setup.Name]), Header: line("method", titles, "scored"), Labels: 1, Fold: whole + 2}
	for _, series := range s.series {
		scores, covered, repeats := s.seriesLines(series, columns, sizes)
		all := CoverageOf(series.Rows)
		t.Add(line(Label(series.Method), scores, share(all.Scored, all.Rows))...)
		if covered != nil {
			t.Add(line("  n (rows)", covered, "")...)
		}
		if repeats != nil {
			t.Add(line("  repeats", repeats, "")...)
		}
	}
	if len(s.summary.Priors) > 0 {
		underMean := func(level string) string { return fmt.Sprintf("%-18s", level) }
		guesser, chance := s.summary.Baselines(columns)
		t.Add(line("(guesser)", lists.Map(guesser, underMean), "")...)
		t.Add(line("(chance)", lists.Map(chance, underMean), "")...)
	}
	houses := s.size(func(series *Series) []*Row { return series.Headline("") }).Houses
	t.Notes = []string{fmt.Sprintf("Mean of %q with its 95%% interval, clustered by house (%s).", s.Track.Headline, count(houses, "house"))}
	if lone != nil {
		t.Notes = append(t.Notes, fmt.Sprintf("One house tells nothing of others, so the interval is the whole range for %s. Queries from more houses narrow it.", strings.Join(lone, ", ")))
	}
	for _, series := range s.series {
		if m := series.Method; !strings.HasPrefix(Label(m), m.Name) {
			t.Notes = append(t.Notes, fmt.Sprintf("%s is %s.", Label(m), m.Name))
		}
	}
	return t
}

// size is the most queries and houses that any method has among the rows that pick gives.
func (s sheet) size(pick func(*Series) []*Row) (most struct{ N, Houses int }) {
	for _, series := range s.series {
		if score := ScoreOf(pick(series), s.Track.Headline); score != nil {
			most.N, most.Houses = max(most.N, score.N), max(most.Houses, score.Houses)
		}
	}
	return most
}

// seriesLines gives a method's scores and, where they say anything, its coverage and its repeats' range.
func (s sheet) seriesLines(series *Series, columns []Column, sizes []int) (scores, covered, repeats []string) {
	partial, repeated := false, false
	for i, c := range columns {
		rows := series.In(c)
		score, coverage, n, spread := ScoreOf(rows, s.Track.Headline), CoverageOf(rows), 0, ""
		if score != nil {
			n = score.N
		}
		if score != nil && score.Repeats != nil {
			repeated, spread = true, fmt.Sprintf("%.3f to %.3f", slices.Min(score.Repeats), slices.Max(score.Repeats))
		}
		partial = partial || n < sizes[i] || coverage.Scored < coverage.Rows
		scores, repeats = append(scores, score.String()), append(repeats, spread)
		covered = append(covered, fmt.Sprintf("%d (%d/%d)", n, coverage.Scored, coverage.Rows))
	}
	if !partial {
		covered = nil
	}
	if !repeated {
		repeats = nil
	}
	return scores, covered, repeats
}
