package task

import (
	"encoding/json"
	"slices"
	"strings"

	"rrbench/internal/core/reply"
	"rrbench/internal/core/vocab"
	"rrbench/internal/model"
)

// Selection names one thing and one place.
type Selection struct {
	Category string `json:"category"`
	Room     string `json:"room"`
	Surface  string `json:"surface"`
	// Gone says that the thing has left that place, for one that is unknown.
	Gone Flag `json:"gone,omitempty"`
}

// Flag is true or false, as a model may write it.
type Flag = reply.Bool

// SelectionsSchema is the shape of Selections in which nothing can be gone.
func SelectionsSchema(name string) *model.Schema {
	type selection struct {
		Category string `json:"category"`
		Room     string `json:"room"`
		Surface  string `json:"surface"`
	}
	return SelectionsSchemaOf[selection](name)
}

// SelectionsSchemaOf is the shape of an answer that lists some type of selection.
func SelectionsSchemaOf[S any](name string) *model.Schema {
	return model.SchemaFor[struct {
		Explanation string `json:"explanation"`
		Selections  []S    `json:"selections"`
		Abstain     bool   `json:"abstain"`
	}](name)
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
		list.Items[i] = Selection{Category(v, s.Category), v.Name(vocab.Room, s.Room), v.Name(vocab.Surface, s.Surface), s.Gone}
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
	return Describe(a.Selections, func(s Selection) string {
		if s.Gone {
			return s.Category + ": gone from " + s.Place().String()
		}
		return s.Category + ": " + s.Place().String()
	})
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
