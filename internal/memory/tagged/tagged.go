// Package tagged is the memory that is an index of tagged notes and captioned pictures,
// searched when the question comes.
package tagged

import (
	"context"
	_ "embed"
	"fmt"
	"slices"

	"rrbench/internal/core/journal"
	"rrbench/internal/core/prompt"
	"rrbench/internal/memory/method"
)

var (
	//go:embed write.txt
	writeFile string
	//go:embed guide.txt
	guideFile string
	//go:embed write-household.txt
	householdWriteFile string
	//go:embed guide-household.txt
	householdGuideFile string

	write = prompt.Define("tagged-write", writeFile)
	guide = prompt.Define("tagged-guide", guideFile)
	_     = prompt.Define(write+prompt.Household, householdWriteFile)
	_     = prompt.Define(guide+prompt.Household, householdGuideFile)
)

// Settings tune the method.
type Settings struct {
	// Ledger adds counts over the whole index.
	Ledger bool `yaml:"ledger" json:"ledger"`
	// Entries is the most that a search returns, where there is no budget.
	Entries int `yaml:"entries" json:"entries"`
}

// Method appends to an index, and takes a name to mean one thing. A state is one window's page of it.
type Method struct {
	method.Kit
	Settings
}

type page struct {
	Entries []entry             `json:"entries"`
	Heard   []journal.Utterance `json:"heard,omitempty"`
	// before, if set, is the digest of all earlier pages.
	before *digest
}

func joined(states []method.State) (all []entry) {
	for _, p := range method.States[page](states) {
		all = append(all, p.Entries...)
	}
	return all
}

// Write appends the writer's entries.
func (m Method) Write(ctx context.Context, past []method.State, w method.Window) (method.State, error) {
	old := m.digest(past)
	next := page{Entries: []entry{}, Heard: w.Utterances}
	if len(past)%digestEvery == 0 {
		next.before = old
	}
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
		next.Entries[i].ID = old.entries + i + 1
	}
	return next, nil
}

// Recall searches the index.
func (m Method) Recall(_ context.Context, states []method.State, q method.Query) (method.Recollection, error) {
	all, topic, ledger := joined(states), method.TopicOf(m.Vocab, q.Question), m.ledger(m.digest(withoutGlimpses(states)))
	if m.Budget == 0 {
		return m.recollect(all, topic, ledger, m.Entries, m.Pictures), nil
	}
	for entries := len(all); ; entries = entries * 9 / 10 {
		r := m.recollect(all, topic, ledger, entries, m.Pictures/pictureShare)
		if r.Tokens() <= m.Budget || entries == 0 {
			return r, nil
		}
	}
}

// Pictures get one part in pictureShare of a budget.
const pictureShare = 4

func (m Method) recollect(all []entry, topic method.Topic, ledger string, entries, pictureLimit int) method.Recollection {
	hits := search(all, topic, entries)
	text := method.Sections(
		method.Section(fmt.Sprintf("Entries found (%d of %d)", len(hits), len(all)), method.Strings(inOrder(hits))),
		method.Section("Just before and after those", neighbours(all, hits)),
		method.Section("Timelines", timelines(m.Vocab, all, topic)),
		ledger)
	var pictures []method.CaptionedPicture
	for _, e := range inOrder(withPictures(hits, pictureLimit)) {
		pictures = append(pictures, method.CaptionedPicture{Picture: e.At, Caption: fmt.Sprintf("e%d: %s", e.ID, e.Text)})
	}
	return method.Recollection{Guide: m.Prompts.Text(guide), Text: text, Pictures: pictures}
}

// Text lists every entry.
func (Method) Text(states []method.State) string {
	return method.Lines(method.Strings(joined(states)))
}
