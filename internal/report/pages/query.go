package pages

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"rrbench/internal/core/reply"
	"rrbench/internal/core/vocab"
	"rrbench/internal/data/task"
	"rrbench/internal/report/explain"
)

type queryPage struct {
	*task.Query
	FamilyTitle    string
	Context, Twin  link
	Previous, Next link
	Truth          string
	Findings       []string
	Current        *figure
	Evidence       []figure
	NoPictures     string
	Cards          []card
	Shared         []*passage
	Brief          bool
}

// card is one row.
type card struct {
	Label               seriesLabel
	Anchor              string
	Repeat              int
	Outcome             string
	Answer, Explanation string
	Verdict             explain.Verdict
	Scores              []string
	Memory, Turns       string
	Exchanges           []exchange
}

func (d *draft) query(i int) (any, error) {
	q := d.queries[i]
	d.template, d.title, d.tab = "query", q.ID, rowsPage
	p := queryPage{Query: q, FamilyTitle: d.familyTitle(q), Context: d.contextLink(q.Context), Twin: d.queryLink(q.Twin),
		Truth: d.truth(q), Findings: d.findingsOn(q.ID), Brief: d.brief}
	if i > 0 {
		p.Previous = d.queryLink(d.queries[i-1].ID)
	}
	if i+1 < len(d.queries) {
		p.Next = d.queryLink(d.queries[i+1].ID)
	}
	if rec, err := d.recording(q.Context); err != nil {
		p.NoPictures = err.Error()
	} else {
		p.Current, p.Evidence = new(d.figure(view(rec, q.Frame), "Current view")), d.evidence(rec, q)
	}
	var inputs [][]exchange
	for _, e := range d.entries[q.ID] {
		c, err := d.card(e)
		if err != nil {
			return nil, err
		}
		p.Cards, inputs = append(p.Cards, c), append(inputs, c.Exchanges)
	}
	p.Shared = share(slices.Concat(inputs...))
	return p, nil
}

func (s *site) vocab() *vocab.Vocabulary {
	if len(s.runs) > 0 {
		return s.runs[0].Vocab
	}
	return s.data.Vocab
}

// truthOf gives nil if the query's family is not known, or its truth is malformed.
func (s *site) truthOf(q *task.Query) task.Truth {
	if family, err := s.Grading.Families.Get(q.Family); err == nil {
		if truth, err := family.ReadTruth(s.vocab(), q); err == nil {
			return truth
		}
	}
	return nil
}

// truth gives the right answer in words, or else as it was stored.
func (s *site) truth(q *task.Query) string {
	if truth := s.truthOf(q); truth != nil {
		return truth.Answer().String()
	}
	return string(q.Truth)
}

func (d *draft) card(e entry) (c card, err error) {
	const longest = 2000
	c = card{Label: e.series.label(), Anchor: e.anchor(), Repeat: e.ID.Repeat, Outcome: e.outcome(),
		Answer: clip(e.answer(), longest), Explanation: reply.Explanation(cmp.Or(e.Said, e.Reply)), Verdict: e.verdict, Scores: e.scores()}
	switch {
	case d.brief:
		c.Explanation = clip(c.Explanation, longest/4)
		return c, nil
	case e.hasMemory():
		c.Memory = d.href(e.memoryPath())
	}
	if e.hasTurns() {
		c.Turns = d.href(e.cellPath())
		return c, nil
	}
	c.Exchanges, err = d.exchanges(e.series.run.store, e.Calls)
	return c, err
}

func (e entry) scores() []string {
	var scores []string
	for _, name := range slices.Sorted(maps.Keys(e.Scores)) {
		scores = append(scores, fmt.Sprintf("%s\u00a0%.2g", name, e.Scores[name]))
	}
	return scores
}
