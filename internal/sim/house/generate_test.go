package house

import (
	"encoding/json"
	"reflect"
	"slices"
	"strings"
	"testing"

	"rrbench/internal/core/vocab"
)

func TestGeneratedHousesKeepTheirPromises(t *testing.T) {
	kinds, sizes, distinct := map[string]bool{}, map[int]int{}, 0
	const houses = 100
	for seed := range uint64(houses) {
		h := Generate("h", seed)
		checkSound(t, h)
		unique, types, has := 0, map[string]bool{}, map[string]bool{}
		for i, p := range h.Furniture {
			kinds[p.Name], has[p.Name] = true, true
			if h.Unique(i) {
				unique++
			}
		}
		if unique < 12 || !has[basket] || !has["fridge"] || !has["dresser"] {
			t.Errorf("seed %d: %d unique pieces among %v", seed, unique, has)
		}
		for _, room := range h.Rooms {
			types[room.Type] = true
		}
		sizes[len(h.Rooms)]++
		if len(types) == len(h.Rooms) {
			distinct++
		}
	}
	for _, name := range vocab.Standard().Names(vocab.Surface) {
		if name != vocab.Floor && !kinds[name] {
			t.Errorf("no house has a %s", name)
		}
	}
	if sizes[3]+sizes[4]+sizes[5]+sizes[6] != houses || len(sizes) != 4 || distinct < houses*2/3 {
		t.Errorf("houses by rooms: %v, of which %d repeat no type", sizes, distinct)
	}
}

// checkSound holds for every house, generated or read.
func checkSound(t *testing.T, h *House) {
	t.Helper()
	if cut := h.cutOff(h.Routes()); len(cut) > 0 {
		t.Errorf("%s: the robot cannot enter rooms %v", h.ID, cut)
	}
	for i, p := range h.Furniture {
		others := House{Furniture: slices.Delete(slices.Clone(h.Furniture), i, i+1)}
		for _, b := range p.Blocks {
			if append(others.furnitureBoxes(), h.WallBoxes()...).Overlap(b.Box()) {
				t.Errorf("%s: the %s (%d) overlaps a wall or another piece", h.ID, p.Name, i)
			}
			if h.RoomAt(b.Centre) != p.Room {
				t.Errorf("%s: the %s (%d) is not in its room", h.ID, p.Name, i)
			}
		}
	}
	data, _ := json.Marshal(h)
	var read House
	if err := json.Unmarshal(data, &read); err != nil || !reflect.DeepEqual(h, &read) {
		t.Errorf("%s does not read back the same: %v", h.ID, err)
	}
}

func TestSameSeedSameHouse(t *testing.T) {
	if !reflect.DeepEqual(Generate("h", 7), Generate("h", 7)) || reflect.DeepEqual(Generate("h", 7), Generate("h", 8)) {
		t.Error("a house must follow from its seed alone")
	}
}

func BenchmarkGenerate(b *testing.B) {
	for seed := uint64(0); b.Loop(); seed++ {
		Generate("h", seed)
	}
}

func TestAnOpeningMustLieInItsWall(t *testing.T) {
	for _, o := range []Opening{{Kind: Window, From: 1e12, To: 1e12 + 1}, {Kind: Doorway, From: -5, To: 1}, {Kind: Doorway, From: 1, To: 0.5}} {
		h := Generate("h", 1)
		h.Walls[0].Openings = []Opening{o}
		if err := h.Check(); err == nil || !strings.Contains(err.Error(), "opening") {
			t.Errorf("%+v: got %v", o, err)
		}
	}
}
