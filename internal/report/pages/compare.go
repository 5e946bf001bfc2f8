package pages

import (
	"slices"

	"rrbench/internal/run/results"
	"rrbench/internal/sys/lists"
	"rrbench/internal/sys/table"
)

// comparison is some paired differences within one track.
type comparison struct {
	Title       string
	Differences []difference
	Notes       []string
	// Bases lead to the differences from each series.
	Bases []seriesLink
}

type difference struct {
	results.Contrast
	Label, Base seriesLabel
	// Gained and Lost lead to the rows of the queries that flipped.
	GainedRows, LostRows string
	// Ditto says that the row above is of the same pair.
	Ditto bool
}

// Bar places the difference and its interval on a line of length 100, with zero in the middle.
func (d difference) Bar() interval {
	return place(d.Estimate, func(difference float64) float64 { return 50 + 50*difference })
}

// trackSection is what the runs of one track show together.
type trackSection struct {
	// Scores and Comparison put the setups side by side, and are nil if there is only one.
	Scores     *scoreTable
	Comparison *comparison
	Breakdowns []breakdown
}

type breakdown struct {
	table.Table
	Open bool
}

// rivals are the series that can be paired with one, itself included.
func (s *site) rivals(one *series) []*series {
	return lists.Where(s.series, func(other *series) bool { return other.run.Manifest.Track == one.run.Manifest.Track })
}

func (s *site) runsOf(all []*series) (runs results.Runs) {
	for _, one := range all {
		runs = append(runs, one.run.Run)
	}
	return slices.Compact(runs)
}

func (d *draft) trackSections() (sections []trackSection) {
	for _, first := range d.series {
		own := d.rivals(first)
		if own[0] != first {
			continue
		}
		section := trackSection{Breakdowns: breakdownsOf(d.runsOf(own))}
		if slices.ContainsFunc(own, func(s *series) bool { return s.arm != first.arm }) {
			paired, _ := results.Compare(d.runsOf(own), "") // it fails only with nothing to pair, which the page says
			section.Scores = new(d.scoreTable(byMethod(own)))
			section.Comparison = d.comparison("Paired differences", own, paired.Differences)
			section.Comparison.Notes = paired.Notes
		}
		sections = append(sections, section)
	}
	return sections
}

// breakdownsOf divides the scores by whatever tells the rows apart. Only kinds are also divided by family.
func breakdownsOf(runs results.Runs) (shown []breakdown) {
	for _, by := range []string{"age", "budget", "kind"} {
		b, err := runs.By(by)
		if err != nil || len(lists.Distinct(lists.Map(b.Points, func(p results.Point) string { return p.Name }))) < 2 {
			continue
		}
		if by != "kind" {
			b = b.Overall()
		}
		for _, t := range b.Tables() {
			shown = append(shown, breakdown{t, by != "kind"})
		}
	}
	return shown
}

func (d *draft) comparison(title string, among []*series, contrasts []results.Contrast) *comparison {
	c := &comparison{Title: title}
	for i, x := range contrasts {
		own, base := seriesNamed(among, x.Side), seriesNamed(among, x.Against)
		rows := func(flip string) string {
			return d.rowsHref(own, "family", x.Family, "against", base.key(), "flip", flip)
		}
		ditto := i > 0 && contrasts[i-1].Side == x.Side && contrasts[i-1].Against == x.Against
		c.Differences = append(c.Differences, difference{x, own.label(), base.label(), rows("gained"), rows("lost"), ditto})
	}
	for _, base := range d.rivals(among[0]) {
		c.Bases = append(c.Bases, seriesLink{base.label(), d.href(base.comparePath()), base.comparePath() == d.path})
	}
	return c
}

// against pairs each of some series with one.
func (d *draft) against(base *series, among []*series) *comparison {
	var contrasts []results.Contrast
	for _, s := range lists.Where(among, func(s *series) bool { return s != base }) {
		contrasts = append(contrasts, results.Contrasts(s.run.Run, s.Series, base.run.Run, base.Series)...)
	}
	return d.comparison("Paired differences from "+base.label().Method, among, contrasts)
}

func (d *draft) compare(base *series) (any, error) {
	c := d.against(base, d.rivals(base))
	if base.arm != "" {
		c.Title += " in " + base.arm
	}
	d.template, d.title, d.tab = "compare", c.Title, indexPage
	return c, nil
}

// byMethod puts the series of each method together.
func byMethod(all []*series) []*series {
	rank := func(s *series) int {
		return slices.IndexFunc(all, func(other *series) bool { return other.Method.Name == s.Method.Name })
	}
	return slices.SortedStableFunc(slices.Values(all), func(a, b *series) int { return rank(a) - rank(b) })
}

// leader is the unprivileged series with the highest mean, if its unscored rows were wrong; or else the first.
func leader(all []*series) *series {
	best, highest := all[0], -1.0
	for _, s := range all {
		if score := results.ScoreOf(s.Headline(""), s.run.Track.Headline); score != nil && !s.Method.Privileged && score.Worst().Mean >= highest {
			best, highest = s, score.Worst().Mean
		}
	}
	return best
}

// lead says whether a series beats every unprivileged other beyond doubt. It is empty if there is none, or a tie.
func lead(s *series, all []*series, column results.Column) (verdict string) {
	for _, other := range lists.Where(all, func(other *series) bool { return other != s && !other.Method.Privileged && len(other.In(column)) > 0 }) {
		difference := results.Pair(s.In(column), other.In(column), s.run.Track.Headline)
		switch {
		case difference.N > 0 && difference.Best().Mean == 0:
			return ""
		case difference.N == 0 || !difference.Decided() || difference.Worst().Mean <= 0:
			verdict = "undecided"
		case verdict == "":
			verdict = "significant"
		}
	}
	return verdict
}

func seriesNamed(all []*series, side results.Side) *series {
	return all[slices.IndexFunc(all, func(s *series) bool { return s.run.Dir == side.Run && s.Marks() == side.Marks })]
}
