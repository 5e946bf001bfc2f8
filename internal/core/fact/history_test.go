package fact_test

import (
	"fmt"
	"reflect"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"rrbench/internal/core/fact"
)

func places(facts []fact.Fact) (all []string) {
	for _, h := range fact.Histories(facts, "mug") {
		for _, stay := range h.Stays {
			all = append(all, fmt.Sprintf("%s: %s/%s", h.Thing, stay.Room, stay.Surface))
		}
	}
	return all
}

var histories = map[string]struct {
	lines string
	want  []string
}{
	"sightings and actions tell of the same stays": {`
		[t=0s] I see the red mug on the table in the kitchen.
		[t=12s] I picked up the red mug from on the table in the kitchen.
		[t=15s] I hold the red mug.
		[t=30s] I see the red mug inside the desk in the bedroom.
		[t=30s] I put the red mug inside the desk in the bedroom.`,
		[]string{"red mug: kitchen/table", "red mug: bedroom/desk"}},
	"one misnamed picture of a look is no move": {`
		[t=0s] I see the red mug on the table in the kitchen.
		[t=7.5s] I see the red mug on the desk in the kitchen.
		[t=15s] I see the red mug on the table in the bedroom.`,
		[]string{"red mug: kitchen/table"}},
	"a fall between two pictures is a move": {`
		[t=0s] I see the red mug on the table in the kitchen.
		[t=7.5s] I see the red mug on the table in the kitchen.
		[t=15s] I see the red mug on the floor in the kitchen.`,
		[]string{"red mug: kitchen/table", "red mug: kitchen/floor"}},
	"colours are followed apart, the best known first": {`
		[t=0s] I see the blue mug on the bed in the bedroom.
		[t=0s] I see the pen on the bed in the bedroom.
		[t=30s] I see the red mug on the sink in the bathroom.
		[t=60s] Somebody else moved the red mug, which is now on the sofa in the living room.
		[t=90s] I hold the green mug.`,
		[]string{"red mug: bathroom/sink", "red mug: living room/sofa", "blue mug: bedroom/bed"}},
}

func TestHistoriesHoldInAnyOrderAndWithRepeats(t *testing.T) {
	for name, c := range histories {
		t.Run(name, rapid.MakeCheck(func(t *rapid.T) {
			facts := fact.Read(c.lines)
			repeats := rapid.SliceOf(rapid.SampledFrom(facts)).Draw(t, "repeats")
			jumbled := rapid.Permutation(slices.Concat(facts, repeats)).Draw(t, "order")
			if got := places(jumbled); !reflect.DeepEqual(got, c.want) {
				t.Fatalf("got %q, want %q", got, c.want)
			}
		}))
	}
}
