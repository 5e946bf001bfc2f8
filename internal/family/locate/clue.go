package locate

import (
	"rrbench/internal/core/journal"
)

// Clue picks a thing out by what happened to it, where its look does not.
type Clue struct {
	How  How            `json:"how"`
	When journal.Period `json:"when"`
	// Where has no surface if only the room is named.
	Where journal.Spot `json:"where,omitzero"`
	// Who is the colour of the person's clothes.
	Who       string `json:"who,omitempty"`
	Neighbour *Ref   `json:"neighbour,omitempty"`
	// Several says that other things look just the same.
	Several bool `json:"several,omitempty"`
}

// How is what happened.
type How string

// The thing lay at a place or beside another, or a person took it from a place or put it there.
const (
	Lay    How = "lay"
	Beside How = "beside"
	Took   How = "took"
	Put    How = "put"
)

// plain is the pattern of a thing that has none, where the words say so.
const plain = "plain"

func (r Ref) fits(look journal.Thing) bool {
	return (r.Category == "" || r.Category == look.Category) && (r.Colour == "" || r.Colour == look.Colour) &&
		(r.Pattern == "" || r.Pattern == look.Pattern || r.Pattern == plain && look.Pattern == "")
}

// at tells whether a spot is the clue's piece, or in its room if it names no piece.
func (c *Clue) at(spot journal.Spot) bool {
	return spot.Room == c.Where.Room && (c.Where.Surface == "" || c.Where.Surface == spot.Surface)
}

// namesPiece tells whether the clue names this very piece.
func (c *Clue) namesPiece(spot journal.Spot) bool {
	return c != nil && c.Where.Surface != "" && c.at(spot)
}
