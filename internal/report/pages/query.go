package pages

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"rrbench/internal/core/journal"
	"rrbench/internal/core/reply"
	"rrbench/internal/core/vocab"
	"rrbench/internal/data/task"
	"rrbench/internal/report/explain"
	"rrbench/internal/run/results"
	"rrbench/internal/sys/table"
)

type queryPage struct {
	*task.Query
	FamilyTitle    string
	Context, Twin  link
	Previous, Next link
	Truths         []shownTruth
	Commands       []journal.Utterance
	Things         []link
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
	// Truth numbers the truth that it was graded by, if there are several.
	Truth               int
	Budget              string
	Memory, Turns, Loss string
	Exchanges           []exchange
}

func (d *draft) query(i int) (any, error) {
	q := d.queries[i]
	d.template, d.title, d.tab = "query", q.ID, rowsPage
	p := queryPage{Query: q, FamilyTitle: d.familyTitle(q), Context: d.contextLink(q.Context), Twin: d.queryLink(q.Twin),
		Truths: d.truths(q), Commands: d.journalOf(q.Context).Clocked(q.Commands), Findings: d.findingsOn(q.ID), Brief: d.brief}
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
		p.Things = d.thingLinks(rec, q)
	}
	var inputs [][]exchange
	for _, e := range d.entries[q.ID] {
		c, err := d.card(e)
		if err != nil {
			return nil, err
		}
		if len(p.Truths) > 1 {
			c.Truth = 1 + slices.IndexFunc(p.Truths, func(t shownTruth) bool { return results.SameQuery(t.query, e.Query) })
		}
		p.Cards, inputs = append(p.Cards, c), append(inputs, c.Exchanges)
	}
	p.Shared = share(slices.Concat(inputs...))
	return p, nil
}

// shownTruth is one version of a query, with the runs or the dataset that have it.
type shownTruth struct {
	Number         int
	Text, Question string
	Holders        []string
	query          *task.Query
}

func (s *site) truths(q *task.Query) (all []shownTruth) {
	add := func(version *task.Query, holder string) {
		i := slices.IndexFunc(all, func(t shownTruth) bool { return results.SameQuery(t.query, version) })
		if i < 0 {
			i, all = len(all), append(all, shownTruth{Number: len(all) + 1, Text: s.truth(version), Question: version.Text, query: version})
		}
		if !slices.Contains(all[i].Holders, holder) {
			all[i].Holders = append(all[i].Holders, holder)
		}
	}
	for _, e := range s.entries[q.ID] {
		add(e.Query, e.series.run.name)
	}
	if now := s.inDataset[q.ID]; now != nil {
		add(now, "the dataset")
	}
	return all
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
	c = card{Label: e.series.label(), Anchor: e.series.anchor(e.ID.Repeat), Repeat: e.ID.Repeat, Outcome: e.outcome(),
		Answer: table.Clip(e.answer(), longest), Explanation: reply.Explanation(cmp.Or(e.Said, e.Reply)), Verdict: e.verdict, Scores: e.scores()}
	if e.MemoryTokens != nil && *e.MemoryTokens+e.CutTokens > 0 {
		c.Budget = fmt.Sprintf("%d tokens of memory", *e.MemoryTokens)
	}
	if e.CutTokens > 0 {
		c.Budget += fmt.Sprintf(", and %d cut to fit", e.CutTokens)
	}
	switch {
	case d.brief:
		c.Explanation = table.Clip(c.Explanation, longest/4)
		return c, nil
	case e.hasMemory():
		c.Memory = d.href(e.memoryPath(e.Query.Frame))
		if at := e.verdict.LostAt; at != nil {
			c.Loss = d.href(e.memoryPath(*at)) + "#" + windowID(*at, *at == e.Query.Frame)
		}
	}
	if e.hasTurns() {
		c.Turns = d.href(e.cellPath())
		return c, nil
	}
	c.Exchanges, err = d.exchanges(e.series.run.store, e.Calls)
	numberTurns(c.Exchanges)
	return c, err
}

func (e entry) scores() []string {
	var scores []string
	for _, name := range slices.Sorted(maps.Keys(e.Scores)) {
		scores = append(scores, fmt.Sprintf("%s\u00a0%.2g", name, e.Scores[name]))
	}
	return scores
}
