package house

import (
	"slices"
	"testing"

	"github.com/paulmach/orb"
)

func twoBedrooms() *House {
	floor := func(x float64) orb.Ring { return orb.Ring{{x, 0}, {x + 4, 0}, {x + 4, 4}, {x, 4}, {x, 0}} }
	return &House{
		Rooms:     []Room{{Type: bedroom, Floor: floor(0)}, {Type: bedroom, Floor: floor(4)}, {Type: kitchen, Floor: floor(8)}},
		Furniture: []Piece{{Name: "bed"}, {Name: "bed", Room: 1}, {Name: "side table"}, {Name: "dresser", Room: 1}, {Name: "side table", Room: 2}},
	}
}

func TestEveryPointIsInOneRoom(t *testing.T) {
	for p, want := range map[orb.Point]int{{1, 1}: 0, {4, 2}: 0, {4.01, 2}: 1, {6, 4.05}: 1, {12.3, -0.2}: 2} {
		if got := twoBedrooms().RoomAt(p); got != want {
			t.Errorf("%v is in room %d, want %d", p, got, want)
		}
	}
}

func TestRoomsOfOneTypeShareTheirNames(t *testing.T) {
	h := twoBedrooms()
	if h.Unique(0) || !h.Unique(2) || !h.Unique(4) {
		t.Error(`"bed in the bedroom" means two pieces, and each side table one`)
	}
	if !slices.Equal(h.Aliases(2), []string{"coffee table"}) || !slices.Contains(h.Aliases(4), "dresser") {
		t.Errorf("aliases: %q in the bedroom, %q in the kitchen", h.Aliases(2), h.Aliases(4))
	}
}
