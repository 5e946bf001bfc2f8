package pages

import "rrbench/internal/explain"

// turnReaders tell the story of a row, for each track whose rows are sequences of turns.
var turnReaders = map[string]func(*draft, entry, *cellPage) error{}

type cellPage struct {
	Who     who
	Query   link
	Text    string
	Outcome string
	Scores  []string
	Verdict explain.Verdict
	// Facts are names and values, such as the plan and the end.
	Facts  [][2]string
	Turns  []turn
	Shared []*passage
}

type turn struct {
	Title, Mark string
	Figures     []figure
	Facts       [][2]string
	Exchanges   []exchange
}

func (d *draft) cell(e entry) (any, error) {
	d.template, d.title, d.tab = "cell", e.series.who().Method+" on "+e.ID.Query, rowsPage
	p := cellPage{Who: e.series.who(), Query: d.queryLink(e.ID.Query), Text: e.Query.Text, Outcome: e.outcome(), Scores: e.scores(), Verdict: e.verdict}
	if e.Error != "" {
		p.Facts = append(p.Facts, [2]string{"Error", e.Error})
	}
	err := turnReaders[e.series.run.Manifest.Track](d, e, &p)
	var all []exchange
	for _, t := range p.Turns {
		all = append(all, t.Exchanges...)
	}
	p.Shared = share(all)
	return p, err
}
