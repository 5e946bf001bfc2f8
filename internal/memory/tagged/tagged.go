// Package tagged is the memory that is an index of tagged notes and captioned pictures,
// searched when the question comes.
package tagged

import (
	"context"
	_ "embed"
	"fmt"
	"slices"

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

	write = prompt.Define("tagged-write", writeFile)
	guide = prompt.Define("tagged-guide", guideFile)
)

// Settings tune the method.
type Settings struct {
	// Ledger adds counts over the whole index.
	Ledger bool `yaml:"ledger" json:"ledger"`
	// Entries is the most that a search returns.
	Entries int `yaml:"entries" json:"entries"`
}

// Method appends to an index. A state is one window's page of it.
type Method struct {
	method.Kit
	Settings
}

type page struct {
	Entries []entry             `json:"entries"`
	Heard   []journal.Utterance `json:"heard,omitempty"`
}

func index(states []method.State) (all page) {
	for _, p := range method.States[page](states) {
		all.Entries = append(all.Entries, p.Entries...)
		all.Heard = append(all.Heard, p.Heard...)
	}
	return all
}

// Write appends the writer's entries.
func (m Method) Write(ctx context.Context, past []method.State, w method.Window) (method.State, error) {
	old := index(past)
	next := page{Entries: []entry{}, Heard: w.Utterances}
	var d drafts
	call := method.Call{Instruction: m.Prompts.Text(write), Memory: m.reminder(old), Schema: schema, Check: d.check}
	if ok, err := w.Ask(ctx, call, &d); !ok {
		return next, err
	}
	for _, draft := range d.Entries[:min(len(d.Entries), maxPerPicture*len(w.Pictures))] {
		if e, ok := draft.entry(m.Vocab, w.Pictures); ok {
			next.Entries = append(next.Entries, e)
		}
	}
	slices.SortStableFunc(next.Entries, func(a, b entry) int { return a.At.Frame - b.At.Frame })
	for i := range next.Entries {
		next.Entries[i].ID = len(old.Entries) + i + 1
	}
	return next, nil
}

// reminder is what the writer needs to carry on: the commands, where things were, its counts
// and its last entries.
func (m Method) reminder(old page) string {
	const recent = 12
	return method.Sections(
		method.Section("Said earlier", method.Strings(fact.Heard(old.Heard))),
		method.Section("Where things were last noted", lastPlaces(old.Entries)),
		m.ledger(old),
		method.Section("Latest entries", method.Strings(old.Entries[max(0, len(old.Entries)-recent):])))
}

// Recall searches the index.
func (m Method) Recall(_ context.Context, states []method.State, q journal.Question) (method.Recollection, error) {
	all := index(states)
	topic := method.TopicOf(m.Vocab, q)
	hits := search(all.Entries, topic, m.Entries)
	text := method.Sections(
		method.Section(fmt.Sprintf("Entries found (%d of %d)", len(hits), len(all.Entries)), method.Strings(inOrder(hits))),
		method.Section("Just before and after those", neighbours(all.Entries, hits)),
		method.Section("Timelines", timelines(all.Entries, topic)),
		m.ledger(all))
	var pictures []method.CaptionedPicture
	for _, e := range inOrder(withPictures(hits, m.Pictures)) {
		pictures = append(pictures, method.CaptionedPicture{Picture: e.At, Caption: fmt.Sprintf("e%d: %s", e.ID, e.Text)})
	}
	return method.Recollection{Guide: m.Prompts.Text(guide), Text: text, Pictures: pictures}, nil
}

// Text lists every entry.
func (Method) Text(states []method.State) string {
	return method.Lines(method.Strings(index(states).Entries))
}
