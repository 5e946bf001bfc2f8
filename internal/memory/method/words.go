package method

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"
)

// Words is a list of names in a writer's reply. It may come as one text with commas, and a
// name may come as an object, such as {"colour": "red", "name": "mug"}.
type Words []string

// UnmarshalJSON reads any of those forms, and skips what holds no text.
func (w *Words) UnmarshalJSON(raw []byte) error {
	var value any
	err := json.Unmarshal(raw, &value)
	*w = wordsOf(value)
	return err
}

func wordsOf(value any) (words []string) {
	switch v := value.(type) {
	case string:
		return strings.FieldsFunc(v, func(r rune) bool { return r == ',' || r == ';' })
	case []any:
		for _, item := range v {
			words = append(words, wordsOf(item)...)
		}
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(v)) {
			words = append(words, wordsOf(v[key])...)
		}
		return []string{strings.Join(words, " ")}
	}
	return words
}
