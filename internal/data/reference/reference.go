// Package reference holds the ways in which a query points at a thing: by its look, or by something that
// happened to it. It also finds, from facts, what they mean.
package reference

import (
	"rrbench/internal/core/fact"
	"rrbench/internal/core/journal"
)

// Ref picks out one thing, or all that fit it.
type Ref struct {
	Category string `json:"category,omitempty"`
	Colour   string `json:"colour,omitempty"`
	Pattern  string `json:"pattern,omitempty"`
	Clue     *Clue  `json:"clue,omitempty"`
	All      bool   `json:"all,omitempty"`
	// Moved says that the robot handled it.
	Moved bool `json:"moved,omitempty"`
}

// Clue picks a thing out by what happened to it, where its look does not.
type Clue struct {
	How  How            `json:"how"`
	When journal.Period `json:"when"`
	// Where has no surface if only the room is named.
	Where journal.Spot `json:"where,omitzero"`
	// Who is the colour of the person's clothes.
	Who string `json:"who,omitempty"`
	// Neighbour may have a clue of its own, from another period.
	Neighbour *Ref `json:"neighbour,omitempty"`
	// Several says that other things look just the same.
	Several bool `json:"several,omitempty"`
}

// How is what happened.
type How string

// The thing lay at a place, beside another or on one side of it as the robot saw them, or a person took it from a place or put it there.
const (
	Lay    How = "lay"
	Beside How = "beside"
	Left   How = "left"
	Right  How = "right"
	Took   How = "took"
	Put    How = "put"
)

// Nearness gives the fact behind each clue of a neighbour, and Acts the event behind each of a person.
var (
	Nearness = map[How]fact.Verb{Beside: fact.Beside, Left: fact.LeftOf, Right: fact.RightOf}
	Acts     = map[How]journal.Action{Took: journal.Pick, Put: journal.Place}
)

// Fits tells whether a look is one that the words allow.
func (r Ref) Fits(look journal.Thing) bool {
	return look.Fits(journal.Thing{Category: r.Category, Colour: r.Colour, Pattern: r.Pattern})
}

// At tells whether a spot is the clue's piece, or in its room if it names no piece.
func (c *Clue) At(spot journal.Spot) bool {
	return spot.Room == c.Where.Room && (c.Where.Surface == "" || c.Where.Surface == spot.Surface)
}

// First is the clue that the others build on.
func (c *Clue) First() *Clue {
	if c != nil && c.Neighbour != nil && c.Neighbour.Clue != nil {
		return c.Neighbour.Clue.First()
	}
	return c
}

// NamesPiece tells whether the clue's words name this very piece.
func (c *Clue) NamesPiece(spot journal.Spot) bool {
	return c != nil && c.First().Where.Surface != "" && c.First().At(spot)
}
