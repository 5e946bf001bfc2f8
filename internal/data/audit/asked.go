package audit

import (
	"rrbench/internal/core/vocab"
	"rrbench/internal/data/task"
	"rrbench/internal/family/locate"
	"rrbench/internal/family/resume"
	"rrbench/internal/family/routine"
	"rrbench/internal/sys/lists"
)

// querySet is every line of queries.jsonl.
type querySet struct {
	vocab     *vocab.Vocabulary
	byContext map[string][]*asked
	lines     int
	firstLine map[string]int
	// shapes counts Resume queries by wording and number of pending tasks; "" counts them all.
	shapes map[string]map[int]int
}

// asked is a query with its truth.
type asked struct {
	*task.Query
	line  int
	truth task.Truth
}

func newQuerySet(v *vocab.Vocabulary) *querySet {
	return &querySet{vocab: v, byContext: map[string][]*asked{}, firstLine: map[string]int{}, shapes: map[string]map[int]int{}}
}

func (s *querySet) add(line int, q *task.Query, truth task.Truth) error {
	s.lines++
	s.byContext[q.Context] = append(s.byContext[q.Context], &asked{q, line, truth})
	if s.firstLine[q.ID] == 0 {
		s.firstLine[q.ID] = line
	}
	if t, ok := truth.(resume.Truth); ok {
		for _, wording := range []string{"", q.Text} {
			if s.shapes[wording] == nil {
				s.shapes[wording] = map[int]int{}
			}
			s.shapes[wording][len(t.Pending)]++
		}
	}
	return nil
}

// item is a thing of a Finding or Restore truth.
type item struct {
	locate.Displaced
	returns bool // it has an original place
}

func (a *asked) items() []item {
	var items []item
	switch truth := a.truth.(type) {
	case locate.FindTruth:
		for _, t := range truth {
			it := item{Displaced: locate.Displaced{Category: t.Category, Now: t.Place, Hidden: t.Hidden}}
			for _, alt := range t.Alts {
				it.Alts = append(it.Alts, locate.Displaced{Category: alt.Category, Now: alt.Place})
			}
			items = append(items, it)
		}
	case locate.RestoreTruth:
		for _, d := range truth {
			items = append(items, item{d, true})
		}
	}
	return items
}

// categories lists the kinds of thing that a query asks about, once each.
func (a *asked) categories() []string {
	var categories []string
	for _, claim := range a.truth.Answer().Claims() {
		categories = append(categories, claim.Category)
	}
	if truth, ok := a.truth.(routine.Truth); ok {
		categories = append(categories, truth.Leave...)
	}
	return lists.Distinct(categories)
}
