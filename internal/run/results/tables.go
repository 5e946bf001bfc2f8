package results

import (
	"fmt"
	"slices"
	"strconv"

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

// Tables lays out each run in turn, and then the breakdowns.
func (runs Runs) Tables(breakdowns []Breakdown, show ...string) (tables []table.Table) {
	for _, r := range runs {
		for _, t := range r.Tables(show...) {
			if len(runs) > 1 && t.Title != "" {
				t.Title = r.Dir + ": " + t.Title
			}
			tables = append(tables, t)
		}
	}
	for _, b := range breakdowns {
		tables = append(tables, b.Tables()...)
	}
	return tables
}

// Tables lays out the run for people: for each setup its headline and gates, and the sections asked for.
func (r *Run) Tables(show ...string) []table.Table {
	summary := r.overview()
	if slices.Contains(show, "sensitivity") {
		summary.Sensitivity = r.Sensitivity()
	}
	var tables []table.Table
	for _, setup := range r.Manifest.Setups {
		s := sheet{r, summary, setup, lists.Where(r.Series, func(s *Series) bool { return s.Setup.Name == setup.Name }), show}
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

func (s sheet) title(what string) string {
	return titled(what+": "+Title(s.setup), s.benchmarks[s.setup.Name])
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
	t.Notes = []string{fmt.Sprintf("Each method is counted as if it ran alone. The whole run: %s calls, cost %s.", whole(s.Spent.Calls), Dollars(s.Spent.Dollars()))}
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
