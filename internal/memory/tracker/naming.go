package tracker

import (
	"math"
	"slices"
)

// naming models how the writer chooses one kind of word, such as a colour. Words are numbered.
type naming struct {
	words   []string
	numbers map[string]int
	// alike lists, for some words, those that they are mostly mistaken for.
	alike map[int][]int
	// slip is the chance of a wrong word. It is estimated from how often the writer contradicts itself.
	slip float64
	// right and near are the log odds of the true word and of a look-alike, against any other.
	right, near float64
}

// missing stands for a word that the writer left out.
const missing = -1

func newNaming(words []string) *naming {
	n := &naming{numbers: map[string]int{}, alike: map[int][]int{}}
	for _, word := range words {
		n.number(word)
	}
	return n
}

func (n *naming) number(word string) int {
	if word == "" {
		return missing
	}
	number, known := n.numbers[word]
	if !known {
		number = len(n.words)
		n.numbers[word], n.words = number, append(n.words, word)
	}
	return number
}

func (n *naming) word(number int) string {
	if number == missing {
		return ""
	}
	return n.words[number]
}

func (n *naming) assume(slip float64) {
	stray := slip / float64(len(n.words)-1)
	n.slip, n.right, n.near = slip, math.Log((1-slip)/stray), math.Log(slip*alikeShare/stray)
}

// votes count the words said of one thing.
type votes []vote

type vote struct {
	word  int
	count float64
}

func (b votes) add(word int, count float64) votes {
	if word == missing {
		return b
	}
	for i := range b {
		if b[i].word == word {
			b[i].count += count
			return b
		}
	}
	return append(b, vote{word, count})
}

// odds gives the log odds of each word that the votes speak for, against a word that they
// do not, and the greatest of them. The result is built in scratch.
func (n *naming) odds(b, scratch votes) (odds votes, top float64) {
	odds = scratch[:0]
	for _, v := range b {
		odds = odds.add(v.word, v.count*n.right)
		for _, other := range n.alike[v.word] {
			odds = odds.add(other, v.count*n.near)
		}
	}
	for _, o := range odds {
		top = max(top, o.count)
	}
	return odds, top
}

// agreement is the log odds that the words voted for were all said of one thing, up to a term
// that is the same however the words are grouped.
func (n *naming) agreement(b votes) float64 {
	var scratch [8]vote
	odds, top := n.odds(b, scratch[:])
	sum := float64(len(n.words)-len(odds)) * math.Exp(-top)
	for _, o := range odds {
		sum += math.Exp(o.count - top)
	}
	return top + math.Log(sum/float64(len(n.words)))
}

// likelihoods tell how well each word, if true, would explain the votes. A writer may make the same
// slip every time, and no report tells how often it does. So many votes are no surer than one.
func (n *naming) likelihoods(b votes) []float64 {
	odds, top := n.odds(b, nil)
	floor := n.slip / float64(len(n.words))
	all := slices.Repeat([]float64{math.Exp(-top) + floor}, len(n.words))
	for _, o := range odds {
		weight := math.Exp(o.count - top)
		all[o.word] += weight
		for _, other := range n.alike[o.word] {
			all[other] += weight * n.slip * alikeShare
		}
	}
	return all
}

// best is the index of the greatest value, and the first of equals.
func best(values []float64) int { return slices.Index(values, slices.Max(values)) }

func normalise(values []float64) []float64 {
	var sum float64
	for _, v := range values {
		sum += v
	}
	for i := range values {
		values[i] /= sum
	}
	return values
}
