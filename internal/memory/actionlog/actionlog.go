// Package actionlog is the method log: what the robot did, from the recorded events.
package actionlog

import (
	"context"
	_ "embed"
	"slices"

	"rrbench/internal/core/fact"
	"rrbench/internal/core/journal"
	"rrbench/internal/core/prompt"
	"rrbench/internal/memory/method"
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

// Recall gives the whole log.
func (m Method) Recall(_ context.Context, states []method.State, _ journal.Question) (method.Recollection, error) {
	return method.Recollection{Guide: m.Prompts.Text(guide), Text: m.Text(states)}, nil
}

// Text is the whole log.
func (Method) Text(states []method.State) string {
	return method.Lines(slices.Concat(method.States[[]string](states)...))
}
