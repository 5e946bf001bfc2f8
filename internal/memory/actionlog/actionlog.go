// Package actionlog is the method log: what the robot did, from the recorded events.
package actionlog

import (
	"context"
	_ "embed"
	"slices"
	"strings"

	"rrbench/internal/core/fact"
	"rrbench/internal/core/journal"
	"rrbench/internal/core/prompt"
	"rrbench/internal/memory/index"
	"rrbench/internal/memory/method"
	"rrbench/internal/model"
)

//go:embed guide.txt
var guideFile string

var guide = prompt.Define("log-guide", guideFile)

var verbs = map[journal.Action]fact.Verb{
	journal.Start: fact.In, journal.Enter: fact.Entered,
	journal.Pick: fact.Picked, journal.Place: fact.Placed, journal.Drop: fact.Dropped, journal.Knock: fact.Knocked,
	journal.Open: fact.Opened, journal.Close: fact.Closed, journal.Press: fact.Pressed,
}

// Method writes a line for each event. A state is one window's lines.
type Method struct{ method.Kit }

// Write states the window's events.
func (Method) Write(_ context.Context, _ []method.State, w method.Window) (method.State, error) {
	lines := []string{}
	for _, e := range w.Events {
		if e.Action == journal.Knock && e.From.Surface != "" {
			const moment = 0.2 // seconds: enough to sort before the fall
			lines = append(lines, fact.Fact{T: max(0, e.T-moment), Verb: fact.See, Thing: e.Thing, Where: e.From}.String())
		}
		if verb, ok := verbs[e.Action]; ok {
			lines = append(lines, fact.Fact{T: e.T, Verb: verb, Thing: e.Thing, Where: e.Where}.String())
		}
	}
	return lines, nil
}

// tooLong is a log that the budget does not hold.
type tooLong struct{ *index.Index }

// Prepare gives the log's text, or an index of it if that is too long.
func (m Method) Prepare(states []method.State) method.State {
	text := m.Text(states)
	if m.Budget == 0 || model.Tokens(text) <= m.Budget {
		return text
	}
	var notes []index.Note
	for _, f := range fact.Read(text) {
		notes = append(notes, index.Note{T: f.T, Text: strings.TrimPrefix(f.String(), fact.Stamp(f.T)+" ")})
	}
	return tooLong{index.New(m.Vocab, notes)}
}

// Recall gives the whole log if it fits, and otherwise the lines that best match the question, then the latest.
func (m Method) Recall(_ context.Context, states []method.State, q method.Query) (method.Recollection, error) {
	x, searched := states[0].(tooLong)
	if !searched {
		return method.Recollection{Guide: m.Prompts.Text(guide), Text: method.Last[string](states), SameForAll: true}, nil
	}
	const title = "The log is too long to give whole. These lines bear most on the question, or are the latest"
	size := m.Budget*model.BytesPerToken - len(title+":\n")
	found := index.Selection{Line: x.Line}
	found.Take(x.Search(x.Query(q.Question)), size*4/5)
	found.Take(x.Backward(), size)
	return method.Recollection{Guide: m.Prompts.Text(guide), Text: method.Section(title, found.Lines())}, nil
}

// Text is the whole log.
func (Method) Text(states []method.State) string {
	return method.Lines(slices.Concat(method.States[[]string](states)...))
}
