package harness_test

import (
	"strings"
	"testing"

	"rrbench/internal/core/fact"
	"rrbench/internal/core/journal"
	"rrbench/internal/memory/harness"
	"rrbench/internal/memory/method"
	"rrbench/internal/model"
	"rrbench/internal/sys/expect"
)

const tuesday = 2600 // its first frame

// twoDays is the story with a clock, and with a person who moves a hat.
func twoDays() *journal.Journal {
	j := story()
	j.Days = []journal.Day{{Start: 18 * journal.Hour}, {Frame: tuesday, Start: journal.FullDay + 9*journal.Hour}}
	j.Rooms = []string{"blue bedroom", "kitchen"}
	j.Events = append(j.Events, journal.Event{Frame: 4500, Action: journal.Place, Actor: "person in green", Thing: journal.Thing{Category: "zither"}, Where: bed})
	return j
}

func household(budget harness.Budget) harness.Settings {
	s := harness.Defaults()
	s.Budget = budget
	return s.For(true)
}

func reading(t *testing.T, name string, s harness.Settings, writer model.Model, reader harness.Reader) *harness.Reading {
	if reader.Model == nil {
		reader.Model = &spy{}
	}
	return expect.Value(open(t, name, s).Memory(twoDays(), writer, harness.Hooks{})).Reading(reader)
}

// remembered counts the memory in a request, without the harness's own headings.
func remembered(req model.Request) int {
	var r method.Recollection
	texts := 0
	for _, p := range req.Parts {
		_, text, _ := strings.Cut(p.Text, "\n")
		switch {
		case p.Kind == model.Memory:
			texts += model.Tokens(text)
		case strings.HasPrefix(p.Text, "Remembered picture"):
			r.Pictures = append(r.Pictures, method.CaptionedPicture{Picture: *p.Picture, Caption: text})
		}
	}
	return r.Tokens() + texts
}

func TestEveryTimeIsByTheClock(t *testing.T) {
	q := question(lastFrame)
	q.Commands = []journal.Utterance{{T: 170, Text: "Mind the kettle."}}
	everyMethod(t, func(t *testing.T, name string) {
		writer := &spy{}
		req := expect.Value(reading(t, name, household(16000), writer, harness.Reader{Evidence: []int{187}}).Request(t.Context(), q, "", nil))
		all := text(append(writer.requests, req)...)
		for _, want := range []string{"1. [Tue 09:01:06] Mind the kettle.", "It is now [Tue 09:01:35].", "Rooms: blue bedroom, kitchen."} {
			if !strings.Contains(all, want) {
				t.Errorf("no %q", want)
			}
		}
		if strings.Contains(all, "[t=") || strings.Contains(all, "zither") {
			t.Errorf("a time in seconds, or a person's act, in:\n%s", all)
		}
		for _, req := range writer.requests {
			days := map[bool]bool{}
			for _, p := range ofKind(req, model.Frame) {
				if !strings.Contains(p.Text, "kept") {
					days[p.Picture.Frame < tuesday] = true
				}
			}
			if len(days) != 1 {
				t.Errorf("a window spans two days:\n%s", text(req))
			}
		}
	})
}

func TestTheBudgetHoldsForAllButTheExempt(t *testing.T) {
	for _, budget := range []harness.Budget{100, 900, 4000} {
		everyMethod(t, func(t *testing.T, name string) {
			r := reading(t, name, household(budget), &spy{}, harness.Reader{Evidence: []int{0, 187, 375}})
			got := remembered(expect.Value(r.Request(t.Context(), question(lastFrame), "", nil)))
			exempt := open(t, name, household(budget)).Exempt
			if got != r.Tokens || !exempt && got > int(budget) || exempt && got < 1200 {
				t.Errorf("%d tokens, counted as %d, under a budget of %d", got, r.Tokens, budget)
			}
			if obeys := !strings.HasPrefix(name, "exec:"); obeys && r.Cut > 0 || !obeys && budget == 100 && r.Cut == 0 {
				t.Errorf("%d tokens were cut under a budget of %d", r.Cut, budget)
			}
		})
	}
}

func TestABudgetIsTheOnlyCap(t *testing.T) {
	for _, name := range []string{"uniform", "segments"} {
		if r := reading(t, name, household(8000), nil, harness.Reader{}); remembered(expect.Value(r.Request(t.Context(), question(lastFrame), "", nil))) != 8000 {
			t.Errorf("%s used %d tokens", name, r.Tokens)
		}
	}
	s := harness.Defaults()
	s.Pictures = 4
	if s.For(true).Check() == nil || s.For(false).Check() != nil {
		t.Error("a cap on pictures must be refused under a budget, and only there")
	}
}

func TestFullTakesWhatTheReaderDoes(t *testing.T) {
	for takes, want := range map[int]int{0: 28, 10: 10} {
		r := reading(t, "full", household(100), nil, harness.Reader{Limits: model.Limits{Pictures: takes}})
		if got := len(expect.Value(r.Request(t.Context(), question(lastFrame), "", nil)).Pictures()); got != want {
			t.Errorf("%d pictures for a reader that takes %d", got, takes)
		}
	}
}

func TestOnlyTheOracleGetsTheEvidence(t *testing.T) {
	everyMethod(t, func(t *testing.T, name string) {
		ask := func(evidence ...int) model.Request {
			return expect.Value(reading(t, name, household(4000), &spy{}, harness.Reader{Evidence: evidence}).Request(t.Context(), question(lastFrame), "", nil))
		}
		told := ask(3162, 187, 187)
		if name != "oracle" {
			if text(told) != text(ask()) {
				t.Error("the evidence changed the request")
			}
		} else if p := told.Pictures(); len(p) != 3 || p[0].Frame != 187 || p[1].Frame != 3162 || told.Shared != 0 {
			t.Errorf("got %v", p)
		}
	})
}

func TestASummaryKeepsToItsLengthAndItsLatestFacts(t *testing.T) {
	writer := &spy{}
	m := expect.Value(open(t, "summary", household(16000)).Memory(twoDays(), writer, harness.Hooks{Limits: model.Limits{OutputTokens: 800}}))
	notes := ofKind(request(t, m, question(lastFrame)), model.Memory)[0].Text
	if words := len(strings.Fields(notes)) - 2; !strings.Contains(text(writer.requests[0]), "under 360 words") || words > 360 || words < 340 {
		t.Errorf("%d words", words)
	}
	if !strings.Contains(notes, "[Mon 18:00:15] I see the red mug on the countertop") {
		t.Errorf("the mug's first place is lost:\n%s", notes)
	}
}

func TestLastSeenGivesOneLine(t *testing.T) {
	q := journal.Question{Text: "Where was the red mug on Monday?", Frame: lastFrame}
	parts := expect.Value(reading(t, "lastseen", household(4000), &spy{}, harness.Reader{}).Recall(t.Context(), q))
	facts := fact.Read(ofKind(model.Request{Parts: parts}, model.Memory)[0].Text)
	if len(facts) != 1 || facts[0].String() != "[Tue 09:01:00] I see the red mug on the bed in the bedroom." {
		t.Errorf("got %v", facts)
	}
}
