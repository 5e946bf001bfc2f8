package harness_test

import (
	"context"
	"slices"
	"strings"
	"testing"

	"rrbench/internal/core/journal"
	"rrbench/internal/memory/harness"
	"rrbench/internal/model"
	"rrbench/internal/sys/expect"
)

// scripted is a reader that gives some replies in turn, and the last one ever after.
type scripted struct {
	replies  []string
	requests []model.Request
}

func (s *scripted) Call(_ context.Context, req model.Request) (model.Reply, error) {
	s.requests = append(s.requests, req)
	return model.Reply{Text: s.replies[min(len(s.requests), len(s.replies))-1], Outcome: model.Answered}, nil
}

func accept(string) error { return nil }

func TestASearchingReaderGetsWhatItAsksFor(t *testing.T) {
	reader := &scripted{replies: []string{
		`{"searches": [{"words": "red mug", "place": "counter", "from": "monday", "to": "Mon 18:00"}, {"words": "mug", "from": "soon"}], "look": ["Tue 09:00:08"]}`,
		`{"searches": [], "look": []}`, "There.",
	}}
	r := reading(t, "search", household(4000), &spy{}, harness.Reader{Model: reader})
	said := expect.Value(r.Answer(t.Context(), journal.Question{Text: "What now?", Frame: lastFrame}, "Say where.", nil, accept))
	if said != "There." || len(reader.requests) != 3 {
		t.Fatalf("%q after %d calls", said, len(reader.requests))
	}
	const found = "Search for red mug counter monday Mon 18:00:\n[Mon 18:00:00] I see the red mug on the countertop in the kitchen.\n" +
		"[Mon 18:00:15] I see the red mug on the countertop in the kitchen.\n\nSearch for mug soon: its times cannot be read."
	for _, req := range reader.requests[1:] {
		if !strings.Contains(text(req), found) || !slices.ContainsFunc(req.Pictures(), func(p model.Picture) bool { return p.Frame == tuesday+187 }) {
			t.Errorf("the lines or the picture are missing from:\n%s", text(req))
		}
	}
	if final := reader.requests[2]; remembered(final) != r.Tokens || len(ofKind(final, model.Said)) > 0 {
		t.Errorf("%d tokens were counted for:\n%s", r.Tokens, text(final))
	}
}

func TestAGreedySearcherStaysWithinTheBudget(t *testing.T) {
	greedy := `{"searches": [{}, {"words": "blue"}, {"place": "bedroom"}], "look": ["Mon 18:00", "Mon 18:01", "Tue 09:00", "Tue 09:01", "never"]}`
	for _, budget := range []harness.Budget{100, 500, 2000} {
		reader := &scripted{replies: []string{greedy}}
		r := reading(t, "search", household(budget), &spy{}, harness.Reader{Model: reader})
		expect.Value(r.Answer(t.Context(), question(lastFrame), "Say where.", nil, accept))
		if len(reader.requests) != 5 || r.Tokens > int(budget) || r.Cut > 0 {
			t.Errorf("%d calls, %d tokens and %d cut under a budget of %d", len(reader.requests), r.Tokens, r.Cut, budget)
		}
	}
}
