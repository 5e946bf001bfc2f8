package method

import (
	"encoding/json"
	"maps"
	"slices"
	"testing"

	"rrbench/internal/core/journal"
	"rrbench/internal/core/vocab"
)

func TestTopic(t *testing.T) {
	for text, want := range map[string]map[string]Relevance{
		"Fetch the mugs.":              {"mug": Named, "cup": LookAlike, "bowl": ClassMate, "plate": ClassMate},
		"Where do clothes go?":         {"hat": ClassMate, "shirt": ClassMate, "sock": ClassMate},
		"What is on the clothes dryer": {},
	} {
		if got := TopicOf(vocab.Standard(), journal.Question{Text: text}).Objects; !maps.Equal(got, want) {
			t.Errorf("%s: %v", text, got)
		}
	}
}

func TestWordsInAnyForm(t *testing.T) {
	for _, form := range []string{`["red mug", "pen"]`, `"red mug,pen"`, `[{"name": "mug", "colour": "red"}, null, ["pen"]]`} {
		var got Words
		if err := json.Unmarshal([]byte(form), &got); err != nil || !slices.Equal(got, Words{"red mug", "pen"}) {
			t.Errorf("%s: %q, %v", form, got, err)
		}
	}
}

func TestSpreadTakesTheMiddleOfEachShare(t *testing.T) {
	if got := Spread([]int{0, 1, 2, 3, 4, 5, 6, 7, 8}, 3); !slices.Equal(got, []int{1, 4, 7}) {
		t.Errorf("got %v", got)
	}
}
