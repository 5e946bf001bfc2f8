package harness

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"rrbench/internal/core/fact"
	"rrbench/internal/core/journal"
	"rrbench/internal/memory/method"
	"rrbench/internal/model"
)

// Reader is what the harness is told of one row.
type Reader struct {
	// Model serves the turns that a method asks for.
	model.Model
	Limits model.Limits
	// Evidence lists the frames on which the query rests. Only a method with that trait gets them.
	Evidence []int
}

// Reading is one row's use of a memory, for one question. It is not safe for concurrent use.
type Reading struct {
	// Tokens counts the memory that the reader was given, and Cut what the harness took off to make it fit.
	Tokens, Cut int

	memory *Memory
	reader Reader
	// handed is all the memory given so far, and conversation the turns that gave some of it.
	handed, conversation []model.Part
	pictures             int
}

// Reading begins a row.
func (m *Memory) Reading(reader Reader) *Reading { return &Reading{memory: m, reader: reader} }

// Recall writes the memory up to the question's frame if need be, and gives the parts of a
// request that carry it: the method's guide, text and pictures, then the transcript. Errors
// of the writer model are wrapped; see also Unanswered.
func (r *Reading) Recall(ctx context.Context, q journal.Question) ([]model.Part, error) {
	recalled, err := r.recall(ctx, method.Query{Question: q}, "")
	if err != nil {
		return nil, err
	}
	return r.remembered(recalled.Guide, q), nil
}

// Request is what the reader is sent: the shared instructions, the task's own, what Recall
// gives, the current view and the question. Task is the text that says what to answer, such
// as Prompts.Text(family.Prompt()).
func (r *Reading) Request(ctx context.Context, q journal.Question, task string, schema *model.Schema) (model.Request, error) {
	recalled, err := r.recall(ctx, method.Query{Question: q}, task)
	if err != nil {
		return model.Request{}, err
	}
	return r.request(recalled, q, task, schema), nil
}

// Answer sends that request, as Harness.Ask does, unless the method answers by itself.
func (r *Reading) Answer(ctx context.Context, q journal.Question, task string, schema *model.Schema, check func(text string) error) (string, error) {
	recalled, err := r.recall(ctx, method.Query{Question: q, Task: task, Schema: schema}, task)
	if err != nil {
		return "", err
	}
	if recalled.Answer != "" {
		_ = check(recalled.Answer) // it has no second try
		return recalled.Answer, nil
	}
	return r.memory.harness.AskReader(ctx, r.reader, r.request(recalled, q, task, schema), check)
}

func (r *Reading) request(recalled method.Recollection, q journal.Question, task string, schema *model.Schema) model.Request {
	req := model.Request{Parts: r.memory.around(r.remembered(recalled.Guide, q), q, task), Schema: schema}
	if recalled.SameForAll && r.conversation == nil {
		req.Shared = len(req.Parts) - 1
	}
	return req
}

// around puts the parts that all readers get around some memory.
func (m *Memory) around(remembered []model.Part, q journal.Question, task string) []model.Part {
	parts := []model.Part{instruction(m.harness.Prompts.Text(readerPrompt)), m.names}
	if task != "" {
		parts = append(parts, instruction(task))
	}
	parts = append(parts, remembered...)
	if view := m.view(q.Frame); view != nil {
		parts = append(parts, shown("Current view", *view, ""))
	}
	return append(parts, m.queryTurn(q))
}

func (m *Memory) view(frame int) *model.Picture {
	if !m.harness.settings.View {
		return nil
	}
	return new(m.picture(m.journal.MainCamera(), frame))
}

func (r *Reading) remembered(guide string, q journal.Question) []model.Part {
	return slices.Concat(guidance(guide), r.handed, r.memory.transcript(q.Frame))
}

func guidance(guide string) []model.Part {
	if guide == "" {
		return nil
	}
	return []model.Part{instruction(guide)}
}

func (m *Memory) transcript(frame int) []model.Part {
	if m.method.NoTranscript {
		return nil
	}
	return transcript(m.heard(0, frame))
}

// Asked is the part of a reader's request that gives the time and the question.
func (r *Reading) Asked(q journal.Question) model.Part { return r.memory.queryTurn(q) }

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
