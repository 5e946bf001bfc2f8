// Package tracker is the memory in which the model only reports what each picture shows,
// and code does the remembering.
//
// Any report may overlook a thing or misname it, its furniture or its room. So the code looks
// for the likeliest explanation of all reports together: which room each frame is in
// (rooms.go), which surfaces are the same piece of furniture (pieces.go), and which sightings
// are the same thing (tracks.go). Names are then settled by vote, and actions follow from
// changes of place.
package tracker

import (
	"context"
	_ "embed"
	"slices"
	"sync"

	"rrbench/internal/core/fact"
	"rrbench/internal/core/journal"
	"rrbench/internal/core/prompt"
	"rrbench/internal/memory/method"
)

var (
	//go:embed write.txt
	writeFile string
	//go:embed guide.txt
	guideFile string

	write = prompt.Define("tracker-write", writeFile)
	guide = prompt.Define("tracker-guide", guideFile)
)

// Method tracks things. A state is one window's page.
type Method struct{ method.Kit }

type page struct {
	Frames []frame             `json:"frames"`
	Heard  []journal.Utterance `json:"heard,omitempty"`

	// The pages before this one are always the same, so their explanations are worked out once.
	mu     sync.Mutex
	scenes map[reading]*scene
}

// reading says how a run of pages that ends at this one is explained.
type reading struct {
	pages   int
	shifted float64
}

// Write asks what each picture shows.
func (m Method) Write(ctx context.Context, _ []method.State, w method.Window) (method.State, error) {
	p := &page{Frames: []frame{}, Heard: w.Utterances, scenes: map[reading]*scene{}}
	var r reports
	ok, err := w.Ask(ctx, method.Call{Instruction: m.Prompts.Text(write), Schema: schema, Check: r.check}, &r)
	if ok {
		p.Frames = r.frames(m.Vocab, w.Pictures)
	}
	return p, err
}

// account explains some pages, given the log odds that somebody else moves a thing.
func (m Method) account(states []method.State, shifted float64, q journal.Question) *account {
	var frames []frame
	var heard []journal.Utterance
	for _, p := range method.States[*page](states) {
		frames, heard = append(frames, p.Frames...), append(heard, p.Heard...)
	}
	if len(q.Commands) > 0 {
		heard = q.Commands
	}
	last := method.Last[*page](states)
	last.mu.Lock()
	defer last.mu.Unlock()
	key := reading{len(states), shifted}
	if last.scenes[key] == nil {
		last.scenes[key] = explain(m.Vocab, frames, shifted)
	}
	return last.scenes[key].name(heard, method.TopicOf(m.Vocab, q))
}

// Recall gives the histories that bear on the question, and pictures that bear them out.
func (m Method) Recall(_ context.Context, states []method.State, q method.Query) (method.Recollection, error) {
	f := m.account(states, shifted, q.Question).focus(q.Question)
	if f.lacksAMove() {
		// The question knows better, so weaker signs of a move will do.
		if second := m.account(states, surelyShifted, q.Question).focus(q.Question); !second.lacksAMove() {
			f = second
		}
	}
	return method.Recollection{Guide: m.Prompts.Text(guide), Text: f.text(), Pictures: f.proofs(m.Pictures)}, nil
}

// Chapter is how many windows are explained together for Text, which is wanted after every window.
const Chapter = 32

// Text tells all that the reports add up to, in time order.
func (m Method) Text(states []method.State) string {
	a := m.account(states, shifted, journal.Question{})
	facts := slices.Concat(a.route(), a.doors())
	for _, h := range a.histories {
		facts = append(facts, a.facts(h)...)
	}
	return fact.Write(fact.Ordered(facts))
}
