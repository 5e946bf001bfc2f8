// Package tracker is the memory in which the model only reports what each picture shows,
// and code does the remembering.
package tracker

import (
	"context"
	_ "embed"
	"slices"

	"rrbench/internal/fact"
	"rrbench/internal/journal"
	"rrbench/internal/method"
	"rrbench/internal/prompt"
)

var (
	//go:embed write.txt
	writeFile string
	//go:embed guide.txt
	guideFile string

	write = prompt.Define("tracker-write", writeFile)
	guide = prompt.Define("tracker-guide", guideFile)
)

// Method tracks things. A state is one window's reports.
type Method struct{ method.Kit }

// Write asks what each picture shows.
func (m Method) Write(ctx context.Context, _ []method.State, w method.Window) (method.State, error) {
	var r reports
	if ok, err := w.Ask(ctx, method.Call{Instruction: m.Prompts.Text(write), Schema: schema}, &r); !ok {
		return []frame{}, err
	}
	return r.frames(m.Vocab, w.Pictures), nil
}

// Recall gives the sightings.
func (m Method) Recall(_ context.Context, states []method.State, _ journal.Question) (method.Recollection, error) {
	return method.Recollection{Guide: m.Prompts.Text(guide), Text: m.Text(states)}, nil
}

// Text lists the sightings.
func (Method) Text(states []method.State) string {
	var facts []fact.Fact
	for _, f := range slices.Concat(method.States[[]frame](states)...) {
		facts = append(facts, fact.Fact{T: f.At.T, Verb: fact.In, Where: journal.Spot{Room: f.Room}})
		for _, s := range f.Surfaces {
			for _, t := range slices.Concat(s.On, s.Inside) {
				facts = append(facts, fact.Fact{T: f.At.T, Verb: fact.See, Thing: t, Where: journal.Spot{Room: s.Room, Surface: s.Name}})
			}
		}
		if f.Holding.Category != "" {
			facts = append(facts, fact.Fact{T: f.At.T, Verb: fact.Hold, Thing: f.Holding})
		}
		if f.Pressing.Category != "" {
			facts = append(facts, fact.Fact{T: f.At.T, Verb: fact.Touch, Thing: f.Pressing})
		}
	}
	return fact.Write(facts)
}
