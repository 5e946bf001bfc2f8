package skill

import (
	"slices"
	"strings"

	"rrbench/internal/core/journal"
	"rrbench/internal/core/vocab"
)

// ReadObject reads "mug", "red mug", "striped red mug" or "plain red mug".
func ReadObject(words string) journal.Thing {
	before, after, plain := strings.Cut(words, journal.Plain+" ")
	thing := journal.ParseThing(before + after)
	if plain {
		thing.Pattern = journal.Plain
	}
	return thing
}

// Means tells whether the words for an object fit a thing.
func Means(words string, thing journal.Thing) bool {
	said := ReadObject(words)
	return said.Category != "" && thing.Fits(said)
}

// standardObject gives an object its standard name, and keeps the look said before it.
func standardObject(v *vocab.Vocabulary, words string) (string, bool) {
	thing := ReadObject(strings.TrimPrefix(oneLine(strings.ToLower(strings.ReplaceAll(words, ",", " "))), "the "))
	term, ok := v.Lookup(vocab.Object, thing.Category)
	thing.Category = term.Name
	return thing.String(), ok
}

// container is empty unless the words name one. Other words, such as for what is sought inside, mean nothing to a lid.
func container(v *vocab.Vocabulary, words string) string {
	words, _ = standard(v, vocab.Object, words)
	if !slices.Contains(vocab.Containers, ReadObject(words).Category) {
		return ""
	}
	return words
}
