package skill

import (
	"reflect"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"rrbench/internal/core/journal"
	"rrbench/internal/core/vocab"
)

var replies = map[string]string{
	`{"skill": "navigate", "room": "LivingRoom"}`:                                                      "navigate(living room)",
	"```json\n{\"skill\": \"Pick\", \"object\": \"the Red mugs\", \"room\": \"Mars\",}\n```":           "pick(red mug)",
	`<think>{"skill": "abort"}</think> {"skill": "place", "surface": "couch", "object": null}`:         "place(sofa)",
	`{"skill": "navigate", "room": "kitchen", "surface": "none", "object": "N/A"} {"note": "x"}`:       "navigate(kitchen)",
	`{"skill": "pick", "object": "ladle+pencil"}`:                                                      "is not one object",
	`{"skill": "navigate", "surface": "table"}`:                                                        `navigate needs its "room"`,
	`{"skill": "Pick and place", "object": "Red, striped cups", "room": "kitchen", "surface": "sink"}`: "pick_and_place(striped red cup, kitchen, sink)",
	`{"skill": "pick", "object": "the red plain mug"}`:                                                 "pick(plain red mug)",
	`{"skill": "open", "surface": "desk", "object": "watch"}`:                                          "open(desk)",
	`{"skill": "close", "surface": "desk", "object": "drawer"}`:                                        "close(desk)",
	`{"skill": "fly"}`: "must be one of: navigate,",
	`{"skill": "do`:    "no complete JSON",
}

func TestRead(t *testing.T) {
	for text, want := range replies {
		c, err := Read(vocab.Standard(), text)
		if err == nil && c.String() != want || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, %v; want %s", text, c, err, want)
		}
	}
}

func TestAPlanReadsBackFromItsText(t *testing.T) {
	v := vocab.Standard()
	rapid.Check(t, func(t *rapid.T) {
		word := func(kind vocab.Kind) string { return rapid.SampledFrom(v.Names(kind)).Draw(t, string(kind)) }
		s := Step{
			Verb: rapid.SampledFrom([]Verb{Lift, Reach, Move, Push}).Draw(t, "verb"), Count: rapid.IntRange(1, 12).Draw(t, "count"),
			More: rapid.Bool().Draw(t, "more"), Thing: journal.Thing{Category: word(vocab.Object)},
			From: journal.Spot{Room: word(vocab.Room), Surface: word(vocab.Surface)},
		}
		if rapid.Bool().Draw(t, "has a look") {
			s.Colour, s.Pattern = rapid.SampledFrom(journal.Colours).Draw(t, "colour"), rapid.SampledFrom([]string{"", journal.Plain, "striped"}).Draw(t, "pattern")
		}
		if s.Verb == Move {
			s.To = journal.Spot{Room: word(vocab.Room), Surface: word(vocab.Surface)}
		}
		plan := Plan{s, {Verb: Show, From: s.From}, {Verb: Visit, Count: 2, Rooms: []string{"kitchen", "living room"}}}
		if read := ReadPlan(v, plan.Text(v)); !reflect.DeepEqual(read, plan) {
			t.Fatalf("%s\nreads as %+v", plan.Text(v), read)
		}
	})
}

func FuzzRead(f *testing.F) {
	for text := range replies {
		f.Add(text)
	}
	f.Add("Step 1: Move 2 more eggs from the bed to the sink.\nTurn 1: done() -> ok.")
	f.Fuzz(func(t *testing.T, text string) {
		ReadPlan(vocab.Standard(), text)
		c, _ := Read(vocab.Standard(), text)
		if n := len(ReadHistory(History([]Turn{{c, Outcome{Result: OK, Message: text}, text}}))); n != 1 {
			t.Errorf("one turn reads back as %d", n)
		}
	})
}
