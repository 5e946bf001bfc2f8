package textfile

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"regexp"
	"strings"
	"unicode/utf8"
)

// Rules say what JSON is accepted.
type Rules struct {
	// Values bounds those in one text, since each "{}," can grow to hundreds of bytes.
	Values int
	// KnownFields refuses any other field, which may be a misspelt one.
	KnownFields bool
}

// MaxValues is the usual bound.
const MaxValues = 500_000

var usual = Rules{Values: MaxValues}

// JSON decodes a whole file into v by the usual rules.
func JSON(path string, v any) error { return usual.JSON(path, v) }

// JSON decodes a whole file into v. An error names the line.
func (r Rules) JSON(path string, v any) error {
	text, err := Read(path, MaxJSON)
	if err != nil {
		return err
	}
	if offset, err := r.decode(text, v); err != nil {
		return fmt.Errorf("%s:%d: %w", path, 1+bytes.Count(text[:min(offset, int64(len(text)))], []byte("\n")), err)
	}
	return nil
}

// Unmarshal is json.Unmarshal with errors in a user's terms rather than Go's.
func Unmarshal(text []byte, v any) error {
	_, err := usual.decode(text, v)
	return err
}

func (r Rules) decode(text []byte, v any) (offset int64, err error) {
	if bytes.Count(text, []byte(",")) > r.Values {
		return 0, fmt.Errorf("past the limit of %d values", r.Values)
	}
	if !utf8.Valid(text) {
		return int64(bytes.IndexRune(text, utf8.RuneError)), errors.New("not UTF-8 text: save the file as UTF-8")
	}
	err = json.Unmarshal(text, v)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return syntax.Offset, fmt.Errorf("not valid JSON: %w", err)
	}
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		err = fmt.Errorf("expected %s, found %s", describe(wrong.Type), wrong.Value)
		if wrong.Field != "" {
			err = fmt.Errorf("%q: %w", embedded.ReplaceAllString(wrong.Field, ""), err)
		}
		return wrong.Offset, err
	}
	if err == nil && r.KnownFields {
		return unknownField(text, reflect.TypeOf(v).Elem())
	}
	return 0, err
}

// unknownField reads the text again, since only a Decoder can be strict, and it lets trailing text pass.
func unknownField(text []byte, t reflect.Type) (offset int64, err error) {
	strict := json.NewDecoder(bytes.NewReader(text))
	strict.DisallowUnknownFields()
	err = strict.Decode(reflect.New(t).Interface())
	if err == nil {
		return 0, nil
	}
	name := strings.TrimPrefix(err.Error(), "json: unknown field ")
	return int64(max(0, bytes.Index(text, []byte(name)))), fmt.Errorf("unknown field %s", name)
}

// embedded matches the names of embedded structs, which no file spells.
var embedded = regexp.MustCompile(`\b[A-Z]\w*\.`)

func describe(t reflect.Type) string {
	switch t.Kind() {
	case reflect.Struct, reflect.Map:
		return "an object"
	case reflect.Slice, reflect.Array:
		return "a list"
	case reflect.String:
		return "a string"
	case reflect.Bool:
		return "true or false"
	case reflect.Float32, reflect.Float64:
		return "a number"
	default:
		return "a whole number"
	}
}
