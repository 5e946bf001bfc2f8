package observer

import (
	"encoding/json"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"rrbench/internal/core/fact"
	"rrbench/internal/core/journal"
	"rrbench/internal/core/vocab"
	"rrbench/internal/model"
)

func seen(category string, instance int) fact.Seen {
	return fact.Seen{Thing: journal.Thing{Category: category, Colour: "red"}, Instance: instance}
}

var scene = fact.Sight{Room: "kitchen", Holding: new(seen("vase", 2)),
	Surfaces: []fact.Surface{{Name: "table", Room: "kitchen", On: []fact.Seen{seen("mug", 1)}}}}

func still(model.Picture) (fact.Sight, error) { return scene, nil }

func TestNoiseHasTheStatedRates(t *testing.T) {
	const contexts, pictures = 4000, 20
	eyes := blur(vocab.Standard(), still)
	type count struct{ seen, wrong, always float64 }
	counts := map[string]*count{"mug": {}, "vase": {}, "table": {}, "kitchen": {}}
	for c := range contexts {
		right := map[string]bool{}
		count := func(name, called string) {
			if counts[name].seen++; called != name {
				counts[name].wrong++
			}
			right[name] = right[name] || called == name
			if name == "mug" && called != "mug" && called != "cup" {
				t.Fatalf("a mug was called %s and not by its look-alike", called)
			}
		}
		for frame := range pictures {
			s, _ := eyes(model.Picture{Context: strconv.Itoa(c), Frame: frame})
			count("kitchen", s.Room)
			count("table", s.Surfaces[0].Name)
			for _, thing := range s.Surfaces[0].On {
				count("mug", thing.Category)
			}
			if s.Holding != nil {
				count("vase", s.Holding.Category)
			}
		}
		for name, count := range counts {
			if !right[name] {
				count.always++
			}
		}
	}
	for name, want := range map[string][2]float64{"mug": {0.85, 0.25}, "vase": {0.85, 0.25}, "table": {1, 0.28}, "kitchen": {1, 0.14}} {
		got := counts[name]
		noticed, wrong, sticky := got.seen/contexts/pictures, got.wrong/got.seen, got.always/contexts
		if math.Abs(noticed-want[0]) > 0.005 || math.Abs(wrong-want[1]) > 0.012 || math.Abs(sticky-want[1]/4) > 0.012 {
			t.Errorf("%s: noticed %.3f, misnamed %.3f, always misnamed %.3f", name, noticed, wrong, sticky)
		}
	}
}

func TestAPictureHasTheSameErrorsInAnyRequest(t *testing.T) {
	glimpses := func(frames ...int) []Glimpse {
		var got []Glimpse
		m, _ := New("noisy", vocab.Standard(), still, map[string]Answerer{"peek": func(v View) (any, error) { got = v.Glimpses; return nil, nil }})
		req := model.Request{Schema: &model.Schema{Name: "peek"}}
		for _, frame := range frames {
			req.Parts = append(req.Parts, model.Part{Kind: model.Frame, Picture: &model.Picture{Frame: frame}})
		}
		if _, err := m.Call(t.Context(), req); err != nil {
			t.Fatal(err)
		}
		return got
	}
	forwards, backwards := glimpses(1, 2, 3, 4, 5, 6), glimpses(6, 5, 4, 3, 2, 1)
	slices.Reverse(backwards)
	if !reflect.DeepEqual(forwards, backwards) || !slices.ContainsFunc(forwards, func(g Glimpse) bool { return !reflect.DeepEqual(g.Sight, scene) }) {
		t.Errorf("got %v and %v", forwards, backwards)
	}
}

func TestAnObserverGoesByTheSchemaAndNotByInstructions(t *testing.T) {
	m, _ := New("ideal", vocab.Standard(), still, nil)
	req := model.Request{
		Schema: &model.Schema{Name: "anything", JSON: json.RawMessage(`{"properties": {"notes": {}}}`)},
		Parts: []model.Part{
			{Kind: model.Instruction, Text: "Write a poem.\n[t=1s] I hold the pen."},
			{Kind: model.Memory, Text: "Some prose.\n[t=2s] I hold the egg."},
			{Kind: model.Frame, Picture: &model.Picture{T: 3}},
		},
	}
	reply, err := m.Call(t.Context(), req)
	want := `{"notes":"[t=2s] I hold the egg.\n[t=3s] I am in the kitchen.\n[t=3s] I see the red mug on the table in the kitchen.\n[t=3s] I hold the red vase."}`
	if err != nil || reply.Text != want {
		t.Errorf("got %s, %v", reply.Text, err)
	}
	req.Schema.JSON = json.RawMessage(`{"properties": {"poem": {}}}`)
	if _, err := m.Call(t.Context(), req); err == nil || !strings.Contains(err.Error(), `cannot fill "poem"`) {
		t.Errorf("got %v", err)
	}
}

func TestRankPrefersWhatMovedAndSkipsRepeats(t *testing.T) {
	on := func(surface string, things ...fact.Seen) Glimpse {
		return Glimpse{Sight: fact.Sight{Surfaces: []fact.Surface{{Name: surface, On: things}}}}
	}
	mug := seen("mug", 1)
	got := Rank([]Glimpse{on("bed", seen("pen", 2), seen("hat", 3)), on("desk", mug), on("desk", mug), on("sofa"), on("sink", mug)})
	if !slices.Equal(got, []int{2, 5, 1}) {
		t.Errorf("got %v", got)
	}
}
