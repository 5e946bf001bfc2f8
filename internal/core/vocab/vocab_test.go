package vocab

import (
	"slices"
	"testing"
)

func TestTheTableHasItsStatedSize(t *testing.T) {
	v := Standard()
	for kind, want := range map[Kind]int{Object: 63, Surface: 20, Room: 4} {
		if got := len(v.Names(kind)); got != want {
			t.Errorf("%d terms of kind %s, want %d", got, kind, want)
		}
	}
	if got := v.Members("gadgets"); !slices.Equal(got, []string{"cell phone", "laptop", "remote control"}) {
		t.Errorf("gadgets are %v", got)
	}
	if got := v.LookAlikes("egg"); !slices.Equal(got, []string{"potato"}) || v.LookAlikes("vase") != nil {
		t.Errorf("an egg looks like %v, and a vase like %v", got, v.LookAlikes("vase"))
	}
}

func TestLookup(t *testing.T) {
	for kind, words := range map[Kind]map[string]string{
		Room: {"LivingRoom": "living room", "living_room": "living room", " The Kitchen ": "kitchen", "garage": ""},
		Object: {"c d": "CD", "tomatoes": "tomato", "Irish_Potato": "potato", "an atomizer": "spray bottle", "soapdispenser": "soap bottle",
			"cellulartelephone": "cell phone", "keyring": "key chain", "tissuepaper": "tissue box", "plumbershelper": "plunger",
			"knives": "knife", "remotes": "remote control", "irish potatoes": "potato", "kitchen knives": "knife", "table": ""},
		Surface: {"dining table": "table", "couches": "sofa", "shelving-unit": "shelf", "shelves": "shelf", "night stand": "side table",
			"TVStand": "tv stand", "crapper": "toilet", "chests of drawers": "dresser", "stand": ""},
	} {
		for word, want := range words {
			if got, _ := Standard().Lookup(kind, word); got.Name != want {
				t.Errorf("%s %q is %q, want %q", kind, word, got.Name, want)
			}
		}
	}
}

func TestTheLongestNameIsTheOneMentioned(t *testing.T) {
	text := "Put the toilet paper and two butter knives by the table lamp on the coffee table in the living room."
	for kind, want := range map[Kind][]string{
		Object: {"toilet paper", "butter knife", "desk lamp"}, Surface: {"coffee table"}, Room: {"living room"},
	} {
		if got := Standard().Mentioned(kind, text); !slices.Equal(got, want) {
			t.Errorf("mentions of kind %s are %v, want %v", kind, got, want)
		}
	}
}

func TestADatasetAddsRowsWithoutChangingTheStandard(t *testing.T) {
	v, err := Standard().With([]Term{
		{Kind: Surface, Name: "freezer"}, {Kind: Surface, Name: "basket"}, {Kind: Surface, Name: "Sofa", Synonyms: []string{"settee"}},
	})
	if err != nil {
		t.Fatal(err)
	}
	for word, want := range map[string]string{"Freezers": "freezer", "baskets": "basket", "hamper": "laundry basket", "settee": "sofa"} {
		if got, _ := v.Lookup(Surface, word); got.Name != want {
			t.Errorf("%q is %q, want %q", word, got.Name, want)
		}
	}
	if _, ok := Standard().Lookup(Surface, "settee"); ok {
		t.Error("the standard vocabulary was changed")
	}
	if _, err := Standard().With([]Term{{Kind: Surface, Name: "bench", Synonyms: []string{"couch"}}}); err == nil {
		t.Error("a synonym with two meanings was accepted")
	}
}

func TestAnAliasHoldsOnlyWhereItCanMeanNothingElse(t *testing.T) {
	if got := Aliases("side table", []string{"side table", "dresser", "bed"}); !slices.Equal(got, []string{"coffee table"}) {
		t.Errorf("aliases are %v", got)
	}
}

func TestOnlyObjectsNamedSideBySideMakeAList(t *testing.T) {
	got := Standard().Lists("Fetch the butter knife, a pen and all the mugs from the table and the vase by the egg cup.")
	want := [][]string{{"butter knife", "pen", "mug"}, {"vase"}, {"egg"}, {"cup"}}
	if !slices.EqualFunc(got, want, slices.Equal) {
		t.Errorf("the lists are %v, want %v", got, want)
	}
}
