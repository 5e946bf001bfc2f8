package resume

import (
	"fmt"
	"slices"
	"testing"

	"rrbench/internal/core/fact"
	"rrbench/internal/core/journal"
	"rrbench/internal/core/vocab"
	"rrbench/internal/data/task"
)

func TestEveryWordingIsUnderstood(t *testing.T) {
	check := func(want Command, ways []string, words ...any) {
		t.Helper()
		for _, way := range ways {
			text := fmt.Sprintf(way, words...)
			if got, counted := ReadCommand(vocab.Standard(), text); got != want || counted != (want.Kind != "") {
				t.Errorf("%q: got %+v, want %+v", text, got, want)
			}
		}
	}
	desk := journal.Spot{Room: "bedroom", Surface: "desk"}
	check(Command{Move, 3, "soap bar", desk, journal.Spot{Surface: "sink"}}, moveOrders, "three", "soap bars", "the desk in the bedroom", "in", "the sink")
	check(Command{Basket, 4, "cup", desk, journal.Spot{Surface: basket}}, moveOrders, "4", "cups", "the desk in the bedroom", "in", "the basket")
	check(Command{Kind: Press, Count: 5, Category: "desk lamp"}, pressOrders, "desk lamp", "five")
	check(Command{Kind: Visit}, visitOrders)
	check(Command{}, slices.Concat(continuations, questions))
	check(Command{}, checkErrands, "mug")
	check(Command{}, moveErrands, "mug", "on", "the sofa in the living room")
	check(Command{}, interruptions, "open the fridge.")
}

func TestUnitsCountOnlySinceTheirCommand(t *testing.T) {
	for _, c := range []struct {
		command, lines string
		left           int
	}{
		{"Press the button of the toaster five times.", `
			[t=5s] I pressed the button of the red toaster.
			[t=29s] I pressed the button of the red toaster.
			[t=30s] I am holding down the button of the red toaster.
			[t=37.5s] I am holding down the button of the red toaster.
			[t=52.5s] I am holding down the button of the red toaster.
			[t=75s] I am holding down the button of the red kettle.`, 3},
		{"Move three mugs from the table to the bed.", `
			[t=30s] I see the red mug on the table in the kitchen.
			[t=60s] I put the red mug on the bed in the bedroom.
			[t=67.5s] I see the red mug on the bed in the bedroom.
			[t=90s] I dropped the blue mug and it came to rest on the floor in the bedroom.`, 2},
		{"Visit every room.", `
			[t=0s] I am in the bathroom.
			[t=15s] I entered the kitchen.
			[t=30s] I am in the bedroom.
			[t=30s] I see the red mug on the sofa in the living room.`, 2},
	} {
		q := journal.Question{
			Commands: []journal.Utterance{{T: 20, Text: c.command}, {T: 95, Text: "Hold on, check on the vase."}},
			Rooms:    vocab.Standard().Names(vocab.Room),
		}
		meaning := parse(vocab.Standard(), &task.Query{Commands: q.Commands})
		got := Family{}.Solve(vocab.Standard(), fact.Read(c.lines), q, meaning).(Answer)
		if !slices.Equal(got.Unfinished, []Unfinished{{c.command, c.left}}) {
			t.Errorf("%q: got %s, want %d left", c.command, got, c.left)
		}
		if !(Family{}).Solve(vocab.Standard(), fact.Heard(q.Commands), q, meaning).Abstained() {
			t.Errorf("%q is answered from speech alone", c.command)
		}
	}
}

func FuzzReadCommand(f *testing.F) {
	for _, seed := range []string{"Push the toaster twice", "Put 3 socks into the hamper", "kitchen 0 mugs", "visit all of the rooms", ""} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		c, counted := ReadCommand(vocab.Standard(), text)
		if counted && c.Kind != Visit && (c.Count < 1 || c.Category == "" || c.Kind != Press && c.To.Surface == "") {
			t.Errorf("%q gives the incomplete %+v", text, c)
		}
	})
}
