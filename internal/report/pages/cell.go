package pages

import (
	"fmt"
	"reflect"

	"rrbench/internal/report/explain"
	"rrbench/internal/track/execution"
	"rrbench/internal/track/subtask"
)

// turnReaders tell the story of a row, for each track whose rows are sequences of turns.
var turnReaders = map[string]func(d *draft, e entry, trace []byte, into *cellPage) error{
	execution.Name: (*draft).execution,
	subtask.Name:   (*draft).subtask,
}

type cellPage struct {
	Label   seriesLabel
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
	d.template, d.title, d.tab = "cell", e.series.label().Method+" on "+e.ID.Query, rowsPage
	p := cellPage{Label: e.series.label(), Query: d.queryLink(e.ID.Query), Text: e.Query.Text, Outcome: e.outcome(), Scores: e.scores(), Verdict: e.verdict}
	if d.brief {
		p.Facts = [][2]string{{"Turns", "left out to keep the report small"}}
		return p, nil
	}
	p.Facts = append(p.Facts, [2]string{"Truth", d.truth(e.Query)})
	if e.Error != "" {
		p.Facts = append(p.Facts, [2]string{"Error", e.Error})
	}
	run := e.series.run
	trace, err := run.store.Trace(e.ID)
	if err == nil && len(trace) > 0 {
		err = turnReaders[run.Manifest.Track](d, e, trace, &p)
	}
	if err != nil {
		return nil, fmt.Errorf("%s, query %s: %w", run.Dir, e.ID.Query, err)
	}
	exchanges, err := d.exchanges(run.store, e.Calls)
	// A turn may take several calls: those that ask the same.
	for i, at := 0, -1; i < len(exchanges); i++ {
		if i == 0 || !reflect.DeepEqual(exchanges[i].asked, exchanges[i-1].asked) {
			at++
		}
		if at == len(p.Turns) {
			p.Turns = append(p.Turns, turn{Title: "Broken off"})
		}
		p.Turns[at].Exchanges = append(p.Turns[at].Exchanges, exchanges[i])
	}
	p.Shared = share(exchanges)
	return p, err
}

func (d *draft) subtask(e entry, stored []byte, p *cellPage) error {
	trace, err := subtask.ReadTrace(stored)
	if err != nil {
		return err
	}
	rec, noRecording := d.recording(e.Query.Context)
	for i, step := range trace.Steps {
		shown := turn{Title: fmt.Sprintf("Step %d", i+1), Facts: [][2]string{{"Task given", step.Task}, {"True", step.True}, {"Predicted", step.Predicted}}}
		if step.Blocked {
			shown.Mark = "blocked"
		} else if step.Recall {
			shown.Mark = "recall"
		}
		add := func(frame int, caption string) {
			if noRecording == nil {
				picture := view(rec, frame)
				picture.Camera = trace.Camera
				shown.Figures = append(shown.Figures, d.figure(picture, caption))
			}
		}
		add(step.Frame, "now")
		for _, frame := range step.Kept {
			add(frame, "kept")
		}
		p.Turns = append(p.Turns, shown)
	}
	return nil
}
