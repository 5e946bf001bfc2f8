package journal

import (
	"cmp"
	"slices"
	"strings"
)

// Colours are the words by which two things of a kind are told apart.
var Colours = []string{"black", "blue", "brown", "green", "grey", "orange", "pink", "purple", "red", "white", "yellow"}

// Patterns are white or black marks on a thing's own colour.
var Patterns = []string{"checked", "dotted", "striped"}

// Plain is the pattern of a thing that has none, where a description says so.
const Plain = "plain"

// Fits tells whether a thing has all that a description gives.
func (t Thing) Fits(description Thing) bool {
	fits := func(said, is string) bool { return said == "" || said == is }
	return fits(description.Category, t.Category) && fits(description.Colour, t.Colour) && fits(description.Pattern, cmp.Or(t.Pattern, Plain))
}

// Colour gives the colour that a word names in either spelling, or "".
func Colour(word string) string {
	switch {
	case word == "gray":
		return "grey"
	case slices.Contains(Colours, word):
		return word
	}
	return ""
}

// ParseThing reads "striped red mug", "red striped mug", "red mug" or "mug".
func ParseThing(words string) Thing {
	t := Thing{Category: words}
	for {
		switch first, rest, ok := strings.Cut(t.Category, " "); {
		case ok && t.Colour == "" && Colour(first) != "":
			t.Colour, t.Category = Colour(first), rest
		case ok && t.Pattern == "" && slices.Contains(Patterns, first):
			t.Pattern, t.Category = first, rest
		default:
			return t
		}
	}
}
