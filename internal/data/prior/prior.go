// Package prior measures how far common sense alone gets: a guesser that sees no recording
// gives the answer that was commonest, in other houses, for the same category or wording.
// In lived-in homes it weighs all that the words, the list of rooms and the transcript tell.
package prior

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"rrbench/internal/core/journal"
	"rrbench/internal/core/vocab"
	"rrbench/internal/data/task"
)

// Level is one guesser's share of right answers, and its share with the truths shuffled
// among the queries of each kind.
type Level struct {
	Score  float64 `json:"score"`
	Chance float64 `json:"chance"`
}

// Result tells how the guessers did on N queries. Those of lived-in homes are guessed ByAllWords alone.
type Result struct {
	N          int   `json:"n"`
	ByCategory Level `json:"by_category"`
	ByWording  Level `json:"by_wording"`
	ByAllWords Level `json:"by_all_words,omitzero"`
}

// Best is the level of the guesser that scored highest.
func (r Result) Best() Level {
	switch {
	case r.ByAllWords != Level{}:
		return r.ByAllWords
	case r.ByWording.Score > r.ByCategory.Score:
		return r.ByWording
	}
	return r.ByCategory
}

// Corpus is some queries. Heard, if set, tells what was said before one; otherwise only its commands do.
type Corpus struct {
	Queries []*task.Query
	Heard   func(*task.Query) []journal.Utterance
}

// Score fits the guessers on one corpus and scores them on another.
// It passes over flagged queries and those of other families. A family with no guesser has an N of 0.
func Score(f task.Family, v *vocab.Vocabulary, fit, test Corpus) (Result, error) {
	known, err := readExamples(f, v, fit)
	if err != nil {
		return Result{}, err
	}
	asked, err := readExamples(f, v, test)
	if err != nil {
		return Result{}, err
	}
	return score(fold{known, asked}), nil
}

// CrossScore does the same within one list: it deals the houses into folds, and guesses
// each fold from the others. With one house there is nothing to fit, and every guess is empty.
// It is fitted on all the queries, and scored on those that count.
func CrossScore(f task.Family, v *vocab.Vocabulary, queries []*task.Query, houseOf func(context string) string, counts func(*task.Query) bool) (Result, error) {
	examples, err := readExamples(f, v, Corpus{Queries: queries})
	if err != nil {
		return Result{}, err
	}
	folds := make([]fold, 5)
	dealt := map[string]int{}
	for _, e := range examples {
		house := houseOf(e.query.Context)
		if _, ok := dealt[house]; !ok {
			dealt[house] = len(dealt) % len(folds)
		}
		for i := range folds {
			if i != dealt[house] {
				folds[i].known = append(folds[i].known, e)
			} else if counts(e.query) {
				folds[i].asked = append(folds[i].asked, e)
			}
		}
	}
	return score(folds...), nil
}

type fold struct{ known, asked []*example }

func score(folds ...fold) Result {
	var r Result
	livedIn := false
	for _, f := range folds {
		r.N += len(f.asked)
		livedIn = livedIn || slices.ContainsFunc(f.asked, func(e *example) bool { return e.slots != nil })
	}
	if livedIn {
		r.ByAllWords = level(folds, fitWeights)
		return r
	}
	r.ByCategory = level(folds, feature(func(e *example, slot int) string { return e.categories[slot] }).fit)
	r.ByWording = level(folds, feature(func(e *example, _ int) string { return e.wording }).fit)
	return r
}

const shuffles = 40

// guesser gives an outcome for each slot.
type guesser func(*example) []any

func level(folds []fold, fit func(known []*example) guesser) Level {
	var right, shuffled, n float64
	for _, f := range folds {
		if len(f.asked) == 0 {
			continue
		}
		guessFor := fit(f.known)
		kinds := map[string][]*example{}
		for _, e := range f.asked {
			kinds[e.query.Kind] = append(kinds[e.query.Kind], e)
		}
		for _, examples := range kinds {
			rng := rand.New(rand.NewPCG(0, 0))
			for _, e := range examples {
				guess := guessFor(e)
				n, right = n+1, right+e.grade(guess)
				for range shuffles {
					shuffled += examples[rng.IntN(len(examples))].grade(guess)
				}
			}
		}
	}
	return Level{right / max(n, 1), shuffled / shuffles / max(n, 1)}
}

// feature is what a guesser goes by, for one of the things that a query asks about.
type feature func(e *example, slot int) string

type commonest struct {
	by      feature
	best    map[string]outcome
	overall outcome
}

// fit breaks ties by what is commonest overall, which is also the guess for a new feature.
func (by feature) fit(known []*example) guesser {
	type vote struct{ feature, outcome string }
	votes, overall := map[vote]int{}, map[string]int{}
	for _, e := range known {
		for slot, o := range e.outcomes {
			votes[vote{by(e, slot), o.key}]++
			overall[o.key]++
		}
	}
	g := commonest{by: by, best: map[string]outcome{}}
	for _, e := range known {
		for slot, o := range e.outcomes {
			f := by(e, slot)
			best, ok := g.best[f]
			lead := votes[vote{f, o.key}] - votes[vote{f, best.key}]
			if !ok || lead > 0 || lead == 0 && overall[o.key] > overall[best.key] {
				g.best[f] = o
			}
			if overall[o.key] > overall[g.overall.key] {
				g.overall = o
			}
		}
	}
	return g.guess
}

func (g commonest) guess(e *example) []any {
	guess := make([]any, len(e.outcomes))
	for slot := range guess {
		best, ok := g.best[g.by(e, slot)]
		if !ok {
			best = g.overall
		}
		guess[slot] = best.value
	}
	return guess
}

func readExamples(f task.Family, v *vocab.Vocabulary, corpus Corpus) ([]*example, error) {
	guessable, ok := f.(Family)
	if !ok {
		return nil, nil
	}
	var examples []*example
	for _, q := range corpus.Queries {
		if q.Family != f.Name() || len(q.Flags) > 0 {
			continue
		}
		truth, err := f.ReadTruth(v, q)
		if err != nil {
			return nil, fmt.Errorf("query %s: truth: %w", q.ID, err)
		}
		h := &Hearsay{v, q, q.Commands}
		if corpus.Heard != nil {
			h.Heard = corpus.Heard(q)
		}
		examples = append(examples, newExample(guessable, h, truth))
	}
	return examples, nil
}
