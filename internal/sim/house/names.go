package house

import (
	"slices"

	"github.com/paulmach/orb"
	"github.com/paulmach/orb/planar"

	"rrbench/internal/core/vocab"
	"rrbench/internal/sys/lists"
)

// RoomAt is the one room test. A point on a boundary belongs to the first room that has it,
// and a point outside every room to the nearest, so that everything is in some room.
func (h *House) RoomAt(p orb.Point) int {
	for i, room := range h.Rooms {
		if planar.RingContains(room.Floor, p) {
			return i
		}
	}
	nearest := 0
	for i, room := range h.Rooms {
		if planar.DistanceFrom(room.Floor, p) < planar.DistanceFrom(h.Rooms[nearest].Floor, p) {
			nearest = i
		}
	}
	return nearest
}

// RoomTypes lists the type of each room, sorted.
func (h *House) RoomTypes() []string {
	types := lists.Map(h.Rooms, func(r Room) string { return r.Type })
	slices.Sort(types)
	return types
}

// Named lists the furniture with this name in rooms of this type.
func (h *House) Named(roomType, name string) []int {
	var pieces []int
	for i, p := range h.Furniture {
		if !p.Fixture && p.Name == name && h.Rooms[p.Room].Type == roomType {
			pieces = append(pieces, i)
		}
	}
	return pieces
}

// Unique tells whether a piece's room type and name mean no other piece. A fixture has no name to go by.
func (h *House) Unique(piece int) bool {
	p := h.Furniture[piece]
	return !p.Fixture && len(h.Named(h.Rooms[p.Room].Type, p.Name)) == 1
}

// Aliases lists the other names that can only mean this piece. An answer names a room by
// its type, so all rooms of that type count as one.
func (h *House) Aliases(piece int) []string {
	own := h.Furniture[piece]
	var names []string
	for _, p := range h.Furniture {
		if h.Rooms[p.Room].Type == h.Rooms[own.Room].Type {
			names = append(names, p.Name)
		}
	}
	return vocab.Aliases(own.Name, names)
}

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
