package reply

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"rrbench/internal/sys/lists"
)

// Int is a whole number that may come as 2, 2.0, "2", "two" or "2 presses".
type Int int

var numberWords = strings.Fields(`zero one two three four five six seven eight nine ten
	eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen twenty`)

// Digits gives "3" for "three", and any other word as it is.
func Digits(word string) string {
	if n := slices.Index(numberWords, word); n >= 0 {
		return strconv.Itoa(n)
	}
	return word
}

// UnmarshalJSON reads any of those forms. Null leaves the value alone.
func (n *Int) UnmarshalJSON(raw []byte) error {
	word := bare(raw)
	if word == "null" {
		return nil
	}
	words := lists.Map(strings.Split(word, " "), Digits)
	f, err := strconv.ParseFloat(words[0], 64)
	hedged := strings.ContainsAny(strings.Join(words[1:], ""), "0123456789")
	if err != nil || hedged || f != math.Trunc(f) || math.Abs(f) > math.MaxInt32 {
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
