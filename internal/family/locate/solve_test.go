package locate

import (
	"fmt"
	"slices"
	"testing"

	"rrbench/internal/core/fact"
	"rrbench/internal/core/vocab"
	"rrbench/internal/data/task"
	"rrbench/internal/sys/expect"
)

var twoMoves = fact.Read(`
	[t=0s] I see the blue mug on the sink in the bathroom.
	[t=10s] I picked up the red mug from on the table in the kitchen.
	[t=30s] I put the red mug on the bed in the bedroom.
	[t=90s] I picked up the red mug from on the bed in the bedroom.
	[t=99s] I dropped the red mug and it came to rest on the floor in the kitchen.`)

func TestEveryWordingIsUnderstood(t *testing.T) {
	v := vocab.Standard()
	for _, c := range []struct {
		family      task.Solver
		ways        []string
		words, want string
	}{
		{Finding{}, slices.Concat(fetch, fetchMoved, fetchList, navigate), "the mug", "mug: kitchen/floor"},
		{Finding{}, fetch, "the blue mug", "mug: bathroom/sink"},
		{Finding{}, fetchAll, "mugs", "mug: bathroom/sink; mug: kitchen/floor"},
		{Restore{}, slices.Concat(returnFirst, returnEachFirst), "the mug", "mug: kitchen/floor back to kitchen/table"},
		{Restore{}, slices.Concat(returnPrevious, returnEachPrevious), "the mug", "mug: kitchen/floor back to bedroom/bed"},
	} {
		for _, way := range c.ways {
			q := &task.Query{Family: c.family.Name(), Text: fmt.Sprintf(way, c.words)}
			if got := expect.Value(task.Solve(c.family, v, twoMoves, q)); got.String() != c.want || got.Abstained() {
				t.Errorf("%q: got %s, want %s", q.Text, got, c.want)
			}
			if !expect.Value(task.Solve(c.family, v, nil, q)).Abstained() {
				t.Errorf("%q is answered from nothing", q.Text)
			}
			if named := v.Mentions(q.Text); len(named) != 1 {
				t.Errorf("%q names %v", q.Text, named)
			}
		}
	}
}

func TestAStoredMeaningRulesUntilTheWordsAreEdited(t *testing.T) {
	q := &task.Query{Family: "find", Text: "Fetch what I drink from."}
	expect.NoError(t, q.SetMeaning(Meaning{Things: []Ref{{Category: "mug", Colour: "blue"}}}))
	for text, want := range map[string]string{q.Text: "mug: bathroom/sink", "Fetch the mug.": "mug: kitchen/floor"} {
		q.Text = text
		asked := task.NewLookup([]*task.Query{q})(q.Context, q.Question())
		if got := expect.Value(task.Solve(Finding{}, vocab.Standard(), twoMoves, asked)); got.String() != want {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
}
