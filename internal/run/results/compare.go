package results

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"rrbench/internal/data/task"
	"rrbench/internal/run/stats"
	"rrbench/internal/run/store"
	"rrbench/internal/sys/lists"
)

// Difference is a score minus a base's, over the queries that both were given.
type Difference struct {
	stats.Estimate
	// Score and Base are the two means on those queries. Each is nil while its side has an unscored row.
	Score *float64 `json:"score"`
	Base  *float64 `json:"base_score"`
	// Gained and Lost are the queries that flipped, either way, among those that both sides completed.
	Gained []string `json:"gained"`
	Lost   []string `json:"lost"`

	own, base stats.Estimate
}

// Pair takes the paired difference of the rows of two series. A query is paired only if it has
// the same question and truth in both.
func Pair(rows, base []*Row, score string) Difference {
	bases := map[string]*runningMean{}
	for _, b := range average(base, named(score)) {
		bases[b.row.ID.Query] = b
	}
	d := Difference{Gained: []string{}, Lost: []string{}}
	var own, other, differences []stats.Sample
	for _, query := range average(rows, named(score)) {
		id := query.row.ID.Query
		if bases[id] == nil || !SameQuery(query.row.Query, bases[id].row.Query) {
			continue
		}
		a, b := query.sample(), bases[id].sample()
		difference := stats.Sample{Value: a.Value - b.Value - b.Slack, Slack: a.Slack + b.Slack, House: a.House}
		own, other, differences = append(own, a), append(other, b), append(differences, difference)
		switch {
		case difference.Slack > 0:
		case difference.Value > 0:
			d.Gained = append(d.Gained, id)
		case difference.Value < 0:
			d.Lost = append(d.Lost, id)
		}
	}
	d.Estimate, d.own, d.base = stats.Difference(differences), stats.Mean(own), stats.Mean(other)
	d.Score, d.Base = meanOf(d.own), meanOf(d.base)
	return d
}

func meanOf(e stats.Estimate) *float64 {
	if e.Range != nil {
		return nil
	}
	return &e.Mean
}

// Text writes the difference and its interval, or its range.
func (d Difference) Text() string {
	if d.Range != nil {
		return brief("%+.2f", d.Estimate)
	}
	return fmt.Sprintf("%+.3f [%s]", d.Mean, outwards("%+.2f", d.Low, ", ", d.High))
}

// SameQuery tells whether two versions of a query have one question and one truth.
func SameQuery(a, b *task.Query) bool { return a == b || store.SameQuestion(a, b) && sameTruth(a, b) }

// Comparison is what `compare --format json` prints.
type Comparison struct {
	Format      int        `json:"format"`
	Headline    string     `json:"headline"`
	Differences []Contrast `json:"differences"`
	Notes       []string   `json:"notes"`
}

// Side is a series of one of the runs compared.
type Side struct {
	Run string `json:"run"`
	Benchmark
	Marks
}

// Contrast is the difference of two series in one family.
type Contrast struct {
	Side
	Against Side   `json:"against"`
	Family  string `json:"family"`
	Title   string `json:"-"`
	Difference
	// Verdict is "better", "worse", or "undecided" if the interval holds zero, or could once all rows are scored.
	Verdict string `json:"verdict"`
	// HousesToDecide guesses what would settle an undecided difference of this size, or is 0.
	HousesToDecide int `json:"houses_to_decide,omitempty"`
}

// MarshalJSON gives null for what a range stands in for.
func (c Contrast) MarshalJSON() ([]byte, error) {
	type fields Contrast
	if c.Range == nil {
		return json.Marshal(fields(c))
	}
	return json.Marshal(struct {
		fields
		Mean any `json:"mean"`
		Low  any `json:"low"`
		High any `json:"high"`
	}{fields: fields(c)})
}

func (s side) named() Side {
	return Side{s.run.Dir, s.run.benchmarks[s.series.Setup.Name], s.series.Marks()}
}

// Compare pairs each method with itself under the first setup of the first run, or with all of
// that setup's methods if it is not among them. Given a method to go against, it pairs every other
// with that one: under its own setup if it ran there, or else where it first did.
func Compare(runs Runs, against string) (Comparison, error) {
	first := runs[0]
	c := Comparison{Format: 1, Headline: first.Track.Headline, Notes: []string{}}
	if err := runs.Check(); err != nil {
		return c, err
	}
	sides := runs.sides()
	for _, r := range runs {
		c.Notes = append(c.Notes, r.caveats(first)...)
	}
	against, err := methodCalled(against, sides)
	if err != nil {
		return c, err
	}
	for _, s := range sides {
		for _, base := range basesOf(s, sides, against) {
			c.Differences = append(c.Differences, contrasts(s, base)...)
		}
	}
	if len(c.Differences) == 0 {
		return c, errors.New("nothing to pair: that takes two runs, two setups or --against METHOD, with rows for the same queries and truths")
	}
	return c, nil
}

// methodCalled finds a method by its name, or by its label in tables. No name is no method.
func methodCalled(name string, sides []side) (string, error) {
	var labels []string
	byLabel := ""
	for _, s := range sides {
		m := s.series.Method
		if name == "" || m.Name == name {
			return name, nil
		}
		if byLabel == "" && strings.EqualFold(strings.TrimSuffix(Label(m), MarkOf(m)), strings.TrimSuffix(name, MarkOf(m))) {
			byLabel = m.Name
		}
		if !slices.Contains(labels, Label(m)) {
			labels = append(labels, Label(m))
		}
	}
	if name != "" && byLabel == "" {
		return "", fmt.Errorf("none of these runs has the method %q; choose from %s", name, strings.Join(labels, ", "))
	}
	return byLabel, nil
}

func basesOf(s side, sides []side, against string) []side {
	beside := func(a, b side) bool { return a.run == b.run && a.series.Setup.Name == b.series.Setup.Name }
	if against != "" {
		bases := lists.Where(sides, func(b side) bool { return b.series.Method.Name == against && s.series.Method.Name != against })
		if own := lists.Where(bases, func(b side) bool { return beside(s, b) }); own != nil {
			return own
		}
		return bases[:min(1, len(bases))]
	}
	bases := lists.Where(sides, func(b side) bool { return beside(b, sides[0]) && !beside(s, sides[0]) })
	if same := lists.Where(bases, func(b side) bool { return b.series.Method.Name == s.series.Method.Name }); same != nil {
		return same
	}
	return bases
}

// Contrasts pairs a run's series with any other, family by family.
func Contrasts(run *Run, s *Series, baseRun *Run, base *Series) []Contrast {
	return contrasts(side{run: run, series: s}, side{run: baseRun, series: base})
}

func contrasts(s, base side) []Contrast {
	var all []Contrast
	for _, family := range s.run.Families {
		c := Contrast{Side: s.named(), Against: base.named(), Family: family.Name(), Title: family.Title(), Verdict: "undecided",
			Difference: Pair(s.series.Headline(family.Name()), base.series.Headline(family.Name()), s.run.Track.Headline)}
		switch {
		case c.N == 0:
			continue
		case !c.Decided():
			c.HousesToDecide = c.Estimate.HousesToDecide()
		case c.Worst().Mean > 0:
			c.Verdict = "better"
		default:
			c.Verdict = "worse"
		}
		all = append(all, c)
	}
	return all
}

// caveats tell what makes a run's differences from the first harder to read.
func (r *Run) caveats(first *Run) []string {
	var notes []string
	if c := CoverageOf(r.Rows); c.Scored < c.Rows {
		notes = append(notes, fmt.Sprintf("%s has no score in %d of %d rows; a verdict is given only if it holds however they end.", r.Dir, c.Rows-c.Scored, c.Rows))
	}
	changes := store.Changes(first.Manifest.Pins, r.Manifest.Pins)
	for _, m := range r.Manifest.Methods {
		changes = append(changes, store.Changes(first.Manifest.Method(m.Name).Pins, m.Pins)...)
	}
	if len(changes) > 0 {
		notes = append(notes, fmt.Sprintf("In %s, %s.", r.Dir, lists.Few(changes, "; ")))
	}
	kept := byID(first.Queries)
	if other := lists.Where(r.Queries, func(q *task.Query) bool { return kept[q.ID] != nil && !SameQuery(q, kept[q.ID]) }); other != nil {
		notes = append(notes, fmt.Sprintf("%s has another question or truth for %s, which stay unpaired; --queries grades all runs by one file.", r.Dir, count(len(other), "id")))
	}
	return notes
}
