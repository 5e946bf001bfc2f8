package house

import (
	"math/rand/v2"
	"reflect"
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

// RoomNames lists the name of each room, sorted.
func (h *House) RoomNames() []string {
	return slices.Sorted(slices.Values(lists.Map(h.Rooms, Room.Name)))
}

// Named lists the furniture with this name in rooms of that name.
func (h *House) Named(room, name string) []int {
	var pieces []int
	for i, p := range h.Furniture {
		if !p.Fixture && p.Name == name && h.Rooms[p.Room].Name() == room {
			pieces = append(pieces, i)
		}
	}
	return pieces
}

// Unique tells whether the names of a piece and its room mean no other piece. A fixture has no name to go by.
func (h *House) Unique(piece int) bool {
	p := h.Furniture[piece]
	return !p.Fixture && len(h.Named(h.Rooms[p.Room].Name(), p.Name)) == 1
}

// Aliases lists the other names that can only mean this piece. Rooms of one name count as one.
func (h *House) Aliases(piece int) []string {
	own := h.Furniture[piece]
	var names []string
	for _, p := range h.Furniture {
		if h.Rooms[p.Room].Name() == h.Rooms[own.Room].Name() {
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

// LiveIn gives a copy of a house that is lived in.
func (h *House) LiveIn() *House {
	lived := *h
	lived.LivedIn, lived.Rooms = true, slices.Clone(h.Rooms)
	lived.paintRooms()
	return &lived
}

// paintRooms gives rooms of one type walls of different colours, by which people name them.
func (h *House) paintRooms() {
	colours := slices.Clone(vocab.RoomColours)
	rand.New(rand.NewPCG(uint64(h.Style), 0)).Shuffle(len(colours), reflect.Swapper(colours))
	next := 0
	for i, room := range h.Rooms {
		if len(lists.Where(h.Rooms, func(r Room) bool { return r.Type == room.Type })) > 1 {
			h.Rooms[i].Colour = colours[next%len(colours)]
			next++
		}
	}
}
