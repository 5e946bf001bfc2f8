// Package hometracker is the method tracker for lived-in homes. The model only reports what each
// picture shows, and code does the remembering.
//
// Any report may overlook a thing, or misname it or its place. So the reports of each hour vote on one
// another, with what earlier hours have settled: first on places (places.go), then on things (things.go).
// How far a report can be outvoted follows from how often this writer contradicts itself. What is left
// is told thing by thing (story.go), for the things that bear most on the question (recall.go).
package hometracker

import (
	"context"
	_ "embed"
	"slices"
	"sync"

	"rrbench/internal/core/fact"
	"rrbench/internal/core/prompt"
	"rrbench/internal/memory/method"
)

var (
	//go:embed write.txt
	writeFile string
	//go:embed guide.txt
	guideFile string

	write = prompt.Define("tracker-write"+prompt.Household, writeFile)
	guide = prompt.Define("tracker-guide"+prompt.Household, guideFile)
)

// Method tracks things through days. A state is one window's page.
type Method struct{ method.Kit }

type page struct {
	Frames []frame `json:"frames"`

	// chapter is worked out once, on the page that ends it: the pages before that one are always the same.
	settling sync.Once
	chapter  *chapter
}

// Write asks what each picture shows.
func (m Method) Write(ctx context.Context, _ []method.State, w method.Window) (method.State, error) {
	p := &page{Frames: []frame{}}
	var r reports
	ok, err := w.Ask(ctx, method.Call{Instruction: m.Prompts.Text(write), Schema: schema, Check: r.check}, &r)
	if ok {
		p.Frames = r.frames(m.Vocab, w)
	}
	return p, err
}

// chapterPages is how many windows are settled together.
const chapterPages = 120

// Prepare settles the chapters that no earlier question has, and tells each thing's story.
func (m Method) Prepare(states []method.State) method.State {
	last := &chapter{}
	var frames []frame
	for pages := range slices.Chunk(method.States[*page](states), chapterPages) {
		end := pages[len(pages)-1]
		end.settling.Do(func() { end.chapter = settle(m.Vocab, framesOf(pages), last) })
		last = end.chapter
		frames = append(frames, last.frames...)
	}
	return newAccount(m.Vocab, frames)
}

func framesOf(pages []*page) (frames []frame) {
	for _, p := range pages {
		frames = append(frames, p.Frames...)
	}
	return frames
}

// Text tells what was reported, before any vote.
func (Method) Text(states []method.State) string {
	var facts []fact.Fact
	for _, f := range framesOf(method.States[*page](states)) {
		facts = append(facts, f.facts()...)
	}
	return fact.Write(facts)
}
