package harness

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"rrbench/internal/core/fact"
	"rrbench/internal/core/journal"
	"rrbench/internal/memory/method"
	"rrbench/internal/model"
	"rrbench/internal/sys/lists"
)

// Reader is what the harness is told of one row.
type Reader struct {
	// Limits are those of the reader's model.
	Limits model.Limits
	// Evidence lists the frames on which the query rests. Only a method with that trait gets them.
	Evidence []int
}

// Reading is one row's use of a memory. It is not safe for concurrent use.
type Reading struct {
	// Tokens counts the memory that the reader was given, and Cut what the harness took off to make it fit.
	Tokens, Cut int

	memory *Memory
	reader Reader
}

// Reading begins a row.
func (m *Memory) Reading(reader Reader) *Reading { return &Reading{memory: m, reader: reader} }

// Recall writes the memory up to the question's frame if need be, and gives the parts of a
// request that carry it: the method's guide, text and pictures, then the transcript. Errors
// of the writer model are wrapped; see also Unanswered.
func (r *Reading) Recall(ctx context.Context, q journal.Question) ([]model.Part, error) {
	recalled, err := r.recall(ctx, q)
	if err != nil {
		return nil, err
	}
	return r.parts(recalled, q), nil
}

// Request is what the reader is sent: the shared instructions, the task's own, what Recall
// gives, the current view and the question. Task is the text that says what to answer, such
// as Prompts.Text(family.Prompt()).
func (r *Reading) Request(ctx context.Context, q journal.Question, task string, schema *model.Schema) (model.Request, error) {
	recalled, err := r.recall(ctx, q)
	if err != nil {
		return model.Request{}, err
	}
	m, h := r.memory, r.memory.harness
	parts := slices.Concat([]model.Part{instruction(h.Prompts.Text(readerPrompt)), m.names, instruction(task)}, r.parts(recalled, q))
	if h.settings.View {
		parts = append(parts, shown("Current view", m.picture(m.journal.MainCamera(), q.Frame), ""))
	}
	shared := 0
	if recalled.SameForAll {
		shared = len(parts)
	}
	return model.Request{Parts: append(parts, m.queryTurn(q)), Schema: schema, Shared: shared}, nil
}

func (r *Reading) recall(ctx context.Context, q journal.Question) (none method.Recollection, _ error) {
	m := r.memory
	if q.Frame < 0 || q.Frame >= m.journal.Frames {
		return none, fmt.Errorf("query frame %d is outside %s, which has %d frames", q.Frame, m.journal.Context, m.journal.Frames)
	}
	states, err := r.states(ctx, q.Frame)
	if err != nil {
		return none, err
	}
	q.Commands = m.journal.Clocked(q.Commands)
	recalled, err := m.method.inner.Recall(ctx, states, q)
	if err != nil {
		return none, fmt.Errorf("%s memory of %s: %w", m.method.Name, m.journal.Context, err)
	}
	return r.admit(recalled, q.Frame)
}

func (r *Reading) states(ctx context.Context, frame int) ([]method.State, error) {
	m := r.memory
	if !m.method.Evidence {
		return m.statesAt(ctx, frame)
	}
	evidence := m.pictures(lists.Distinct(r.reader.Evidence))
	m.give(evidence)
	return []method.State{evidence}, nil
}

// admit holds what a method hands over to the rules, and counts it.
func (r *Reading) admit(recalled method.Recollection, frame int) (none method.Recollection, _ error) {
	m, settings := r.memory, r.memory.harness.settings
	pictures := lists.Map(recalled.Pictures, func(p method.CaptionedPicture) model.Picture { return p.Picture })
	if err := m.checkShown(pictures, frame); err != nil {
		return none, err
	}
	capped := !m.method.Exempt && settings.Budget == NoBudget
	if limit := cmp.Or(m.method.Pictures, settings.Pictures); capped && len(pictures) > limit {
		return none, fmt.Errorf("method %s recalled %d pictures, and the cap is %d", m.method.Name, len(pictures), limit)
	}
	offered := recalled.Tokens()
	if takes := r.reader.Limits.Pictures; takes > 0 && !capped {
		recalled.Pictures = method.Spread(recalled.Pictures, takes-1) // and the current view
	}
	if !m.method.Exempt && !capped {
		recalled = fit(recalled, int(settings.Budget)-r.Tokens)
	}
	r.Tokens += recalled.Tokens()
	r.Cut += offered - recalled.Tokens()
	return recalled, nil
}

func (r *Reading) parts(recalled method.Recollection, q journal.Question) []model.Part {
	var parts []model.Part
	if recalled.Guide != "" {
		parts = append(parts, instruction(recalled.Guide))
	}
	if recalled.Text != "" {
		parts = append(parts, model.Part{Kind: model.Memory, Text: "Your memory:\n" + recalled.Text})
	}
	for i, e := range recalled.Pictures {
		parts = append(parts, shown(fmt.Sprintf("Remembered picture %d", i+1), e.Picture, e.Caption))
	}
	if !r.memory.method.NoTranscript {
		parts = append(parts, transcript(r.memory.heard(0, q.Frame))...)
	}
	return parts
}

func (m *Memory) queryTurn(q journal.Question) model.Part {
	var b strings.Builder
	if len(q.Commands) > 0 {
		b.WriteString("The commands heard so far:\n")
		for i, c := range m.journal.Clocked(q.Commands) {
			fmt.Fprintf(&b, "%d. %s %s\n", i+1, fact.Stamp(c.T), c.Text)
		}
	}
	if len(q.Rooms) > 0 {
		fmt.Fprintf(&b, "The rooms of this house: %s.\n", strings.Join(q.Rooms, ", "))
	}
	fmt.Fprintf(&b, "It is now %s. The user asks: %s", fact.Stamp(m.journal.Clock(q.Frame)), q.Text)
	return model.Part{Kind: model.Query, Text: b.String(), Question: &q}
}
