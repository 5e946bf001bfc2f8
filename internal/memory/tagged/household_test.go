package tagged

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"rrbench/internal/core/journal"
	"rrbench/internal/core/prompt"
	"rrbench/internal/core/reply"
	"rrbench/internal/core/vocab"
	"rrbench/internal/memory/method"
	"rrbench/internal/model"
	"rrbench/internal/sys/expect"
)

// home is a memory with a window at 18:00 on each day from Monday.
type home struct {
	Household
	states    []method.State
	reminders []string
}

func lived(replies ...string) *home {
	v := expect.Value(vocab.Standard().With(vocab.Household()))
	kit := method.Kit{Vocab: v, Prompts: expect.Value(prompt.Load("")).For(true), Pictures: 5, Budget: 2000, LivedIn: true}
	h := &home{Household: Household{kit, Settings{Ledger: true}}}
	for day, said := range replies {
		t := float64(journal.Monday + day*journal.FullDay + 18*journal.Hour)
		w := method.Window{Pictures: []model.Picture{{Frame: day, T: t}}, Utterances: []journal.Utterance{{T: t, Text: "Tidy up."}},
			Ask: func(_ context.Context, call method.Call, out any) (bool, error) {
				h.reminders = append(h.reminders, call.Memory)
				return reply.Decode(said, out) == nil, nil
			}}
		h.states = append(h.states, expect.Value(h.Write(context.Background(), h.states, w)))
	}
	return h
}

func (h *home) ask(q journal.Question) method.Recollection {
	return expect.Value(h.Recall(context.Background(), []method.State{h.Prepare(h.states)}, method.Query{Question: q}))
}

func noting(act, thing, surf, room string) string {
	return fmt.Sprintf(`{"entries": [{"picture": 1, "text": "A note.", "obj": [%q], "act": %q, "surf": %q, "room": %q, "image": true}]}`, thing, act, surf, room)
}

func wantIn(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("no %q in:\n%s", part, text)
		}
	}
}

func TestTwoThingsOfOneNameKeepTheirOwnPlaces(t *testing.T) {
	h := lived(noting("look", "red stripy cap", "desk", "blue bedroom"), noting("look", "grey hat", "sofa", "lounge"),
		noting("look", "striped red hat", "desk", "blue bedroom"), noting("gone", "gray hat", "sofa", "living room"), "{}")
	wantIn(t, h.reminders[3], "desk in the blue bedroom: striped red hat", "sofa in the living room: grey hat")
	if strings.Contains(h.reminders[4], "living room: grey hat") {
		t.Errorf("a gone thing is still at its place:\n%s", h.reminders[4])
	}
	wantIn(t, h.ask(journal.Question{Text: "Fetch the hat."}).Text,
		"striped red hat, desk in the blue bedroom: first e1 [Mon 18:00:00], last e3 [Wed 18:00:00], on 2 days",
		"grey hat, sofa in the living room: first e2 [Tue 18:00:00], then gone e4 [Thu 18:00:00]")
}

func TestAGuessedNameCanBeTakenBack(t *testing.T) {
	h := lived(noting("look", "white egg", "desk", "bedroom"),
		`{"entries": [], "corrections": [{"entry": "e1", "text": "A white candle.", "obj": ["white candle"]}, {"entry": "e7", "text": "No such."}]}`, "{}")
	text := h.reminders[2] + h.ask(journal.Question{Text: "Fetch the candle."}).Text
	wantIn(t, text, "desk in the bedroom: white candle", "e1 [Mon 18:00:00] A white candle.")
	if strings.Contains(text, "egg") || strings.Contains(text, "No such") {
		t.Errorf("got:\n%s", text)
	}
}

func TestARoomSeenThroughADoorwayIsNotVisited(t *testing.T) {
	h := lived(`{"entries": [{"picture": 1, "text": "I came in.", "act": "navigate", "room": "kitchen"},
		{"picture": 1, "text": "A red mug, next door.", "act": "look", "room": "bedroom", "surf": "desk"},
		{"picture": 1, "text": "An egg is put down.", "act": "place", "who": "Person in green", "room": "kitchen", "surf": "table"}]}`)
	q := journal.Question{Commands: []journal.Utterance{{T: journal.Monday, Text: "Move the eggs."}}}
	text := h.ask(q).Text
	if !strings.HasSuffix(text, "person in green place egg -> table in the kitchen x1; entered that day: kitchen") {
		t.Errorf("got:\n%s", text)
	}
}

func TestALongStayFillsTheBudgetAndNoMore(t *testing.T) {
	replies := []string{`{"entries": [{"picture": 1, "text": "The keys are in the green bag.", "act": "look", "surf": "bed", "room": "bedroom"}]}`,
		noting("place", "green bag", "sofa", "living room")}
	names := vocab.Standard().Names(vocab.Object)[:20]
	for i := range 3000 {
		replies = append(replies, noting("look", journal.Colours[i%11]+" "+names[i%20], "shelf", "kitchen"))
	}
	h := lived(replies...)
	r := h.ask(journal.Question{Text: "Where are my keys?"})
	wantIn(t, r.Text, "The keys are in the green bag.", "(green bag, sofa, living room)")
	if r.Tokens() > h.Budget || r.Tokens() < h.Budget*97/100 {
		t.Errorf("%d tokens of %d", r.Tokens(), h.Budget)
	}
	if early, late := len(h.reminders[300]), len(h.reminders[3000]); late > early*11/10 {
		t.Errorf("the writer's reminder grew from %d to %d bytes", early, late)
	}
}

func FuzzHousehold(f *testing.F) {
	f.Add(noting("gone", "gray hat", "sofa", "lounge"), "Where was the hat on Tuesday, between 18:00 and 18:10?")
	f.Add(`{"entries": {"obj": "a, b", "picture": -3}, "corrections": [{"entry": "e1", "text": "A bag."}]}`, "")
	f.Fuzz(func(t *testing.T, said, question string) {
		h := lived(noting("look", "red mug", "desk", "bedroom"), said, said)
		if r := h.ask(journal.Question{Text: question}); r.Tokens() > h.Budget {
			t.Errorf("%d tokens", r.Tokens())
		}
	})
}
