package results

import (
	"cmp"
	"fmt"
	"slices"

	"rrbench/internal/data/task"
	"rrbench/internal/run/stats"
	"rrbench/internal/sys/lists"
)

// Ranking is the order of the methods in one family under one way of grading.
type Ranking struct {
	Setup   string `json:"setup"`
	Family  string `json:"family"`
	Grading string `json:"grading"`
	// Methods are in the order of the run, not of rank.
	Methods []Standing `json:"methods"`
	// Changed says that two methods have swapped places since the standard grading. A tie swaps nothing.
	Changed bool `json:"order_changed"`
}

// Standing is a method's score and rank, from 1. Equal scores share a rank.
type Standing struct {
	Marks
	// Score is nil while there is only a Range. Rank is nil then too, and if others answered more queries.
	Score *float64     `json:"score"`
	Range *stats.Range `json:"range,omitempty"`
	Rank  *int         `json:"rank"`
	// Swapped says that it is one of the methods that swapped.
	Swapped bool `json:"swapped"`

	estimate stats.Estimate
}

// String gives "0.500 (2)".
func (s Standing) String() string {
	text := brief("%.3f", s.estimate)
	if s.Rank != nil {
		text += fmt.Sprintf(" (%d)", *s.Rank)
	}
	if s.Swapped {
		return "! " + text
	}
	return text
}

type grading struct {
	name    string
	rules   task.Rules
	flagged bool
}

var gradings = []grading{
	{name: "standard"},
	{name: "strict names", rules: task.Rules{StrictNames: true}},
	{name: "rooms ignored", rules: task.Rules{IgnoreRooms: true}},
	{name: "any instance", rules: task.Rules{AnyInstance: true}},
	{name: "flagged included", flagged: true},
}

// Sensitivity ranks the methods again under each other way of grading.
func (r *Run) Sensitivity() []Ranking {
	var rankings []Ranking
	for _, setup := range r.Manifest.Setups {
		for _, family := range r.Families {
			var standard []Standing
			for _, g := range gradings {
				if g.rules != (task.Rules{}) && !slices.ContainsFunc(r.Rows, func(row *Row) bool { return row.Under != nil }) {
					continue
				}
				ranking := Ranking{Setup: setup.Name, Family: family.Name(), Grading: g.name, Methods: r.standings(setup.Name, family.Name(), g)}
				if g == gradings[0] {
					standard = ranking.Methods
				}
				ranking.Changed = markSwaps(ranking.Methods, standard)
				rankings = append(rankings, ranking)
			}
		}
	}
	return rankings
}

// measure grades the rows of a family in this way.
func (g grading) measure(family, score string) measure {
	standard := named(score)
	return func(row *Row) (bounds, bool) {
		switch {
		case row.Query.Family != family || row.Flagged() && !g.flagged:
			return bounds{}, false
		case row.Under == nil || g.rules == (task.Rules{}):
			return standard(row)
		}
		value, ok := row.Under(g.rules)[score]
		return bounds{value, value}, ok
	}
}

func (r *Run) standings(setup, family string, g grading) []Standing {
	standings, queries := []Standing{}, 0
	for _, s := range lists.Where(r.Series, func(s *Series) bool { return s.Setup.Name == setup }) {
		samples := lists.Map(average(s.Rows, g.measure(family, r.Track.Headline)), (*runningMean).sample)
		if e := stats.Mean(samples); e.N > 0 {
			standings = append(standings, Standing{Marks: s.Marks(), Score: meanOf(e), Range: e.Range, estimate: e})
			queries = max(queries, e.N)
		}
	}
	complete := func(s Standing) bool { return s.Score != nil && s.estimate.N == queries }
	for i, s := range standings {
		if complete(s) {
			ahead := lists.Where(standings, func(other Standing) bool { return complete(other) && *other.Score > *s.Score+1e-9 })
			standings[i].Rank = new(1 + len(ahead))
		}
	}
	return standings
}

func markSwaps(now, standard []Standing) (changed bool) {
	was := map[string]*int{}
	for _, s := range standard {
		was[s.Method] = s.Rank
	}
	order := func(a, b *int) int {
		if a == nil || b == nil {
			return 0
		}
		return cmp.Compare(*a, *b)
	}
	for i, a := range now {
		now[i].Swapped = slices.ContainsFunc(now, func(b Standing) bool { return order(a.Rank, b.Rank)*order(was[a.Method], was[b.Method]) < 0 })
		changed = changed || now[i].Swapped
	}
	return changed
}
