package index

import (
	"slices"
	"testing"

	"rrbench/internal/core/journal"
	"rrbench/internal/core/vocab"
)

func at(day, seconds int) float64 { return float64(journal.Monday + day*journal.FullDay + seconds) }

func search(text string, notes ...Note) []int {
	x := New(vocab.Standard(), notes)
	return slices.Collect(x.Search(x.Query(journal.Question{Text: text})))
}

func TestTheLookAskedForComesFirstAndStrangersNever(t *testing.T) {
	got := search("Fetch the gray coffee mug.", Note{1, "A grey mug."}, Note{2, "A red mug and a grey pen."}, Note{3, "A blue cup."}, Note{4, "A hat."})
	if !slices.Equal(got, []int{0, 1, 2}) {
		t.Errorf("got %v", got)
	}
}

func TestRepeatsComeAfterTheEndsOfDays(t *testing.T) {
	const mug = "A mug."
	notes := []Note{{at(0, 0), mug}, {at(0, 7), mug}, {at(0, 15), mug}, {at(1, 0), mug}, {at(2, 0), mug}, {at(2, 0), mug}}
	for text, want := range map[string][]int{
		"Where is the mug?":            {4, 5, 3, 2, 0, 1},
		"Where was the mug on Monday?": {2, 0, 4, 5, 3, 1},
		"Where was the mug yesterday?": {3, 4, 5, 2, 0, 1},
	} {
		if got := search(text, notes...); !slices.Equal(got, want) {
			t.Errorf("%s gave %v", text, got)
		}
	}
}

func TestNamedHoursComeFirst(t *testing.T) {
	got := search("What lay on the desk between 18:00 and 18:10?", Note{at(0, 18*3600+60), "A pen on the desk."}, Note{at(0, 19*3600), "A hat on the desk."})
	if !slices.Equal(got, []int{0, 1}) {
		t.Errorf("got %v", got)
	}
}
