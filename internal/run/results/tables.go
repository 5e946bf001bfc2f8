package results

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"rrbench/internal/run/store"
	"rrbench/internal/sys/lists"
	"rrbench/internal/sys/table"
)

// Sections name the further tables that Tables can add.
var Sections = []string{"scores", "slices", "gates", "coverage", "cost", "sensitivity", "settings"}

// sheet lays out the tables of one setup.
type sheet struct {
	*Run
	summary Summary
	setup   store.Setup
	series  []*Series
	show    []string
}

// Tables lays out the run for people: for each setup its headline and gates, and the sections asked for.
func (r *Run) Tables(show ...string) []table.Table {
	summary := r.overview()
	if slices.Contains(show, "sensitivity") {
		summary.Sensitivity = r.Sensitivity()
	}
	var tables []table.Table
	for _, setup := range r.Manifest.Setups {
		s := sheet{r, summary, setup, lists.Where(r.Series, func(s *Series) bool { return s.Setup == setup }), show}
		for _, t := range s.tables() {
			tables = append(tables, Mark(t))
		}
	}
	if r.Flips != nil {
		tables = append(tables, Mark(r.flipTable()))
	}
	if slices.Contains(show, "settings") {
		tables = append(tables, r.settingsTable())
	}
	if len(summary.Notes) > 0 {
		tables = append(tables, table.Table{Notes: summary.Notes})
	}
	return tables
}

func (s sheet) shows(section string) bool { return slices.Contains(s.show, section) }

func (s sheet) tables() []table.Table {
	if s.series == nil {
		return nil
	}
	tables := []table.Table{s.headline()}
	if gates := s.gateList(); s.Track.Gated && gates.Notes != nil {
		tables = append(tables, gates)
	}
	if s.shows("scores") || s.Track.Scores != nil {
		tables = append(tables, s.scoreTable())
	}
	for _, label := range s.Track.Labels {
		tables = append(tables, s.labelTable(label))
	}
	if s.shows("slices") {
		tables = append(tables, s.sliceTable())
	}
	if s.shows("coverage") {
		tables = append(tables, s.coverageTable())
	}
	if s.shows("cost") || s.Spent.Cost > 0 {
		tables = append(tables, s.costTable())
	}
	if s.shows("sensitivity") {
		tables = append(tables, s.sensitivityTable())
	}
	return tables
}

func (s sheet) title(what string) string { return what + ": " + Title(s.setup) }

func (s sheet) cells(series *Series) []Cell {
	return lists.Where(s.summary.Cells, func(c Cell) bool { return c.Marks == series.Marks() })
}

func (s sheet) headline() table.Table {
	t := table.Table{Title: Title(s.setup), Header: []string{"method"}, Labels: 1}
	sizes, houses := make([]int, len(s.Families)), 0
	for _, series := range s.series {
		for i, family := range s.Families {
			sizes[i] = max(sizes[i], len(average(series.Headline(family.Name()), func(*Row) (float64, bool) { return 0, true })))
		}
		if all := ScoreOf(series.Headline(""), s.Track.Headline); all != nil {
			houses = max(houses, all.Houses)
		}
	}
	for i, family := range s.Families {
		t.Header = append(t.Header, fmt.Sprintf("%s (n=%d)", family.Title(), sizes[i]))
	}
	t.Header = append(t.Header, "scored")
	for _, series := range s.series {
		s.addSeries(&t, series, sizes)
	}
	s.addPriors(&t)
	t.Notes = []string{fmt.Sprintf("Mean of %q with its 95%% interval, clustered by house (%s).", s.Track.Headline, count(houses, "house"))}
	if lone := s.familiesOfOneHouse(); lone != nil {
		t.Notes = append(t.Notes, fmt.Sprintf("One house tells nothing of others, so the interval is the whole range for %s. Queries from more houses narrow it.", strings.Join(lone, ", ")))
	}
	for _, series := range s.series {
		if m := series.Method; !strings.HasPrefix(Label(m), m.Name) {
			t.Notes = append(t.Notes, fmt.Sprintf("%s is %s.", Label(m), m.Name))
		}
	}
	return t
}

func (s sheet) familiesOfOneHouse() (titles []string) {
	for _, family := range s.Families {
		most := 0
		for _, series := range s.series {
			if score := ScoreOf(series.Headline(family.Name()), s.Track.Headline); score != nil {
				most = max(most, score.Houses)
			}
		}
		if most == 1 {
			titles = append(titles, family.Title())
		}
	}
	return titles
}

// addSeries adds a method's scores and, below them where they say anything, its coverage and its repeats' range.
func (s sheet) addSeries(t *table.Table, series *Series, sizes []int) {
	scores, covered, ranges := []string{Label(series.Method)}, []string{"  n (rows)"}, []string{"  repeats"}
	partial, repeated := false, false
	for i, c := range s.cells(series) {
		n, spread := 0, ""
		if c.Score != nil {
			n = c.Score.N
		}
		if c.Score != nil && c.Score.Repeats != nil {
			repeated, spread = true, fmt.Sprintf("%.3f to %.3f", slices.Min(c.Score.Repeats), slices.Max(c.Score.Repeats))
		}
		partial = partial || n < sizes[i] || c.Coverage.Scored < c.Coverage.Rows
		scores, ranges = append(scores, c.Score.String()), append(ranges, spread)
		covered = append(covered, fmt.Sprintf("%d (%d/%d)", n, c.Coverage.Scored, c.Coverage.Rows))
	}
	all := CoverageOf(series.Rows)
	t.Add(append(scores, share(all.Scored, all.Rows))...)
	if partial {
		t.Add(append(covered, "")...)
	}
	if repeated {
		t.Add(append(ranges, "")...)
	}
}

func (s sheet) addPriors(t *table.Table) {
	if len(s.summary.Priors) == 0 {
		return
	}
	add := func(label string, levels []string) {
		row := []string{label}
		for _, level := range levels {
			row = append(row, fmt.Sprintf("%-18s", level)) // to stand under the means rather than the intervals
		}
		t.Add(append(row, "")...)
	}
	guesser, chance := s.summary.Baselines(s.Families)
	add("(guesser)", guesser)
	add("(chance)", chance)
}

// gateList leaves out, unless it is asked for, what the run gives no way to check.
func (s sheet) gateList() table.Table {
	t := table.Table{Title: "Gates"}
	gates := lists.Where(s.summary.Gates, func(g Gate) bool { return g.Setup == s.setup.Name })
	for i, g := range gates {
		if g.Verdict == Skipped && !s.shows("gates") {
			continue
		}
		t.Notes = append(t.Notes, fmt.Sprintf("  %-9s  %s", g.Verdict, g.Name))
		rates := i == len(gates)-1 // are always reported
		if detail := g.detail(s.shows("gates") || rates); detail != "" {
			t.Notes = append(t.Notes, fmt.Sprintf("%13s%s", "", detail))
		}
	}
	return t
}

// across starts a table with a column for each method.
func (s sheet) across(what string, labels ...string) table.Table {
	t := table.Table{Title: s.title(what), Header: labels, Labels: len(labels)}
	for _, series := range s.series {
		t.Header = append(t.Header, Label(series.Method))
	}
	return t
}

// addAcross adds a row with a cell for each method.
func (s sheet) addAcross(t *table.Table, cell func(*Series) string, labels ...string) {
	for _, series := range s.series {
		labels = append(labels, cell(series))
	}
	t.Add(labels...)
}

func (s sheet) coverageTable() table.Table {
	t := table.Table{Title: s.title("Rows by status"), Header: []string{"method", "rows", "ok", "unparsed", "truncated", "blocked", "error", "not run"}, Labels: 1}
	for _, series := range s.series {
		c, row := CoverageOf(series.Rows), []string{Label(series.Method)}
		for _, n := range []int{c.Rows, c.Scored - c.Unparsed, c.Unparsed, c.Truncated, c.Blocked, c.Errors, c.NotRun} {
			row = append(row, strconv.Itoa(n))
		}
		t.Add(row...)
	}
	return t
}

func (s sheet) costTable() table.Table {
	t := table.Table{Title: s.title("Cost"), Labels: 1,
		Header: []string{"method", "writer calls", "reader calls", "pictures", "tokens in", "tokens out", "cost", "per right answer"}}
	for _, series := range s.series {
		var writer, reader store.Usage
		for _, row := range series.Rows {
			writer.Add(row.Writer, 1)
			reader.Add(row.Reader, 1)
		}
		all := UsageOf(series.Rows)
		cost, perRight := s.CostTexts(series)
		t.Add(Label(series.Method), whole(writer.Calls), whole(reader.Calls), whole(all.Pictures), tokens(all.Input), tokens(all.Output), cost, perRight)
	}
	t.Notes = []string{fmt.Sprintf("The whole run: %s calls, cost %s.", whole(s.Spent.Calls), Dollars(s.Spent.Dollars()))}
	return t
}

func whole(n float64) string { return strconv.FormatFloat(n, 'f', 0, 64) }

// tokens does not show as none a count that no server reported.
func tokens(n float64) string {
	if n == 0 {
		return nothing
	}
	return whole(n)
}
