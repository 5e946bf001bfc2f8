package index

import (
	"iter"
	"slices"

	"rrbench/internal/core/journal"
	"rrbench/internal/core/vocab"
	"rrbench/internal/sys/lists"
)

// Filter is a narrow search. Words and Place may be empty.
type Filter struct {
	Words, Place string
	During       journal.Period
}

// Find gives the notes of a period that name the place and match the words nearly as well as any does.
// Like Search it gives the best first, but it leaves out repeats within a run of frames.
func (x *Index) Find(f Filter) iter.Seq[int] {
	const nearly = 0.7
	q := Query{Terms: map[string]float64{}}
	for _, term := range terms(x.vocab, f.Words) {
		q.Terms[term] = 1
	}
	var hits []hit
	most := 0.0
	place := x.vocab.Mentions(f.Place)
	for i, score := range x.scores(q) {
		if len(q.Terms) == 0 {
			score = 1
		}
		if score == 0 || slices.ContainsFunc(place, func(m vocab.Mention) bool { return !x.has(i, m.Name) }) {
			continue
		}
		for novelty, numbers := range x.texts[i].byNovelty[:repeating] {
			numbers = lists.Where(numbers, func(number int) bool { return f.During.Has(x.notes[number].T) })
			if len(numbers) > 0 {
				hits, most = append(hits, hit{score * worth[novelty], numbers, score}), max(most, score)
			}
		}
	}
	return best(slices.DeleteFunc(hits, func(h hit) bool { return h.match < nearly*most }))
}

func (x *Index) has(text int, term string) bool {
	_, found := slices.BinarySearch(x.having[term], text)
	return found
}
