package vocab

import (
	"slices"
	"strings"

	"rrbench/internal/core/journal"
)

var (
	// asides open what is said of a thing after its name, as in "the mug with stripes".
	asides = strings.Fields("with from on in inside at near that which")
	// trimmings are the words round a place's name that name no other place. "Under" and "beside" would.
	trimmings = strings.Fields(`the a an on onto in into inside within at of s top upper lower middle bottom
		drawer drawers surface area open closed wooden`)
)

// Meant finds the term that a phrase names in more words than its name: "small gray pen",
// "inside the fridge" or "kitchen countertop". A phrase with two things or places names neither.
func (v *Vocabulary) Meant(kind Kind, phrase string) (Term, bool) {
	if t, ok := v.Lookup(kind, phrase); ok {
		return t, true
	}
	if kind == Object {
		return v.headNoun(phrase)
	}
	return v.onlyPlace(kind, phrase)
}

// headNoun goes by the last words of the name itself, so a pen holder is no pen.
func (v *Vocabulary) headNoun(phrase string) (Term, bool) {
	if aside := strings.IndexAny(phrase, "(["); aside > 0 {
		phrase = phrase[:aside]
	}
	words := split(strings.TrimRight(phrase, " _#0123456789"))
	if aside := slices.IndexFunc(words, func(word string) bool { return slices.Contains(asides, word) }); aside > 0 {
		words = words[:aside]
	}
	for n := min(longestName, len(words)); n > 0; n-- {
		before, name := strings.Join(words[:len(words)-n], " "), strings.Join(words[len(words)-n:], " ")
		if t, ok := v.Lookup(Object, name); ok {
			return t, v.Mentioned(Object, before) == nil
		}
	}
	return Term{}, false
}

func (v *Vocabulary) onlyPlace(kind Kind, phrase string) (Term, bool) {
	var found Term
	words := split(phrase)
	for len(words) > 0 {
		m, length := v.longestAt(words)
		switch {
		case length == 0 && (slices.Contains(trimmings, words[0]) || journal.Colour(words[0]) != ""):
		case m.Kind == kind && (found.Name == "" || found.Name == m.Name):
			found = m.Term
		case m.Kind == Room && kind == Surface:
		default:
			return Term{}, false
		}
		words = words[max(length, 1):]
	}
	return found, found.Name != ""
}
