package mesh

import (
	"fmt"
	"regexp"
	"strconv"
)

// Finish says how a surface takes the light.
type Finish string

// The finishes, as they are written after a paint.
const (
	Matt  Finish = ""
	Gloss Finish = "!"
	Metal Finish = "*"
	Glow  Finish = "^"
)

// Paint is a colour, perhaps printed with a pattern in a second colour. Whoever draws a mesh
// gives the names their meaning.
type Paint struct {
	Colour       string
	Ink, Pattern string
	// Repeat is the side of the pattern's square, in metres.
	Repeat float64
	Finish Finish
	// Texture, if any, is tinted by the colour.
	Texture *Texture
}

// OwnColour stands for the colour of whatever is being drawn.
const OwnColour = "main"

var paintSyntax = regexp.MustCompile(`^(\w+[+-]*)(?:/(\w+[+-]*):(\w+):([1-9]\d{0,2}))?([!*^]?)$`)

func parsePaint(word string) (Paint, error) {
	m := paintSyntax.FindStringSubmatch(word)
	if m == nil {
		return Paint{}, fmt.Errorf("%q is not a paint: write COLOUR or COLOUR/INK:PATTERN:SIZE", word)
	}
	repeat, _ := strconv.Atoi(m[4]) // 0 without a pattern
	return Paint{m[1], m[2], m[3], float64(repeat) * centimetre, Finish(m[5]), nil}, nil
}
