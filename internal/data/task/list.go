package task

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"rrbench/internal/core/reply"
	"rrbench/internal/sys/textfile"
)

// maxItems bounds the lists of answers and truths; matching them is cubic.
const maxItems = 1000

// List is the frame that answers share: an explanation, one list, and abstention, which empties it.
type List[T any] struct {
	Explanation string
	Items       []T
	Abstain     bool
}

// ReadList reads an answer whose list is under the given key.
func ReadList[T any](object json.RawMessage, key string) (List[T], error) {
	var head struct {
		Abstain reply.Bool `json:"abstain"`
	}
	if err := textfile.Unmarshal(object, &head); err != nil {
		return List[T]{}, fmt.Errorf(`"abstain": %w`, err)
	}
	list := List[T]{Explanation: reply.Explanation(string(object)), Items: []T{}, Abstain: bool(head.Abstain)}
	if list.Abstain {
		return list, nil
	}
	raw := field(object, key)
	if raw == nil {
		return list, fmt.Errorf("the object has no %q", key)
	}
	var items reply.List[T]
	if err := textfile.Unmarshal(raw, &items); err != nil {
		return list, fmt.Errorf("%q: %w", key, err)
	}
	list.Items = append(list.Items, items...)
	return list, CheckLength(len(items))
}

// field finds a key in any letter case, preferring the exact one.
func field(object json.RawMessage, key string) json.RawMessage {
	var fields map[string]json.RawMessage
	if json.Unmarshal(object, &fields) != nil || fields[key] != nil {
		return fields[key]
	}
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		if strings.EqualFold(name, key) {
			return fields[name]
		}
	}
	return nil
}

// CheckLength refuses a list that is too long to be an honest answer or truth.
func CheckLength(items int) error {
	if items > maxItems {
		return fmt.Errorf("%d items, past the limit of %d", items, maxItems)
	}
	return nil
}
