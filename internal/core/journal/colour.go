package journal

import (
	"slices"
	"strings"
)

// Colours are the words by which two things of a kind are told apart.
var Colours = []string{"black", "blue", "brown", "green", "grey", "orange", "pink", "purple", "red", "white", "yellow"}

// Patterns are white or black marks on a thing's own colour.
var Patterns = []string{"checked", "dotted", "striped"}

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
