package index

import (
	"container/heap"
	"iter"
)

// best gives the notes of some hits, the best first. A reader has room for few, so only those taken are put in order.
// It may be gone through several times, but by one goroutine.
func best(hits []hit) iter.Seq[int] {
	rest := ranking(hits)
	heap.Init(&rest)
	return func(yield func(int) bool) {
		for i := len(hits) - 1; i >= 0; i-- {
			if i < len(rest) {
				heap.Pop(&rest) // which leaves the best of the rest at i
			}
			for _, number := range hits[i].numbers {
				if !yield(number) {
					return
				}
			}
		}
	}
}

// ranking is a heap of hits that only shrinks.
type ranking []hit

func (r ranking) Len() int      { return len(r) }
func (r ranking) Swap(i, j int) { r[i], r[j] = r[j], r[i] }
func (r ranking) Push(any)      { panic("a ranking only shrinks") }

func (r ranking) Less(i, j int) bool {
	if r[i].score != r[j].score {
		return r[i].score > r[j].score
	}
	return r[i].numbers[0] > r[j].numbers[0]
}

func (r *ranking) Pop() any {
	*r = (*r)[:len(*r)-1]
	return nil
}
