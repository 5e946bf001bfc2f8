package journal

import (
	"slices"
	"strings"
)

// Colours are the words by which two things of a kind are told apart.
var Colours = []string{"black", "blue", "brown", "green", "grey", "orange", "pink", "purple", "red", "white", "yellow"}

// ParseThing reads "red mug" or "mug".
func ParseThing(words string) Thing {
	if colour, category, ok := strings.Cut(words, " "); ok && slices.Contains(Colours, colour) {
		return Thing{Category: category, Colour: colour}
	}
	return Thing{Category: words}
}
