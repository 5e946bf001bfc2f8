package task

import (
	"errors"
	"slices"

	"rrbench/internal/core/journal"
	"rrbench/internal/core/vocab"
)

// Place is a room and a surface. In a truth, an empty room is not graded, and
// aliases are other names for that piece which can mean no other.
type Place struct {
	Room    string   `json:"room"`
	Surface string   `json:"surface"`
	Aliases []string `json:"aliases,omitempty"`
}

// PlaceOf gives a spot's room and surface.
func PlaceOf(spot journal.Spot) Place { return Place{Room: spot.Room, Surface: spot.Surface} }

// Spot gives the room and surface, without aliases.
func (p Place) Spot() journal.Spot { return journal.Spot{Room: p.Room, Surface: p.Surface} }

// String gives "kitchen/table".
func (p Place) String() string { return p.Room + "/" + p.Surface }

// Standardise puts the words in standard form. It fails if no surface is named.
func (p *Place) Standardise(v *vocab.Vocabulary) error {
	p.Room, p.Surface = v.Name(vocab.Room, p.Room), v.Name(vocab.Surface, p.Surface)
	for i, alias := range p.Aliases {
		p.Aliases[i] = v.Name(vocab.Surface, alias)
	}
	if p.Surface == "" {
		return errors.New(`a place has no "surface"`)
	}
	return nil
}

// Accepts tells whether said names this true place.
func (p Place) Accepts(said Place, r Rules) bool {
	return p.AcceptsRoom(said, r) && p.AcceptsSurface(said, r)
}

// AcceptsRoom looks at the room alone. The only room of its type may be called by its colour too.
func (p Place) AcceptsRoom(said Place, r Rules) bool {
	return r.IgnoreRooms || p.Room == "" || p.Room == said.Room || p.Room == journal.ParseThing(said.Room).Category
}

// AcceptsSurface looks at the surface alone.
func (p Place) AcceptsSurface(said Place, r Rules) bool {
	return p.Surface == said.Surface || !r.StrictNames && slices.Contains(p.Aliases, said.Surface)
}

// Test is one of the ways in which a true place can accept another.
type Test func(truth, said Place, r Rules) bool
