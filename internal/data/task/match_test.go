package task_test

import (
	"math"
	"testing"

	"pgregory.net/rapid"

	"rrbench/internal/data/task"
)

// mostPairs tries every pairing. An item is a set of the selections that fit it, one bit each.
func mostPairs(items []int, free int) int {
	if len(items) == 0 {
		return 0
	}
	most := mostPairs(items[1:], free)
	for bit := 1; bit <= free; bit <<= 1 {
		if items[0]&free&bit != 0 {
			most = max(most, 1+mostPairs(items[1:], free&^bit))
		}
	}
	return most
}

func sharesABit(item, selection int) bool { return item&selection != 0 }

func TestMatchAgreesWithBruteForce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		n := rapid.IntRange(0, 6).Draw(t, "selections")
		all := 1<<n - 1
		items := rapid.SliceOfN(rapid.IntRange(0, all), 0, 6).Draw(t, "items")
		var selections []int
		for i := range n {
			selections = append(selections, 1<<i)
		}
		want := task.Matching{Pairs: mostPairs(items, all), Items: len(items), Selections: n}
		if got := task.Match(items, selections, sharesABit); got != want {
			t.Fatalf("got %+v, want %+v", got, want)
		}
	})
}

func TestMatchUndoesAGreedyPairing(t *testing.T) {
	if got := task.Match([]int{0b011, 0b110, 0b001}, []int{0b001, 0b010, 0b100}, sharesABit); got.Pairs != 3 {
		t.Errorf("got %d pairs, want 3", got.Pairs)
	}
}

func TestExactAndF1(t *testing.T) {
	for _, c := range []struct {
		pairs, items, selections int
		exact, f1                float64
	}{{0, 0, 0, 1, 1}, {2, 2, 2, 1, 1}, {0, 1, 0, 0, 0}, {0, 0, 1, 0, 0}, {1, 2, 2, 0, 0.5}, {2, 2, 3, 0, 0.8}, {2, 3, 2, 0, 0.8}} {
		m := task.Matching{Pairs: c.pairs, Items: c.items, Selections: c.selections}
		if m.Exact() != c.exact || math.Abs(m.F1()-c.f1) > 1e-12 {
			t.Errorf("%+v has exact %g and F1 %g, want %g and %g", m, m.Exact(), m.F1(), c.exact, c.f1)
		}
	}
}
