package textfile

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"regexp"
	"unicode/utf8"
)

// JSON decodes a whole file into v. An error names the line.
func JSON(path string, v any) error {
	text, err := Read(path, MaxJSON)
	if err != nil {
		return err
	}
	if offset, err := decode(text, v); err != nil {
		return fmt.Errorf("%s:%d: %w", path, 1+bytes.Count(text[:min(offset, int64(len(text)))], []byte("\n")), err)
	}
	return nil
}

// Unmarshal is json.Unmarshal with errors in a user's terms rather than Go's.
func Unmarshal(text []byte, v any) error {
	_, err := decode(text, v)
	return err
}

// maxCommas bounds the values in one text, since each "{}," can grow to hundreds of bytes.
const maxCommas = 500_000

func decode(text []byte, v any) (offset int64, err error) {
	if bytes.Count(text, []byte(",")) > maxCommas {
		return 0, fmt.Errorf("past the limit of %d values", maxCommas)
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
	return 0, err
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
