package observer

import (
	"math"
	"testing"

	"rrbench/internal/core/fact"
	"rrbench/internal/core/journal"
	"rrbench/internal/core/vocab"
	"rrbench/internal/model"
)

func TestLooksGoWrongOnlyInLivedInHomes(t *testing.T) {
	const pictures = 20_000
	mug := fact.Seen{Thing: journal.Thing{Category: "mug", Colour: "red", Pattern: "striped"}, Instance: 1}
	eyes := blur(vocab.Standard(), func(model.Picture) (fact.Sight, error) {
		return fact.Sight{Surfaces: []fact.Surface{{Name: "desk", On: []fact.Seen{mug}}}}, nil
	})
	for start, want := range map[float64][3]float64{0: {}, journal.Monday: {miscoloured * (1 - missed), patternMissed * (1 - missed), inventedThings}} {
		var got [3]float64
		for frame := range pictures {
			sight, _ := eyes(model.Picture{Frame: frame, T: start})
			for _, seen := range sight.Surfaces[0].On {
				actual := seen.Instance == mug.Instance
				for i, wrong := range []bool{actual && seen.Colour != mug.Colour, actual && seen.Pattern == "", !actual} {
					if wrong {
						got[i] += 1.0 / pictures
					}
				}
			}
		}
		for i := range got {
			if math.Abs(got[i]-want[i]) > want[i]/5 {
				t.Errorf("from %.0f: rates %.3f, want %.3f", start, got, want)
			}
		}
	}
}

func TestATableIsTakenForADeskInLivedInHomes(t *testing.T) {
	eyes := blur(vocab.Standard(), func(model.Picture) (fact.Sight, error) {
		return fact.Sight{Surfaces: []fact.Surface{{Name: "table"}}}, nil
	})
	called := map[string]bool{}
	for frame := range 200 {
		sight, _ := eyes(model.Picture{Frame: frame, T: journal.Monday})
		called[sight.Surfaces[0].Name] = true
	}
	if len(called) != 2 || !called["desk"] {
		t.Errorf("got %v", called)
	}
}
