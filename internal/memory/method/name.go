package method

import (
	"slices"
	"strings"

	"rrbench/internal/core/vocab"
)

const maxName = 40 // bytes

var nothing = []string{"", "none", "nothing", "empty", "null", "no", "false", "na", "unknown", "unclear", "unsure"}

// Name gives the vocabulary's word for a text if it has one, and otherwise the model's own.
func Name(v *vocab.Vocabulary, kind vocab.Kind, text string) string {
	if term, ok := v.Lookup(kind, text); ok {
		return term.Name
	}
	head, _, _ := strings.Cut(text, "(")
	if names := v.Mentioned(kind, head); len(names) > 0 {
		return names[len(names)-1] // an English noun comes after what describes it
	}
	if slices.Contains(nothing, vocab.Fold(text)) {
		return ""
	}
	return OneLine(strings.Join(Split(text), " "), maxName)
}
