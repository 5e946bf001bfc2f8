// Package index searches timed notes by the words of a question. Methods that search share it, so
// that none finds more than another only by ranking better.
package index

import (
	"iter"
	"math"
	"slices"

	"rrbench/internal/core/fact"
	"rrbench/internal/core/journal"
	"rrbench/internal/core/vocab"
)

// Note is something that was noted, without its time in the text.
type Note struct {
	T    float64
	Text string
}

// Index holds each text once, so a search takes no longer when the same things are noted day after day.
// It is safe for concurrent use.
type Index struct {
	vocab *vocab.Vocabulary
	notes []Note
	texts []*text
	// having lists the texts that have each term.
	having map[string][]int
}

// text is all the notes with the same words.
type text struct {
	// byNovelty holds their numbers, latest first.
	byNovelty [len(worth)][]int
}

// The novelty of a note among those with the same words.
const (
	latest    = iota
	dayEnd    // the first or the last of its day
	visitEnd  // the first or the last of a run of frames
	repeating // any other
)

// worth scales a text's score by the novelty of each of its notes.
var worth = [...]float64{latest: 1, dayEnd: 0.75, visitEnd: 0.5, repeating: 0.25}

// New indexes notes that are in time order.
func New(v *vocab.Vocabulary, notes []Note) *Index {
	x := &Index{vocab: v, notes: notes, having: map[string][]int{}}
	numbers := map[string][]int{}
	var order []string
	for i, n := range notes {
		if numbers[n.Text] == nil {
			order = append(order, n.Text)
		}
		numbers[n.Text] = append(numbers[n.Text], i)
	}
	for i, words := range order {
		x.texts = append(x.texts, x.sortByNovelty(numbers[words]))
		for _, term := range terms(v, words) {
			x.having[term] = append(x.having[term], i)
		}
	}
	return x
}

// sortByNovelty keeps together the notes of one moment, which tell of several things that look the same.
func (x *Index) sortByNovelty(numbers []int) *text {
	t := &text{}
	after := math.Inf(1)
	for end := len(numbers); end > 0; {
		now, start := x.notes[numbers[end-1]].T, end-1
		for start > 0 && x.notes[numbers[start-1]].T == now {
			start--
		}
		before := math.Inf(-1)
		if start > 0 {
			before = x.notes[numbers[start-1]].T
		}
		n := novelty(before, now, after)
		t.byNovelty[n] = append(t.byNovelty[n], numbers[start:end]...)
		after, end = now, start
	}
	return t
}

func novelty(before, now, after float64) int {
	switch {
	case math.IsInf(after, 1):
		return latest
	case Midnight(before) != Midnight(now) || Midnight(after) != Midnight(now):
		return dayEnd
	case max(now-before, after-now) > 2*fact.Glance:
		return visitEnd
	}
	return repeating
}

// Midnight is the start of a time's day.
func Midnight(t float64) float64 { return math.Floor(t/journal.FullDay) * journal.FullDay }

// hit is some notes of one text, and what each is worth to a query.
type hit struct {
	score   float64
	numbers []int
	// match is the score of the text itself.
	match float64
}

// Search gives the numbers of the notes that share a term with the query, best first. Rare terms count
// for more, repeats of a text for less, and of equals the later comes first.
func (x *Index) Search(q Query) iter.Seq[int] {
	hits := make([]hit, 0, len(x.texts))
	for i, score := range x.scores(q) {
		if score > 0 {
			hits = x.appendHits(hits, x.texts[i], score, q)
		}
	}
	return best(hits)
}

func (x *Index) scores(q Query) []float64 {
	scores := make([]float64, len(x.texts))
	for _, term := range q.sorted() {
		having := x.having[term]
		rarity := math.Log(1 + float64(len(x.texts))/float64(1+len(having)))
		for _, i := range having {
			scores[i] += q.Terms[term] * rarity
		}
	}
	return scores
}

// appendHits parts a text's notes by their novelty, and by whether the query asks about their time.
func (x *Index) appendHits(hits []hit, t *text, score float64, q Query) []hit {
	const atAnAskedTime = 1.5
	for novelty, numbers := range t.byNovelty {
		for len(numbers) > 0 {
			asked, n := q.AsksAbout(x.notes[numbers[0]].T), len(numbers)
			if q.HasTimes() {
				n = 1
				for n < len(numbers) && q.AsksAbout(x.notes[numbers[n]].T) == asked {
					n++
				}
			}
			weight := worth[novelty]
			if asked {
				weight *= atAnAskedTime
			}
			hits = append(hits, hit{score * weight, numbers[:n], score})
			numbers = numbers[n:]
		}
	}
	return hits
}

// Latest gives the number of each text's last notes, latest first.
func (x *Index) Latest() iter.Seq[int] {
	hits := make([]hit, len(x.texts))
	for i, t := range x.texts {
		hits[i].numbers = t.byNovelty[latest]
	}
	return best(hits)
}

// Backward gives the number of every note, latest first.
func (x *Index) Backward() iter.Seq[int] {
	return func(yield func(int) bool) {
		for number := range slices.Backward(x.notes) {
			if !yield(number) {
				return
			}
		}
	}
}

// Last gives the latest note about an object whose text suits.
func (x *Index) Last(object string, suits func(text string) bool) (number int, ok bool) {
	for _, i := range x.having[object] {
		last := x.texts[i].byNovelty[latest][0]
		if last >= number && suits(x.notes[last].Text) {
			number, ok = last, true
		}
	}
	return number, ok
}

// Line writes a note with its time.
func (x *Index) Line(number int) string {
	return fact.Stamp(x.notes[number].T) + " " + x.notes[number].Text
}
