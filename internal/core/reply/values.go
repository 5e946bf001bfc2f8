package reply

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// Int is a whole number that may come as 2, 2.0, "2" or "two".
type Int int

var numberWords = strings.Fields("zero one two three four five six seven eight nine ten")

// UnmarshalJSON reads any of those forms. Null leaves the value alone.
func (n *Int) UnmarshalJSON(raw []byte) error {
	word := bare(raw)
	if word == "null" {
		return nil
	}
	if i := slices.Index(numberWords, word); i >= 0 {
		*n = Int(i)
		return nil
	}
	f, err := strconv.ParseFloat(word, 64)
	if err != nil || f != math.Trunc(f) || math.Abs(f) > math.MaxInt32 {
		return fmt.Errorf("expected a whole number, found %.40s", raw)
	}
	*n = Int(f)
	return nil
}

// Bool is a truth value that may come as true or "true".
type Bool bool

// UnmarshalJSON reads either form. Null is false.
func (b *Bool) UnmarshalJSON(raw []byte) error {
	switch bare(raw) {
	case "true", "yes", "1":
		*b = true
	case "false", "no", "0", "null", "":
		*b = false
	default:
		return fmt.Errorf("expected true or false, found %.40s", raw)
	}
	return nil
}

// Text is a string that may come as any other value, which then stands as its JSON.
type Text string

// UnmarshalJSON never fails on valid JSON.
func (t *Text) UnmarshalJSON(raw []byte) error {
	if json.Unmarshal(raw, (*string)(t)) != nil {
		*t = Text(raw)
	}
	return nil
}

// List is a list whose only object may come without the brackets.
type List[T any] []T

// UnmarshalJSON reads either form.
func (l *List[T]) UnmarshalJSON(raw []byte) error {
	if bytes.HasPrefix(raw, []byte("{")) {
		raw = slices.Concat([]byte("["), raw, []byte("]"))
	}
	return json.Unmarshal(raw, (*[]T)(l))
}

func bare(raw []byte) string { return strings.ToLower(strings.Trim(string(raw), `" `)) }
