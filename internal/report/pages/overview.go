package pages

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"rrbench/internal/run/results"
	"rrbench/internal/run/stats"
	"rrbench/internal/run/store"
	"rrbench/internal/sys/lists"
	"rrbench/internal/sys/table"
)

type overviewPage struct {
	Title  string
	Tracks []trackSection
	Runs   []runSection
}

type runSection struct {
	Suite       string
	Name, Track string
	// State is "running", "stopped", "unfinished" if which is not known, or empty for a run that is done.
	State    string
	Coverage results.Coverage
	Cost     string
	Notes    []string
	Setups   []setupSection
	Details  []table.Table
}

type setupSection struct {
	Title, Input string
	Simulated    bool
	Scores       scoreTable
	Gates        []results.Gate
	Comparison   *comparison
	Scatter      *scatter
	Causes       *causeChart
	// Pending says that the causes are still being worked out.
	Pending bool
}

// scoreTable is methods by families.
type scoreTable struct {
	Headline string
	Families []string
	Rows     []scoreRow
	// Baselines are rows of plain numbers: what a guesser and chance score.
	Baselines  [][]string
	Privileged bool
	// RangeNote is set if a cell has unscored rows.
	RangeNote string

	columns []results.Column
}

type scoreRow struct {
	Label          seriesLabel
	Href           string
	Cells          []scoreCell
	Scored         string
	Cost, PerRight string
}

type scoreCell struct {
	Score    *results.Score
	Coverage results.Coverage
	Href     string
	// Best marks the highest score of an unprivileged method.
	Best bool
	// Lead is "significant" or "undecided" for that score, if it has rivals.
	Lead string
}

// Bar places the score and its interval on a line of length 100.
func (c scoreCell) Bar() interval {
	return place(c.Score.Estimate, func(score float64) float64 { return 100 * score })
}

// Range gives the lowest and highest of the repeats' means, if there are repeats.
func (c scoreCell) Range() string {
	if c.Score.Repeats == nil {
		return ""
	}
	return fmt.Sprintf("repeats %.2f to %.2f", slices.Min(c.Score.Repeats), slices.Max(c.Score.Repeats))
}

// interval is an estimate as drawn. An Open one is a range, and has no point.
type interval struct {
	Low, At, High float64
	Open          bool
}

func place(e stats.Estimate, at func(float64) float64) interval {
	if e.Range != nil {
		low, high := at(e.Worst().Mean), at(e.Best().Mean)
		return interval{low, (low + high) / 2, high, true}
	}
	return interval{at(e.Low), at(e.Mean), at(e.High), false}
}

func (d *draft) overview() (any, error) {
	var p overviewPage
	var names []string
	for _, run := range d.runs {
		names = append(names, run.name)
		section := runSection{Name: run.name, Track: run.Manifest.Track, Suite: run.Benchmark.String(), Coverage: run.summary.Coverage,
			Cost: results.Dollars(run.summary.Cost), Notes: run.summary.Notes, Details: run.detailTables()}
		if section.Coverage.NotRun > 0 {
			section.State = map[store.Activity]string{store.Running: "running", store.Idle: "stopped", store.Untold: "unfinished"}[run.activity]
		}
		for _, setup := range run.Manifest.Setups {
			if own := d.seriesOf(run, setup); len(own) > 0 {
				section.Setups = append(section.Setups, d.setupSection(run, setup, own))
			}
		}
		p.Runs = append(p.Runs, section)
	}
	p.Title, p.Tracks = strings.Join(names, ", "), d.trackSections()
	d.template, d.title = "overview", p.Title
	return p, nil
}

func (s *site) seriesOf(run *shownRun, setup store.Setup) []*series {
	return lists.Where(s.series, func(one *series) bool { return one.run == run && one.Setup.Name == setup.Name })
}

// detailTables leaves out what the overview shows in its own way.
func (r *shownRun) detailTables() []table.Table {
	return lists.Where(r.details, func(t table.Table) bool {
		headline := func(s store.Setup) bool { return strings.HasPrefix(t.Title, results.Title(s)) }
		return len(t.Rows) > 0 && !slices.ContainsFunc(r.Manifest.Setups, headline)
	})
}

func (d *draft) setupSection(run *shownRun, setup store.Setup, own []*series) setupSection {
	section := setupSection{Title: setup.Model, Input: setup.Shown(), Simulated: setup.Simulated, Scores: d.scoreTable(own),
		Gates:   lists.Where(run.summary.Gates, func(g results.Gate) bool { return g.Setup == setup.Name }),
		Scatter: newScatter(own), Causes: d.causeChart(own), Pending: run.explained == nil}
	if len(own) > 1 {
		section.Comparison = d.against(leader(own), own)
	}
	if setup.Writer != setup.Model {
		section.Title += " reading the memories of " + setup.Writer
	}
	for i := range section.Scores.Rows {
		w := &section.Scores.Rows[i].Label
		w.Arm, w.Simulated = "", false // the heading says both
	}
	if len(run.summary.Priors) > 0 {
		guesser, chance := run.summary.Baselines(section.Scores.columns)
		section.Scores.Baselines = [][]string{slices.Insert(guesser, 0, "prior guesser"), slices.Insert(chance, 0, "chance")}
	}
	return section
}

// scoreTable takes series of one track.
func (d *draft) scoreTable(all []*series) scoreTable {
	t := scoreTable{Headline: all[0].run.Track.Headline}
	t.Rows = lists.Map(all, d.scoreRow)
	t.Privileged = slices.ContainsFunc(all, func(s *series) bool { return s.Method.Privileged })
	t.columns = results.Columns(d.Grading.Families, lists.Map(all, func(s *series) *results.Series { return s.Series }))
	for _, column := range t.columns {
		cells, queries := make([]scoreCell, len(all)), 0
		var rivals []*results.Score
		for i, s := range all {
			rows := s.In(column)
			cells[i] = scoreCell{Score: results.ScoreOf(rows, t.Headline), Coverage: results.CoverageOf(rows), Href: d.rowsHref(s, "family", column.Family.Name())}
			queries = max(queries, len(lists.Where(rows, func(row *results.Row) bool { return row.ID.Repeat == 0 })))
			if !s.Method.Privileged {
				rivals = append(rivals, cells[i].Score)
			}
			if cells[i].Coverage.Scored < len(rows) {
				t.RangeNote = results.RangeNote
			}
		}
		t.Families = append(t.Families, column.Title()+" (n = "+strconv.Itoa(queries)+")")
		for i, cell := range cells {
			cell.Best = !all[i].Method.Privileged && cell.Score.Leads(rivals) && cell.Score.Mean > 0
			if cell.Best {
				cell.Lead = lead(all[i], all, column)
			}
			t.Rows[i].Cells = append(t.Rows[i].Cells, cell)
		}
	}
	return t
}

func (d *draft) scoreRow(s *series) scoreRow {
	coverage := results.CoverageOf(s.Rows)
	row := scoreRow{Label: s.label(), Href: d.rowsHref(s), Scored: fmt.Sprintf("%d%%", 100*coverage.Scored/coverage.Rows)}
	row.Cost, row.PerRight = s.run.CostTexts(s.Series)
	return row
}
