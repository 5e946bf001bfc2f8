package vocab

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
)

// Fold reduces a name to what matching looks at: its letters and digits in lower case,
// without a leading article.
func Fold(name string) string {
	words := split(name)
	if len(words) > 1 && (words[0] == "the" || words[0] == "a" || words[0] == "an") {
		words = words[1:]
	}
	return strings.Join(words, "")
}

func split(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

func regularPlural(name string) string {
	for _, ending := range []string{"s", "x", "ch", "sh"} {
		if strings.HasSuffix(name, ending) {
			return name + "es"
		}
	}
	if stem, ok := strings.CutSuffix(name, "y"); ok && strings.TrimRight(stem, "aeiou") == stem {
		return stem + "ies"
	}
	return name + "s"
}

// indexSpellings lets names win over synonyms, so that a dataset can make a term of its
// own out of a standard synonym.
func (v *Vocabulary) indexSpellings() error {
	for i, t := range v.terms {
		v.index[spelling{t.Kind, Fold(t.Name)}] = i
	}
	for i, t := range v.terms {
		for _, word := range slices.Concat([]string{t.Plural}, t.Synonyms, t.Categories) {
			key := spelling{t.Kind, Fold(word)}
			other, taken := v.index[key]
			switch {
			case !taken:
				v.index[key] = i
			case other != i && Fold(v.terms[other].Name) != key.folded:
				return fmt.Errorf("vocabulary: %q cannot mean both %q and %q", word, v.terms[other].Name, t.Name)
			}
		}
	}
	for i, t := range v.terms {
		for _, word := range slices.Concat([]string{t.Name}, t.Synonyms, t.Categories) {
			for _, plural := range t.plurals(word) {
				key := spelling{t.Kind, Fold(plural)}
				if _, taken := v.index[key]; !taken {
					v.index[key] = i
				}
			}
		}
	}
	return nil
}

// plurals lists the ways to make one of a term's words plural, as in "irish potatoes" and
// "chests of drawers".
func (t Term) plurals(word string) []string {
	plurals := []string{regularPlural(word)}
	if stem, ok := strings.CutSuffix(word, t.Name); ok {
		plurals = append(plurals, stem+t.Plural)
	}
	if head, rest, ok := strings.Cut(word, " of "); ok {
		plurals = append(plurals, regularPlural(head)+" of "+rest)
	}
	return plurals
}

// Lookup finds the term that a word means, whatever its case, spacing, article or number.
func (v *Vocabulary) Lookup(kind Kind, word string) (Term, bool) {
	i, ok := v.index[spelling{kind, Fold(word)}]
	if !ok {
		return Term{}, false
	}
	return v.terms[i], true
}

// Name is the standard name of what is Meant. An unknown word comes back trimmed and in lower case.
func (v *Vocabulary) Name(kind Kind, word string) string {
	if t, ok := v.Meant(kind, word); ok {
		return t.Name
	}
	return strings.ToLower(strings.TrimSpace(word))
}

// Mention is a term found in a text.
type Mention struct {
	Term
	// Words are the words that named it, in lower case, and At is the position of the first.
	Words string
	At    int
}

const longestName = 4 // words

// Mentions finds the terms that a text names, in order. The longest name wins, so
// "toilet paper" mentions no toilet and "coffee table" no table.
func (v *Vocabulary) Mentions(text string) []Mention {
	var mentions []Mention
	words := split(text)
	for at := 0; at < len(words); {
		mention, length := v.longestAt(words[at:])
		if length > 0 {
			mention.At = at
			mentions = append(mentions, mention)
		}
		at += max(length, 1)
	}
	return mentions
}

func (v *Vocabulary) longestAt(words []string) (Mention, int) {
	for n := min(longestName, len(words)); n > 0; n-- {
		folded := strings.Join(words[:n], "")
		for _, kind := range []Kind{Object, Surface, Room} {
			if i, ok := v.index[spelling{kind, folded}]; ok {
				return Mention{Term: v.terms[i], Words: strings.Join(words[:n], " ")}, n
			}
		}
	}
	return Mention{}, 0
}

// Mentioned lists the standard names of one kind that a text names, in order.
func (v *Vocabulary) Mentioned(kind Kind, text string) []string {
	var names []string
	for _, m := range v.Mentions(text) {
		if m.Kind == kind {
			names = append(names, m.Name)
		}
	}
	return names
}

// Lists groups the objects that a text names side by side, as in "the mug, a pen and the vase".
func (v *Vocabulary) Lists(text string) [][]string {
	var lists [][]string
	words, end := split(text), 0
	parts := func(word string) bool { return !slices.Contains([]string{"and", "the", "a", "an", "all"}, word) }
	for _, m := range v.Mentions(text) {
		if m.Kind != Object {
			continue
		}
		// With no word between them, the first name may describe the second, as in "egg cup".
		if between := words[end:m.At]; lists == nil || len(between) == 0 || slices.ContainsFunc(between, parts) {
			lists = append(lists, nil)
		}
		lists[len(lists)-1] = append(lists[len(lists)-1], m.Name)
		end = m.At + len(strings.Fields(m.Words))
	}
	return lists
}
