package reference

import (
	"cmp"
	"fmt"
	"strings"

	"rrbench/internal/data/generate"
)

// Words say the reference, as "the striped mug" or "the thing that lay right next to the kettle on Monday".
func (r Ref) Words(at *generate.Moment) string {
	look := func(noun string) string { return strings.Join(strings.Fields(r.Pattern+" "+r.Colour+" "+noun), " ") }
	thing, c := "the "+look(cmp.Or(r.Category, "thing")), r.Clue
	if c == nil {
		return thing
	}
	if c.Several {
		return fmt.Sprintf("whichever of the identical %s %s %s", look(at.Vocab.Plural(r.Category)), c.words(at), at.Period(c.When).Words)
	}
	return fmt.Sprintf("%s that %s %s", thing, c.words(at), at.Period(c.When).Words)
}

func (c *Clue) words(at *generate.Moment) string {
	person, on := "you saw the person in "+c.Who, generate.Preposition(c.Where.Surface, false)
	switch {
	case c.How == Lay:
		return "was " + on + " " + c.Piece()
	case c.How == Beside:
		return "lay right next to " + c.Neighbour.Words(at)
	case c.How == Took && c.Where.Surface == "":
		return person + " pick up in the " + c.Where.Room
	case c.How == Took:
		return person + " take from " + c.Piece()
	case c.Where.Surface == "":
		return person + " put down in the " + c.Where.Room
	}
	return person + " put " + on + " " + c.Piece()
}

// Piece names the furniture of the clue.
func (c *Clue) Piece() string { return "the " + c.Where.Surface + " in the " + c.Where.Room }
