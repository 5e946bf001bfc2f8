package task

import (
	"encoding/json"
	"slices"
	"strings"

	"rrbench/internal/core/vocab"
)

// Selection names one thing and one place.
type Selection struct {
	Category string `json:"category"`
	Room     string `json:"room"`
	Surface  string `json:"surface"`
}

// Place is the place that it names.
func (s Selection) Place() Place { return Place{Room: s.Room, Surface: s.Surface} }

// Selections is the answer of a family that asks for one place a thing.
type Selections struct {
	Explanation string      `json:"explanation"`
	Selections  []Selection `json:"selections"`
	Abstain     bool        `json:"abstain"`
	// Role is what the places are to their things.
	Role Role `json:"-"`
}

// ReadSelections reads such an answer.
func ReadSelections(v *vocab.Vocabulary, role Role, object json.RawMessage) (Answer, error) {
	list, err := ReadList[Selection](object, "selections")
	if err != nil {
		return nil, err
	}
	for i, s := range list.Items {
		list.Items[i] = Selection{Category(v, s.Category), v.Name(vocab.Room, s.Room), v.Name(vocab.Surface, s.Surface)}
	}
	return Selections{Explanation: list.Explanation, Selections: list.Items, Abstain: list.Abstain, Role: role}, nil
}

// Abstained implements Answer.
func (a Selections) Abstained() bool { return a.Abstain }

// Claims implements Answer.
func (a Selections) Claims() []Claim {
	claims := make([]Claim, len(a.Selections))
	for i, s := range a.Selections {
		claims[i] = Claim{Category: s.Category, Role: a.Role, Place: s.Place()}
	}
	return claims
}

func (a Selections) String() string {
	return Describe(a.Selections, func(s Selection) string { return s.Category + ": " + s.Place().String() })
}

// Describe lists an answer's items in an order that does not depend on the reply's.
func Describe[T any](items []T, text func(T) string) string {
	if len(items) == 0 {
		return "nothing"
	}
	texts := make([]string, len(items))
	for i, item := range items {
		texts[i] = text(item)
	}
	slices.Sort(texts)
	return strings.Join(texts, "; ")
}

// Category is the standard name of an object. Memories tell things apart by their looks,
// so a reader's "red mug" is a mug.
func Category(v *vocab.Vocabulary, words string) string { return v.Name(vocab.Object, words) }

// SameCategory compares two standard names, or two words outside the vocabulary.
func SameCategory(a, b string) bool { return a == b || vocab.Fold(a) == vocab.Fold(b) }
