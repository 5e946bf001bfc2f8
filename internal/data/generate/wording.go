package generate

import (
	"cmp"
	"fmt"
	"strings"

	"rrbench/internal/data/reference"
)

// Words say the reference, as "the striped mug" or "the thing that lay right next to the kettle on Monday".
func (m *Moment) Words(r reference.Ref) string {
	look := func(noun string) string { return strings.Join(strings.Fields(r.Pattern+" "+r.Colour+" "+noun), " ") }
	thing, c := "the "+look(cmp.Or(r.Category, "thing")), r.Clue
	if c == nil {
		return thing
	}
	if c.Several {
		return fmt.Sprintf("whichever of the identical %s %s %s", look(m.Vocab.Plural(r.Category)), m.clueWords(c), m.Period(c.When).Words)
	}
	if c.First() != c {
		// Said last, the period would seem to be the neighbour's.
		return fmt.Sprintf("%s that, %s, %s", thing, m.Period(c.When).Words, m.clueWords(c))
	}
	return fmt.Sprintf("%s that %s %s", thing, m.clueWords(c), m.Period(c.When).Words)
}

func (m *Moment) clueWords(c *reference.Clue) string {
	person, on := "you saw the person in "+c.Who, Preposition(c.Where.Surface, false)
	switch {
	case c.How == reference.Lay:
		return "was " + on + " " + c.Where.Name()
	case c.How == reference.Beside:
		return "lay right next to " + m.Words(*c.Neighbour)
	case c.Neighbour != nil:
		return "lay just to the " + string(c.How) + " of " + m.Words(*c.Neighbour)
	case c.How == reference.Took && c.Where.Surface == "":
		return person + " pick up in the " + c.Where.Room
	case c.How == reference.Took:
		return person + " take from " + c.Where.Name()
	case c.Where.Surface == "":
		return person + " put down in the " + c.Where.Room
	}
	return person + " put " + on + " " + c.Where.Name()
}
