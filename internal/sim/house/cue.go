package house

import "slices"

// roomCues lists the furniture that is at home in only one type of room.
var roomCues = map[string][]string{
	"bathroom":    {"toilet", "sink"},
	"bedroom":     {"bed"},
	"kitchen":     {"fridge", "countertop"},
	"living room": {"sofa", "tv stand", "coffee table"},
}

// Tells says whether seeing a piece tells the type of its room. Every fixture does.
func (h *House) Tells(piece int) bool {
	p := h.Furniture[piece]
	return p.Fixture || slices.Contains(roomCues[h.Rooms[p.Room].Type], p.Name)
}
