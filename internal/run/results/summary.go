package results

import (
	"fmt"
	"maps"
	"slices"

	"rrbench/internal/data/prior"
	"rrbench/internal/run/store"
	"rrbench/internal/sys/lists"
)

// Summary is a run summed up. It is what `results --format json` prints.
type Summary struct {
	Format int    `json:"format"`
	Run    string `json:"run"`
	Benchmark
	Manifest store.Manifest `json:"manifest"`
	// Headline names the main score.
	Headline string   `json:"headline"`
	Coverage Coverage `json:"coverage"`
	// Cells go by setup, method and family.
	Cells []Cell `json:"cells"`
	// Priors tell, by column, what a guesser that sees nothing scores on the same queries.
	Priors      map[string]prior.Level `json:"priors,omitempty"`
	Gates       []Gate                 `json:"gates,omitempty"`
	Sensitivity []Ranking              `json:"sensitivity,omitempty"`
	// By holds the breakdowns that were asked for.
	By    []Breakdown `json:"by,omitempty"`
	Flips []Flip      `json:"flips,omitzero"`
	Spent store.Usage `json:"spent"`
	Cost  *float64    `json:"cost_usd"`
	Notes []string    `json:"notes"`
}

// Marks say whose numbers these are.
type Marks struct {
	Method     string `json:"method"`
	Privileged bool   `json:"privileged"`
	Exempt     bool   `json:"exempt,omitempty"`
	Model      string `json:"model"`
	Simulated  bool   `json:"simulated"`
	Setup      string `json:"setup"`
}

// Marks names the series.
func (s *Series) Marks() Marks {
	return Marks{s.Method.Name, s.Method.Privileged, s.Method.Exempt, s.Setup.Model, s.Setup.Simulated, s.Setup.Name}
}

// Cell is one method on the unflagged queries of one family.
type Cell struct {
	Marks
	Family   string   `json:"family"`
	Coverage Coverage `json:"coverage"`
	// Score is the headline. Scores holds it and all the others.
	Score  *Score            `json:"score"`
	Scores map[string]*Score `json:"scores"`
	// Labels count the rows with each value of each label.
	Labels map[string]map[string]int `json:"labels,omitempty"`
	Slices []Slice                   `json:"slices"`
	// Parts are the family's own further columns in the main table.
	Parts []Slice     `json:"parts,omitempty"`
	Usage store.Usage `json:"usage"`
	// CostPerRight is nil if a price is unknown, a row is unscored or no answer is right.
	CostPerRight *float64 `json:"cost_per_right_usd"`
}

// Slice is the headline score on part of a family: "kind moved", "tag hidden" or "flag leak".
// Flagged queries are in the slices of their flags, and in no other.
type Slice struct {
	Name     string   `json:"name"`
	Coverage Coverage `json:"coverage"`
	Score    *Score   `json:"score"`
}

// Summary sums up everything.
func (r *Run) Summary() Summary {
	s := r.overview()
	for i := range s.Cells {
		r.detail(&s.Cells[i])
	}
	s.Sensitivity = r.Sensitivity()
	return s
}

// overview leaves out the parts that take long and are not shown unasked.
func (r *Run) overview() Summary {
	s := Summary{Format: 1, Run: r.Dir, Benchmark: r.Benchmark, Manifest: r.Manifest, Headline: r.Track.Headline, Coverage: CoverageOf(r.Rows),
		Cells: []Cell{}, Flips: r.Flips, Spent: r.Spent, Cost: r.Spent.Dollars(), Notes: r.notes()}
	s.Manifest.Vocabulary, s.Manifest.Houses, s.Manifest.Lengths, s.Manifest.Standard = nil, nil, nil, nil
	for _, series := range r.Series {
		for _, family := range r.Families {
			s.Cells = append(s.Cells, r.cell(series, family.Name()))
		}
	}
	if r.Track.Gated {
		s.Priors = r.priors()
		s.Gates = r.gates(s.Priors)
	}
	return s
}

func (r *Run) cell(s *Series, family string) Cell {
	rows := s.Headline(family)
	c := Cell{Marks: s.Marks(), Family: family, Coverage: CoverageOf(rows), Score: ScoreOf(rows, r.Track.Headline), Labels: countLabels(rows)}
	c.Usage, c.CostPerRight = UsageOf(rows), r.costPerRight(rows)
	return c
}

func countLabels(rows []*Row) map[string]map[string]int {
	counts := map[string]map[string]int{}
	for _, row := range rows {
		for label, value := range row.Labels {
			if counts[label] == nil {
				counts[label] = map[string]int{}
			}
			if value != "" {
				counts[label][value]++
			}
		}
	}
	return counts
}

func (r *Run) detail(c *Cell) {
	s := r.series(c.Setup, c.Method)
	rows := s.Headline(c.Family)
	c.Scores, c.Slices = map[string]*Score{}, []Slice{}
	for _, name := range scoreNames(rows) {
		c.Scores[name] = ScoreOf(rows, name)
	}
	parts := sliced(s.Rows, c.Family)
	for _, name := range sliceNames(parts) {
		c.Slices = append(c.Slices, r.slice(name, parts[name]))
	}
	for _, column := range Columns(r.Families, []*Series{s}) {
		if column.Family.Name() == c.Family && column.Part.Has != nil {
			c.Parts = append(c.Parts, r.slice(column.Part.Name, s.In(column)))
		}
	}
}

func (r *Run) slice(name string, rows []*Row) Slice {
	return Slice{name, CoverageOf(rows), ScoreOf(rows, r.Track.Headline)}
}

func (r *Run) series(setup, method string) *Series {
	for _, s := range r.Series {
		if s.Setup.Name == setup && s.Method.Name == method {
			return s
		}
	}
	return nil
}

func scoreNames(rows []*Row) []string {
	names := map[string]bool{}
	for _, row := range rows {
		for name := range row.Scores {
			names[name] = true
		}
	}
	return slices.Sorted(maps.Keys(names))
}

func (r *Run) notes() []string {
	notes := append([]string{}, r.Notes...)
	m, c := r.Manifest, CoverageOf(r.Rows)
	if m.Shards > 0 {
		notes = append(notes, fmt.Sprintf("This is shard %d/%d alone; `rrbench merge` joins the shards.", m.Shard, m.Shards))
	}
	if c.Scored < c.Rows {
		remedy := "Running again retries them."
		if c.Truncated > 0 {
			remedy = "Running again with a higher profile.max_output retries them."
		}
		notes = append(notes, fmt.Sprintf("%d of %d rows have no score (%s). %s", c.Rows-c.Scored, c.Rows,
			tell(map[string]int{"truncated": c.Truncated, "blocked": c.Blocked, "error": c.Errors, "not run": c.NotRun}), remedy))
	}
	notes = append(notes, r.failures()...)
	if c.Unparsed > 0 {
		notes = append(notes, fmt.Sprintf("Unparsed replies score 0, and there are %d in %s.", c.Unparsed, count(c.Rows, "row")))
	}
	if flagged := len(lists.Where(r.Rows, (*Row).Flagged)); flagged > 0 {
		notes = append(notes, fmt.Sprintf("The headline leaves out %s of flagged queries; see --show slices.", count(flagged, "row")))
	}
	cut := map[string]int{}
	for _, s := range r.Series {
		cut[Label(s.Method)] += len(lists.Where(s.Rows, func(row *Row) bool { return row.CutTokens > 0 }))
	}
	if counts := tell(cut); counts != "" {
		notes = append(notes, fmt.Sprintf("Rows whose memory was cut to fit: %s; see --by cut.", counts))
	}
	if m.Reused != "" {
		notes = append(notes, fmt.Sprintf("Memories taken from %s are not in the cost.", m.Reused))
	}
	return notes
}

// failures gives, for each method with failed rows, the cause of the first.
func (r *Run) failures() (notes []string) {
	for _, m := range r.Manifest.Methods {
		failed := lists.Where(r.Rows, func(row *Row) bool { return row.ID.Method == m.Name && !row.scored() && row.Error != store.NotRun })
		if failed != nil {
			notes = append(notes, fmt.Sprintf("%s failed in %s, first in %s: %s", Label(m), count(len(failed), "row"), failed[0].ID.Query, failed[0].Error))
		}
	}
	return notes
}
