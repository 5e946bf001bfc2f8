package harness

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"rrbench/internal/core/reply"
	"rrbench/internal/model"
)

// Unanswered is the error for a writer's or reader's reply that was cut off or filtered. Rows
// that rest on it take its Outcome as their status, and are never scored.
type Unanswered struct{ Outcome model.Outcome }

func (e *Unanswered) Error() string {
	if e.Outcome == model.Truncated {
		return "the reply reached max_output"
	}
	return "the reply was " + string(e.Outcome)
}

// Ask calls a model, and once more with the complaint if check refuses its reply. It gives the
// last reply, which may have been refused too.
func (h *Harness) Ask(ctx context.Context, m model.Model, req model.Request, check func(text string) error) (string, error) {
	var text string
	for range 2 {
		reply, err := m.Call(ctx, req)
		if err != nil {
			return "", err
		}
		text = reply.Text
		if reply.Outcome != model.Answered {
			return text, &Unanswered{reply.Outcome}
		}
		complaint := check(text)
		if complaint == nil {
			break
		}
		req.Parts = append(slices.Clip(req.Parts), saidPart(text), instruction(h.Again(complaint)))
	}
	return text, nil
}

// Again words the second try.
func (h *Harness) Again(complaint error) string {
	return h.Prompts.Text(againPrompt, "complaint", complaint.Error())
}

// AskReader is Ask, but takes a last reply that only refuses for one that was blocked.
func (h *Harness) AskReader(ctx context.Context, m model.Model, req model.Request, check func(text string) error) (string, error) {
	text, err := h.Ask(ctx, m, req, check)
	if err == nil && reply.IsRefusal(text) {
		return text, &Unanswered{model.Blocked}
	}
	return text, err
}

// saidPart is a reply as a later request repeats it. Providers refuse an empty one.
func saidPart(text string) model.Part {
	return model.Part{Kind: model.Said, Text: cmp.Or(strings.TrimSpace(text), "(nothing)")}
}
