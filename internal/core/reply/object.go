// Package reply finds the JSON in what models really write. It never completes a reply
// that was cut off.
package reply

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"rrbench/internal/sys/textfile"
)

// The limits are far above any model's output cap.
const (
	maxDepth = 32
	maxBytes = 2 << 20
)

// ErrNoObject means that a reply holds no complete JSON object outside its thinking.
var ErrNoObject = errors.New("the reply holds no complete JSON object")

// Object gives the last complete object of a reply, past any prose, code fences and <think>
// blocks. Given keys, it passes over objects that have none of them, if another has.
func Object(text string, keys ...string) (json.RawMessage, error) {
	if len(text) > maxBytes {
		return nil, fmt.Errorf("the reply is longer than the limit of %d MiB", maxBytes>>20)
	}
	objects := objects(strings.ReplaceAll(text, "\u00a0", " ")) // text copied from a page has no-break spaces
	if len(objects) == 0 {
		return nil, ErrNoObject
	}
	for _, object := range slices.Backward(objects) {
		if len(objects) == 1 || hasAny(object, keys) {
			return object, nil
		}
	}
	return objects[len(objects)-1], nil
}

// Decode reads the reply's object into the struct that v points to.
func Decode(text string, v any) error {
	var keys []string
	if t := reflect.TypeOf(v).Elem(); t.Kind() == reflect.Struct {
		for _, field := range reflect.VisibleFields(t) {
			key, _, _ := strings.Cut(field.Tag.Get("json"), ",")
			keys = append(keys, key)
		}
	}
	object, err := Object(text, keys...)
	if err != nil {
		return err
	}
	return textfile.Unmarshal(object, v)
}

func hasAny(object json.RawMessage, keys []string) bool {
	var fields map[string]json.RawMessage
	if json.Unmarshal(object, &fields) != nil {
		return false
	}
	for field := range fields {
		if slices.Contains(keys, strings.ToLower(field)) {
			return true
		}
	}
	return false
}

func objects(text string) []json.RawMessage {
	var found []json.RawMessage
	thinking := false
	brokenUntil := 0
	for at := 0; at < len(text); at++ {
		switch rest := text[at:]; {
		case hasTag(rest, "<"):
			thinking = true
		case hasTag(rest, "</"):
			// Some chat templates open the block themselves, so only its end shows.
			if !thinking {
				found = nil
			}
			thinking = false
		case thinking || rest[0] != '{':
		case at < brokenUntil && isNested(text[:at]):
			// Part of a broken object is not an answer.
		default:
			object, length := scan(rest)
			if object == nil {
				brokenUntil = max(brokenUntil, at+length)
				continue
			}
			found = append(found, object)
			at += length - 1
		}
	}
	return found
}

func hasTag(text, opening string) bool {
	rest, ok := strings.CutPrefix(text, opening)
	if !ok {
		return false
	}
	name, _, closed := strings.Cut(rest[:min(len(rest), len("thinking>"))], ">")
	return closed && (strings.EqualFold(name, "think") || strings.EqualFold(name, "thinking"))
}

func isNested(before string) bool {
	before = strings.TrimRight(before, " \t\r\n")
	return strings.ContainsAny(before[len(before)-1:], ":,[{")
}

// scan reads the object that text opens, without trailing commas and with raw line breaks
// in strings escaped. If there is none, length tells how far it looked like JSON.
func scan(text string) (object json.RawMessage, length int) {
	var out []byte
	depth, quoted := 0, false
	for at := 0; at < len(text); at++ {
		switch c := text[at]; {
		case quoted && c == '\\' && at+1 < len(text):
			at++
			out = append(out, c, text[at])
		case quoted && c < ' ':
			out = fmt.Appendf(out, `\u%04x`, c)
		case quoted || c == '"':
			quoted = quoted != (c == '"')
			out = append(out, c)
		case c == '{' || c == '[':
			if depth++; depth > maxDepth {
				return nil, len(text)
			}
			out = append(out, c)
		case c == '}' || c == ']':
			out = append(bytes.TrimSuffix(out, []byte(",")), c)
			if depth--; depth > 0 {
				continue
			}
			if !json.Valid(out) {
				return nil, at + 1
			}
			return bytes.ToValidUTF8(out, []byte("\ufffd")), at + 1
		case strings.IndexByte(" \t\r\n", c) >= 0:
			if last := out[len(out)-1]; last != ',' && last != ' ' {
				out = append(out, ' ')
			}
		case strings.IndexByte(":,0123456789+-.eEtruefalsn", c) >= 0:
			out = append(out, c)
		default:
			return nil, at
		}
	}
	return nil, len(text)
}
