package locate

import (
	"fmt"
	"slices"
	"testing"

	"rrbench/internal/core/fact"
	"rrbench/internal/core/journal"
	"rrbench/internal/core/vocab"
	"rrbench/internal/data/task"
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
		solve       func(*vocab.Vocabulary, []fact.Fact, journal.Question) any
		ways        []string
		words, want string
	}{
		{Finding{}.Solve, slices.Concat(fetch, fetchMoved, fetchList, navigate), "the mug", "mug: kitchen/floor"},
		{Finding{}.Solve, fetchAll, "mugs", "mug: bathroom/sink; mug: kitchen/floor"},
		{Restore{}.Solve, slices.Concat(returnFirst, returnEachFirst), "the mug", "mug: kitchen/floor back to kitchen/table"},
		{Restore{}.Solve, slices.Concat(returnPrevious, returnEachPrevious), "the mug", "mug: kitchen/floor back to bedroom/bed"},
	} {
		for _, way := range c.ways {
			q := journal.Question{Text: fmt.Sprintf(way, c.words)}
			if got := c.solve(v, twoMoves, q).(task.Answer); got.String() != c.want || got.Abstained() {
				t.Errorf("%q: got %s, want %s", q.Text, got, c.want)
			}
			if !c.solve(v, nil, q).(task.Answer).Abstained() {
				t.Errorf("%q is answered from nothing", q.Text)
			}
			if named := v.Mentions(q.Text); len(named) != 1 {
				t.Errorf("%q names %v", q.Text, named)
			}
		}
	}
}
