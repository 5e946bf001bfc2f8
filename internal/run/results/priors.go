package results

import (
	"fmt"
	"maps"
	"reflect"
	"sync"

	"rrbench/internal/data/prior"
	"rrbench/internal/data/task"
	"rrbench/internal/sys/lists"
)

// preparePriors has the guessers fitted once, when they are first needed, as that takes seconds in lived-in homes.
func (r *Run) preparePriors(earlier *Run) {
	r.priors = sync.OnceValue(r.fitPriors)
	if earlier != nil && maps.Equal(earlier.asked(), r.asked()) && reflect.DeepEqual(earlier.Queries, r.Queries) {
		r.priors = earlier.priors
	}
}

func (r *Run) asked() map[string]bool {
	asked := map[string]bool{}
	for _, row := range r.Rows {
		asked[row.ID.Query] = true
	}
	return asked
}

// fitPriors gives, by column, the best that is scored without the recording on the queries that the run asked.
func (r *Run) fitPriors() map[string]prior.Level {
	asked, levels := r.asked(), map[string]prior.Level{}
	for _, c := range Columns(r.Families, r.Series) {
		counts := func(q *task.Query) bool { return asked[q.ID] && c.has(q) }
		fitted, err := prior.CrossScore(c.Family, r.Vocab, r.Queries, func(context string) string { return r.Manifest.Houses[context] }, counts)
		if err != nil || fitted.N == 0 {
			continue
		}
		levels[c.Name()] = fitted.Best()
		// Always abstaining needs no memory either, and wins the controls however truths are shuffled.
		if empty := r.abstaining(lists.Where(r.Queries, counts)); empty > fitted.Best().Score {
			levels[c.Name()] = prior.Level{Score: empty, Chance: empty}
		}
	}
	return levels
}

func (r *Run) abstaining(queries []*task.Query) float64 {
	right := 0.0
	for _, q := range queries {
		grade, _ := r.Track.Grade(r.Vocab, q, `{"abstain": true}`) // the guesser has read its truth
		right += grade.Scores[r.Track.Headline]
	}
	return right / float64(len(queries))
}

// Baselines writes what the guesser and chance score in each column. One whose queries are all flagged has neither.
func (s Summary) Baselines(columns []Column) (guesser, chance []string) {
	for _, c := range columns {
		if level, fitted := s.Priors[c.Name()]; fitted {
			guesser, chance = append(guesser, fmt.Sprintf("%.3f", level.Score)), append(chance, fmt.Sprintf("%.3f", level.Chance))
		} else {
			guesser, chance = append(guesser, nothing), append(chance, nothing)
		}
	}
	return guesser, chance
}
