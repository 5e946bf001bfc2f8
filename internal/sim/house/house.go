// Package house describes furnished homes, generated or read from ProcTHOR.
//
// Lengths are metres. The floor is the x-y plane and z is up. A yaw is in radians,
// anticlockwise from +x, and is the direction that something faces.
package house

import (
	"github.com/paulmach/orb"

	"rrbench/internal/sim/shape"
)

// House is one storey. Rooms and pieces are referred to by their index.
type House struct {
	ID        string  `json:"id"`
	Rooms     []Room  `json:"rooms"`
	Walls     []Wall  `json:"walls"`
	Furniture []Piece `json:"furniture"`
	// Palette picks the range of colours ("dev" or "test"), and Style seeds the choice within it.
	Palette string `json:"palette"`
	Style   uint32 `json:"style"`
	// LivedIn homes have decor that does not tell a room's type, and rooms with names of their own.
	LivedIn bool `json:"lived_in,omitempty"`
}

// Room is a floor area of one type.
type Room struct {
	Type string `json:"type"`
	// Colour is that of its walls. It is set only to tell rooms of one type apart.
	Colour string `json:"colour,omitempty"`
	// Floor is closed and anticlockwise, with edges along the axes. It need not be convex.
	Floor orb.Ring `json:"floor"`
}

// Name is what people call it, such as "kitchen" or "blue bedroom".
func (r Room) Name() string {
	if r.Colour == "" {
		return r.Type
	}
	return r.Colour + " " + r.Type
}

// WallHeight is the height of every ceiling.
const WallHeight = 2.6

// Wall is one side of a wall, with its room on the left when going from A to B.
// An open boundary between rooms has no wall.
type Wall struct {
	Room     int       `json:"room"`
	A        orb.Point `json:"a"`
	B        orb.Point `json:"b"`
	Openings []Opening `json:"openings,omitempty"`
}

// OpeningKind says what fills a hole in a wall.
type OpeningKind string

// The kinds of opening. Only a doorway can be passed.
const (
	Doorway    OpeningKind = "doorway"
	ClosedDoor OpeningKind = "door"
	Window     OpeningKind = "window"
)

// Opening is a hole in a wall, measured along it from A and up from the floor.
type Opening struct {
	Kind   OpeningKind `json:"kind"`
	From   float64     `json:"from"`
	To     float64     `json:"to"`
	Bottom float64     `json:"bottom"`
	Top    float64     `json:"top"`
}

// Piece is a piece of furniture, named by the vocabulary, or a fixture such as a stove
// that only shows a room's type.
type Piece struct {
	Name    string `json:"name"`
	Room    int    `json:"room"`
	Fixture bool   `json:"fixture,omitempty"`
	// Blocks holds one box, or one for each run of an L- or C-shaped counter.
	Blocks []Block `json:"blocks"`
	// Model names an imported model, and Deck is where things rest on that at the size of its kind.
	Model string      `json:"model,omitempty"`
	Deck  *shape.Deck `json:"deck,omitempty"`
}

// Block is a box standing on the floor. Its front faces along Yaw.
type Block struct {
	Centre orb.Point `json:"centre"`
	Yaw    float64   `json:"yaw"`
	Width  float64   `json:"width"`
	Depth  float64   `json:"depth"`
	Height float64   `json:"height"`
}
