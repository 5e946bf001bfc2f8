// Package shape tells how big every object and piece of furniture is, and what it looks like.
//
// Lengths are metres here and centimetres in the data files. Each shape has its origin in the
// middle of its underside: +x is its front, y runs along its width and z is up.
package shape

import (
	"slices"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/paulmach/orb"
)

// Item is the shape of one category of object. It reads best with its front towards the viewer,
// and long things lie along y.
type Item struct {
	Size mgl64.Vec3 `json:"size"`
	// Colours are the words of journal.Colours in which it comes. Callers must not change them.
	Colours []string `json:"colours"`
	// Button is where a fingertip presses it, and nil unless it is an appliance.
	Button *mgl64.Vec3 `json:"-"`
	// Patterned things also come in each of journal.Patterns.
	Patterned bool `json:"-"`
	// Floor is the height at which things lie in it, and 0 unless it is a container. Lidded ones hide them.
	Floor  float64 `json:"-"`
	Lidded bool    `json:"-"`
}

// Object gives a category's shape. One outside the standard vocabulary is a small box.
func Object(category string) Item {
	if item, ok := items()[category]; ok {
		return item
	}
	return items()[fallbackObject]
}

const fallbackObject = "box"

// BuiltIn tells whether a category of object has a shape of its own here.
func BuiltIn(category string) bool {
	_, ok := items()[category]
	return ok
}

// LongestThing is the greatest side that an object may have.
const LongestThing = 0.62

// Kind is the shape of one kind of furniture or fixture. Sizes are depth, width and height,
// and a kind stretches to the size of its block.
type Kind struct {
	Name           string
	Size, Min, Max mgl64.Vec3

	fixtureOf string
	deck      *Deck
	cavity    *Cavity
}

// Deck is a free level rectangle on which things rest.
type Deck struct {
	Area   orb.Bound
	Height float64
}

// Cavity is the floor of a shut drawer, or of the fridge's tray.
type Cavity struct {
	Deck
	// Headroom is the height of the tallest thing that fits.
	Headroom float64
	// Slide is how far the floor, its things and the handle move along +x when fully open.
	Slide  float64
	Handle mgl64.Vec3
}

// Furniture gives the shape of a surface of the standard vocabulary, or of a fixture.
func Furniture(name string) (Kind, bool) {
	i := slices.IndexFunc(kinds(), func(k Kind) bool { return k.Name == name })
	if i < 0 {
		return Kind{}, false
	}
	return kinds()[i], true
}

// Fixtures lists what shows a room's type without being in the vocabulary, the most telling first.
// Each stands with its back to a wall.
func Fixtures(roomType string) []Kind {
	return slices.DeleteFunc(slices.Clone(kinds()), func(k Kind) bool { return k.fixtureOf == "" || k.fixtureOf != roomType })
}

// WithDeck is the kind as an imported model has it. The deck is measured at the kind's own size.
func (k Kind) WithDeck(deck Deck) Kind {
	k.deck = &deck
	return k
}

// Deck tells where things rest on a block of this size. Fixtures and the fridge have no deck.
func (k Kind) Deck(size mgl64.Vec3) (Deck, bool) {
	if k.deck == nil {
		return Deck{}, false
	}
	return k.deck.Stretched(k.Stretch(size)), true
}

// Cavity tells where things lie inside a block of this size, if it opens.
func (k Kind) Cavity(size mgl64.Vec3) (Cavity, bool) {
	if k.cavity == nil {
		return Cavity{}, false
	}
	by, c := k.Stretch(size), k.cavity
	return Cavity{
		Deck:     c.Stretched(by),
		Headroom: c.Headroom * by[2],
		Slide:    c.Slide * by[0],
		Handle:   mgl64.Vec3{c.Handle[0] * by[0], c.Handle[1] * by[1], c.Handle[2] * by[2]},
	}, true
}

// Stretch is the factor along each axis that takes the kind to a block of this size.
func (k Kind) Stretch(size mgl64.Vec3) mgl64.Vec3 {
	return mgl64.Vec3{size[0] / k.Size[0], size[1] / k.Size[1], size[2] / k.Size[2]}
}

// Stretched scales the deck along each axis.
func (d Deck) Stretched(by mgl64.Vec3) Deck {
	corner := func(p orb.Point) orb.Point { return orb.Point{p[0] * by[0], p[1] * by[1]} }
	return Deck{orb.Bound{Min: corner(d.Area.Min), Max: corner(d.Area.Max)}, d.Height * by[2]}
}
