package routine

import (
	"fmt"
	"testing"

	"rrbench/internal/core/fact"
	"rrbench/internal/core/journal"
	"rrbench/internal/core/vocab"
	"rrbench/internal/data/task"
)

func solve(text string, facts []fact.Fact) task.Answer {
	return Family{}.Solve(vocab.Standard(), facts, journal.Question{}, parse(vocab.Standard(), &task.Query{Text: text}))
}

func TestOnlyThingsKeptTogetherMakeARule(t *testing.T) {
	facts := fact.Read(`
		[t=0s] I see the brown potato on the table in the kitchen.
		[t=30s] I see the red apple on the bed in the bedroom.
		[t=30s] I see the white egg on the bed in the bedroom.
		[t=60s] I see the grey spoon on the sofa in the living room.`)
	for _, way := range clearSurface {
		text := fmt.Sprintf(way, "table", "the potato, the fork and the pen")
		if got := solve(text, facts).String(); got != "potato: bedroom/bed" {
			t.Errorf("%q: got %s", text, got)
		}
	}
	for _, way := range storeOne {
		text := fmt.Sprintf(way, "the fork", "on", "table")
		if got := solve(text, facts); got.String() != "nothing" || got.Abstained() {
			t.Errorf("%q: got %+v, want it left alone", text, got)
		}
	}
}

func TestASpokenRuleNeedsSightOfItsRoom(t *testing.T) {
	seen := fact.Read("[t=50s] I see the red pen on the clothes dryer in the bathroom.")
	for _, way := range spokenRules {
		heard := []fact.Fact{{Verb: fact.Said, Text: fmt.Sprintf(way, "food", "sofa", "on", "clothes dryer")}}
		const query = "Put away the potato and the sock."
		if got := solve(query, heard); got.String() != "potato: /clothes dryer" || got.Abstained() {
			t.Errorf("%q alone gives %s", heard[0].Text, got)
		}
		if got := solve(query, append(heard, seen...)).String(); got != "potato: bathroom/clothes dryer" {
			t.Errorf("%q: got %s", heard[0].Text, got)
		}
	}
}
