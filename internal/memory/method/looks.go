package method

import (
	"slices"

	"rrbench/internal/core/journal"
	"rrbench/internal/core/vocab"
)

var shades = map[string]string{
	"gray": "grey", "silver": "grey", "beige": "brown", "tan": "brown", "gold": "yellow", "cream": "white",
	"violet": "purple", "teal": "blue", "cyan": "blue", "navy": "blue", "maroon": "red",
	"stripy": "striped", "spotted": "dotted", "dot": "dotted", "checkered": "checked", "chequered": "checked", "plaid": "checked",
}

// Plain gives the usual word for a shade or a pattern, and any other word as it is.
func Plain(word string) string {
	if plain, ok := shades[word]; ok {
		return plain
	}
	return word
}

// Looks lists the objects that a text names, each with the colour and pattern that come just before its name.
func Looks(v *vocab.Vocabulary, text string) []journal.Thing {
	var things []journal.Thing
	words := Split(text)
	for _, m := range v.Mentions(text) {
		if m.Kind == vocab.Object {
			things = append(things, described(m.Name, words[:m.At]))
		}
	}
	return things
}

func described(category string, before []string) journal.Thing {
	t := journal.Thing{Category: category}
	for _, word := range slices.Backward(before) {
		switch plain := Plain(word); {
		case slices.Contains(journal.Colours, plain):
			t.Colour = plain
		case slices.Contains(journal.Patterns, plain):
			t.Pattern = plain
		case !slices.Contains([]string{"plain", "dark", "light", "pale"}, word):
			return t
		}
	}
	return t
}
