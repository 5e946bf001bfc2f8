package results

import (
	"cmp"
	"slices"

	"rrbench/internal/data/task"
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
	Score float64 `json:"score"`
	Rank  int     `json:"rank"`
	// Swapped says that it is one of the methods that swapped.
	Swapped bool `json:"swapped"`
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

func (r *Run) standings(setup, family string, g grading) []Standing {
	standings := []Standing{}
	for _, s := range lists.Where(r.Series, func(s *Series) bool { return s.Setup.Name == setup }) {
		var mean *runningMean
		for _, q := range average(s.Rows, func(row *Row) (float64, bool) {
			scores := row.Scores
			if row.Query.Family != family || row.Flagged() && !g.flagged {
				return 0, false
			}
			if row.Under != nil && g.rules != (task.Rules{}) {
				scores = row.Under(g.rules)
			}
			value, ok := scores[r.Track.Headline]
			return value, ok
		}) {
			mean = mean.add(q.row, q.value)
		}
		if mean != nil {
			standings = append(standings, Standing{Marks: s.Marks(), Score: mean.value})
		}
	}
	for i, s := range standings {
		standings[i].Rank = 1 + len(lists.Where(standings, func(other Standing) bool { return other.Score > s.Score+1e-9 }))
	}
	return standings
}

func markSwaps(now, standard []Standing) (changed bool) {
	was := map[string]int{}
	for _, s := range standard {
		was[s.Method] = s.Rank
	}
	for i, a := range now {
		now[i].Swapped = slices.ContainsFunc(now, func(b Standing) bool {
			return was[a.Method]*was[b.Method] > 0 && cmp.Compare(a.Rank, b.Rank)*cmp.Compare(was[a.Method], was[b.Method]) < 0
		})
		changed = changed || now[i].Swapped
	}
	return changed
}
