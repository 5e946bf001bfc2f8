package harness

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"rrbench/internal/core/fact"
	"rrbench/internal/core/journal"
	"rrbench/internal/model"
)

// Recall writes the memory up to the question's frame if need be, and gives the parts of a
// request that carry it: the method's guide, text and pictures, then the transcript. Errors
// of the writer model are wrapped; see also Unanswered.
func (m *Memory) Recall(ctx context.Context, q journal.Question) ([]model.Part, error) {
	if q.Frame < 0 || q.Frame >= m.journal.Frames {
		return nil, fmt.Errorf("query frame %d is outside %s, which has %d frames", q.Frame, m.journal.Context, m.journal.Frames)
	}
	states, err := m.statesAt(ctx, q.Frame)
	if err != nil {
		return nil, err
	}
	recalled, err := m.method.inner.Recall(ctx, states, q)
	if err != nil {
		return nil, fmt.Errorf("%s memory of %s: %w", m.method.Name, m.journal.Context, err)
	}
	if limit := cmp.Or(m.method.Pictures, m.harness.settings.Pictures); len(recalled.Pictures) > limit {
		return nil, fmt.Errorf("method %s recalled %d pictures, and the cap is %d", m.method.Name, len(recalled.Pictures), limit)
	}
	var parts []model.Part
	if recalled.Guide != "" {
		parts = append(parts, instruction(recalled.Guide))
	}
	if recalled.Text != "" {
		parts = append(parts, model.Part{Kind: model.Memory, Text: "Your memory:\n" + recalled.Text})
	}
	for i, e := range recalled.Pictures {
		if err := m.checkShown([]model.Picture{e.Picture}, q.Frame); err != nil {
			return nil, err
		}
		parts = append(parts, shown(fmt.Sprintf("Remembered picture %d", i+1), e.Picture, e.Caption))
	}
	if !m.method.NoTranscript {
		parts = append(parts, transcript(m.heard(0, q.Frame))...)
	}
	return parts, nil
}

// Request is what the reader is sent: the shared instructions, the task's own, what Recall
// gives, the current view and the question. Task is the text that says what to answer, such
// as Prompts.Text(family.Prompt()).
func (m *Memory) Request(ctx context.Context, q journal.Question, task string, schema *model.Schema) (model.Request, error) {
	recalled, err := m.Recall(ctx, q)
	if err != nil {
		return model.Request{}, err
	}
	h := m.harness
	parts := slices.Concat([]model.Part{instruction(h.Prompts.Text(readerPrompt)), h.names, instruction(task)}, recalled)
	if h.settings.View {
		parts = append(parts, shown("Current view", m.picture(m.journal.MainCamera(), q.Frame), ""))
	}
	shared := 0
	if m.method.SameForAll {
		shared = len(parts)
	}
	return model.Request{Parts: append(parts, m.queryTurn(q)), Schema: schema, Shared: shared}, nil
}

func (m *Memory) queryTurn(q journal.Question) model.Part {
	var b strings.Builder
	if len(q.Commands) > 0 {
		b.WriteString("The commands heard so far:\n")
		for i, c := range q.Commands {
			fmt.Fprintf(&b, "%d. %s %s\n", i+1, fact.Stamp(c.T), c.Text)
		}
	}
	if len(q.Rooms) > 0 {
		fmt.Fprintf(&b, "The rooms of this house: %s.\n", strings.Join(q.Rooms, ", "))
	}
	fmt.Fprintf(&b, "It is now %s. The user asks: %s", fact.Stamp(m.journal.Time(q.Frame)), q.Text)
	return model.Part{Kind: model.Query, Text: b.String(), Question: &q}
}
