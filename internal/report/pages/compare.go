package pages

import (
	"slices"

	"rrbench/internal/run/results"
	"rrbench/internal/sys/lists"
)

// comparison is the paired differences within one track.
type comparison struct {
	Title string
	// Scores puts the setups side by side, and is nil if there is only one.
	Scores      *scoreTable
	Differences []difference
	Notes       []string
}

type difference struct {
	results.Contrast
	Label, Base  seriesLabel
	Gained, Lost flips
	// Ditto says that the row above is of the same pair.
	Ditto bool
}

// Bar places the difference and its interval on a line of length 100, with zero in the middle.
func (d difference) Bar() interval {
	return place(d.Estimate, func(difference float64) float64 { return 50 + 50*difference })
}

// flips are the first of the queries that flipped one way.
type flips struct {
	Links       []link
	Count, More int
}

// comparisons pairs setups with the first one or, if there is only one, methods with its leader.
func (d *draft) comparisons() []comparison {
	var all []comparison
	for i, first := range d.runs {
		sameTrack := func(r *shownRun) bool { return r.Manifest.Track == first.Manifest.Track }
		own := lists.Where(d.series, func(s *series) bool { return sameTrack(s.run) })
		if slices.IndexFunc(d.runs, sameTrack) != i || len(own) < 2 {
			continue
		}
		c, against := comparison{Title: "Side by side"}, ""
		if slices.ContainsFunc(own, func(s *series) bool { return s.arm != own[0].arm }) {
			c.Scores = new(d.scoreTable(byMethod(own)))
		} else {
			against = leader(own).Method.Name
			c.Title = "Paired differences from " + leader(own).label().Method
		}
		graded := lists.Map(lists.Where(d.runs, sameTrack), func(r *shownRun) *results.Run { return r.Run })
		paired, err := results.Compare(graded, against)
		c.Notes = paired.Notes
		if err != nil {
			c.Notes = []string{"No query was given to both sides of a pair."}
		}
		for k, x := range paired.Differences {
			ditto := k > 0 && paired.Differences[k-1].Side == x.Side && paired.Differences[k-1].Against == x.Against
			c.Differences = append(c.Differences, difference{x, labelOf(own, x.Side), labelOf(own, x.Against), d.flips(x.Gained), d.flips(x.Lost), ditto})
		}
		all = append(all, c)
	}
	return all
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

func labelOf(all []*series, side results.Side) seriesLabel {
	return all[slices.IndexFunc(all, func(s *series) bool { return s.run.Dir == side.Run && s.Marks() == side.Marks })].label()
}

func (d *draft) flips(ids []string) flips {
	const shown = 40
	return flips{Links: lists.Map(ids[:min(shown, len(ids))], d.queryLink), Count: len(ids), More: max(0, len(ids)-shown)}
}
