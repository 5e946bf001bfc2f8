package task_test

import (
	"reflect"
	"testing"

	"rrbench/internal/core/vocab"
	"rrbench/internal/data/task"
	"rrbench/internal/sys/expect"
)

func at(room, surface string, aliases ...string) task.Place {
	return task.Place{Room: room, Surface: surface, Aliases: aliases}
}

func TestPlaceAccepts(t *testing.T) {
	desk := at("bedroom", "desk", "table")
	for name, c := range map[string]struct {
		truth, said task.Place
		rules       task.Rules
		want        bool
	}{
		"its own name":             {desk, at("bedroom", "desk"), task.Rules{StrictNames: true}, true},
		"an alias":                 {desk, at("bedroom", "table"), task.Rules{}, true},
		"an alias, strictly":       {desk, at("bedroom", "table"), task.Rules{StrictNames: true}, false},
		"an alias in another room": {desk, at("kitchen", "table"), task.Rules{}, false},
		"the answer's own alias":   {at("bedroom", "table"), desk, task.Rules{}, false},
		"another surface":          {desk, at("bedroom", "bed"), task.Rules{IgnoreRooms: true}, false},
		"another room, ignored":    {desk, at("kitchen", "desk"), task.Rules{IgnoreRooms: true}, true},
		"no room in the answer":    {desk, at("", "desk"), task.Rules{}, false},
		"no room in the truth":     {at("", "desk"), at("kitchen", "desk"), task.Rules{}, true},
	} {
		if got := c.truth.Accepts(c.said, c.rules); got != c.want {
			t.Errorf("%s: accepted is %v, want %v", name, got, c.want)
		}
	}
}

func TestStandardise(t *testing.T) {
	v := vocab.Standard()
	got := task.Target{Category: "Red Mug", Place: at("LivingRoom", "Couch", "Arm_Chair"), Alts: []task.Target{{Place: at("Kitchen", "Fridge")}}}
	expect.NoError(t, got.Standardise(v))
	want := task.Target{Category: "mug", Place: at("living room", "sofa", "armchair"), Alts: []task.Target{{Category: "mug", Place: at("kitchen", "fridge")}}}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
	expect.Refusal(t, new(at("kitchen", "")).Standardise(v), `no "surface"`)
	expect.Refusal(t, (&task.Target{Place: at("kitchen", "table")}).Standardise(v), `no "category"`)
}

func TestFits(t *testing.T) {
	mug := task.Target{Category: "mug", Place: at("kitchen", "shelf"),
		Alts: []task.Target{{Category: "cup", Place: at("kitchen", "sink")}}, Instances: []task.Place{at("bedroom", "shelf")}}
	for name, c := range map[string]struct {
		category, room, surface string
		mixed, anyInstance      bool
		want                    bool
	}{
		"itself":                   {"mug", "kitchen", "shelf", true, false, true},
		"misnamed, alone":          {"pen", "kitchen", "shelf", false, false, true},
		"misnamed, among others":   {"pen", "kitchen", "shelf", true, false, false},
		"an alternative":           {"cup", "kitchen", "sink", true, false, true},
		"half of an alternative":   {"mug", "kitchen", "sink", true, false, false},
		"another shelf":            {"mug", "bedroom", "shelf", true, false, false},
		"another shelf, if any do": {"mug", "bedroom", "shelf", true, true, true},
	} {
		fits := task.Fits(task.Place.Accepts, c.mixed, task.Rules{AnyInstance: c.anyInstance})
		if got := fits(mug, task.Selection{Category: c.category, Room: c.room, Surface: c.surface}); got != c.want {
			t.Errorf("%s: fits is %v, want %v", name, got, c.want)
		}
	}
}
