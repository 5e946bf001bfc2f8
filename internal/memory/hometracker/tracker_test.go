package hometracker

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"

	"rrbench/internal/core/journal"
	"rrbench/internal/core/prompt"
	"rrbench/internal/core/reply"
	"rrbench/internal/core/vocab"
	"rrbench/internal/memory/method"
	"rrbench/internal/model"
	"rrbench/internal/sys/expect"
)

// newTracker waits for the prompts to be defined.
var newTracker = sync.OnceValue(func() Method {
	v := expect.Value(vocab.Standard().With(vocab.Household()))
	return Method{method.Kit{Vocab: v, Prompts: expect.Value(prompt.Load("")), Budget: 16000, Pictures: 40}}
})

// watched has a window for each report, a minute apart from Monday 18:00.
func watched(reports ...[]string) (states []method.State) {
	for i, said := range slices.Concat(reports...) {
		w := method.Window{Pictures: []model.Picture{{Frame: i, T: float64(journal.Monday + 18*journal.Hour + 60*i)}},
			Ask: func(_ context.Context, _ method.Call, out any) (bool, error) {
				return reply.Decode(`{"pictures": [`+said+`]}`, out) == nil, nil
			}}
		states = append(states, expect.Value(newTracker().Write(context.Background(), nil, w)))
	}
	return states
}

// shows reports a whole surface n times.
func shows(n int, surface, room, things string) []string {
	return slices.Repeat([]string{fmt.Sprintf(`{"room": %q, "surfaces": [{"name": %q, "whole": true, "on": %q}]}`, room, surface, things)}, n)
}

func ask(states []method.State, text string) method.Recollection {
	return expect.Value(newTracker().Recall(context.Background(), []method.State{newTracker().Prepare(states)}, method.Query{Question: journal.Question{Text: text}}))
}

// first gives the first story told.
func first(r method.Recollection) string {
	story, _, _ := strings.Cut(r.Text, "\n\n")
	return story
}

const onDesk = "red mug, blue pen, green hat"

func TestSlipsAreOutvoted(t *testing.T) {
	desk := shows(3, "desk", "bedroom", onDesk)
	got := ask(watched(desk, shows(1, "desk", "bedroom", "red cup, blue pen, green hat"), desk, shows(1, "desk", "kitchen", onDesk),
		desk, shows(1, "bed", "bedroom", "orange mug, blue pen, green hat")), "Fetch the red mug.")
	const want = "red mug (in 12 pictures, 2 of which named it otherwise):\n" +
		"[Mon 18:00:00] I see the red mug on the desk in the bedroom.\n[Mon 18:11:00] I see the red mug on the desk in the bedroom."
	if first(got) != want {
		t.Errorf("got:\n%s", got.Text)
	}
}

func TestLookAlikesThatAreSeenTogetherStayTwo(t *testing.T) {
	got := ask(watched(shows(9, "desk", "bedroom", "red mug, red cup"), shows(1, "desk", "bedroom", "red cup")), "Fetch the red cup.")
	if !strings.HasPrefix(got.Text, "red cup (in 10 pictures):") || !strings.Contains(got.Text, "red mug (in 9 pictures") {
		t.Errorf("got:\n%s", got.Text)
	}
}

func TestOneAbsenceCountsOnlyWithACarefulWriter(t *testing.T) {
	full, noMug, noPen := shows(1, "desk", "bedroom", onDesk), shows(1, "desk", "bedroom", "blue pen, green hat"), shows(1, "desk", "bedroom", "green hat")
	careless := slices.Repeat(slices.Concat(full, noPen), 5)
	const gone = "All of the desk in the bedroom is in view."
	if got := ask(watched(slices.Repeat(full, 11), noMug), "Fetch the red mug."); !strings.HasSuffix(first(got), gone) {
		t.Errorf("careful:\n%s", got.Text)
	}
	if got := ask(watched(careless, full, noMug), "Fetch the red mug."); strings.Contains(first(got), gone) || len(got.Pictures) != 1 || got.Pictures[0].Frame != 11 {
		t.Errorf("careless, with pictures %v:\n%s", got.Pictures, got.Text)
	}
	if got := ask(watched(careless, full, noMug, noMug, noMug), "Fetch the red mug."); !strings.HasSuffix(first(got), gone) {
		t.Errorf("careless, three times:\n%s", got.Text)
	}
}

func TestAThingBringsItsContainerAndItsHabits(t *testing.T) {
	put := []string{`{"room": "kitchen", "people": [{"colour": "a gray shirt", "holding": "keys", "over": "counter"}]}`,
		`{"room": "kitchen", "surfaces": [{"name": "counter", "on": ["keys", "green bag"]}], "within": [["keys", "green bag"]]}`}
	got := ask(watched(put, put, shows(3, "sofa", "lounge", "green bag")), "Put the keys away.").Text
	for _, want := range []string{
		"Inside the green bag is the key chain.", "I see the green bag on the sofa in the living room.",
		"- key chain, countertop in the kitchen, by the person in grey: key chain x2, from [Mon 18:00:00] to [Mon 18:02:00]",
	} {
		if !strings.Contains(got, want) {
			t.Errorf("no %q in:\n%s", want, got)
		}
	}
}

func TestAQuestionOfSidesBringsTheNeighboursAndTheirPicture(t *testing.T) {
	together := []string{`{"room": "kitchen", "surfaces": [{"name": "table", "on": "grey sock, red mug"}], "beside": [["grey sock", "red mug"]]}`}
	states := watched(shows(1, "desk", "bedroom", onDesk), together, shows(3, "bed", "bedroom", "grey sock"))
	got := ask(states, "Fetch the thing that, on Monday, lay just to the left of the red thing that was on the desk in the bedroom.")
	if stories := strings.Split(got.Text, "\n\n"); !strings.HasPrefix(stories[0], "red mug") || !strings.HasPrefix(stories[1], "grey sock") {
		t.Errorf("got:\n%s", got.Text)
	}
	if !slices.ContainsFunc(got.Pictures, func(p method.CaptionedPicture) bool { return p.Frame == 1 }) {
		t.Errorf("got pictures %v", got.Pictures)
	}
	crowded := watched(shows(3, "desk", "bedroom", "red mug, grey sock, blue pen, green book"))
	endless := "Fetch " + strings.Repeat("the thing that, on Monday, lay just to the left of ", 100) + "the red mug."
	if got := ask(crowded, endless); !strings.HasPrefix(got.Text, "red mug") {
		t.Errorf("at the end of a long chain, got:\n%s", got.Text)
	}
}

func TestAnEarlierQuestionDoesNotChangeALaterOne(t *testing.T) {
	day := slices.Concat(shows(7, "desk", "bedroom", onDesk), shows(1, "bed", "bedroom", "red cup, blue pen"), shows(5, "sofa", "lounge", "red mug, grey hat"))
	used, fresh := watched(slices.Repeat(day, 25)), watched(slices.Repeat(day, 25))
	ask(used[:chapterPages], "Fetch the red mug.")
	ask(used[:chapterPages+30], "Fetch the red mug.")
	if a, b := ask(used, "Fetch the hat.").Text, ask(fresh, "Fetch the hat.").Text; a != b {
		t.Errorf("after earlier questions:\n%s\nafresh:\n%s", a, b)
	}
}

func FuzzReport(f *testing.F) {
	f.Add(shows(1, "desk", "bedroom", onDesk)[0])
	f.Add(`{"surfaces": {"name": "x", "on": "a, a"}, "within": [["a", "a"]], "beside": ["a, a"], "people": {"holding": "b", "over": "bed"}}`)
	f.Fuzz(func(t *testing.T, said string) {
		if r := ask(watched([]string{said, said}), "Put the red mug away."); r.Tokens() > newTracker().Budget {
			t.Errorf("%d tokens", r.Tokens())
		}
	})
}
