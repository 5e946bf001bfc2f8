package journal

import (
	"slices"
	"strings"
)

// Colours are the words by which two things of a kind are told apart.
var Colours = []string{"black", "blue", "brown", "green", "grey", "orange", "pink", "purple", "red", "white", "yellow"}

// Patterns are white or black marks on a thing's own colour.
var Patterns = []string{"checked", "dotted", "striped"}

// ParseThing reads "striped red mug", "red striped mug", "red mug" or "mug".
func ParseThing(words string) Thing {
	t := Thing{Category: words}
	for {
		switch first, rest, ok := strings.Cut(t.Category, " "); {
		case ok && t.Colour == "" && slices.Contains(Colours, first):
			t.Colour, t.Category = first, rest
		case ok && t.Pattern == "" && slices.Contains(Patterns, first):
			t.Pattern, t.Category = first, rest
		default:
			return t
		}
	}
}
