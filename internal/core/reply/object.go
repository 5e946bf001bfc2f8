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

	"github.com/tidwall/gjson"

	"rrbench/internal/sys/textfile"
)

// The limits are far above any model's output cap.
const (
	maxDepth = 32
	maxBytes = 2 << 20
	// maxRescans is how many times its own length may be spent on a reply's broken objects.
	maxRescans = 16
)

// ErrNoObject means that a reply holds no complete JSON object outside its thinking.
var ErrNoObject = errors.New("the reply holds no complete JSON object")

// Object gives the last complete object of a reply, past any prose, code fences, thinking and special
// tokens. Given keys, it passes over objects that answer under none of them, if another does.
func Object(text string, keys ...string) (json.RawMessage, error) {
	s, err := read(text)
	if err != nil {
		return nil, err
	}
	if len(s.objects) == 0 {
		return nil, ErrNoObject
	}
	var best json.RawMessage
	most := unrelated
	for _, o := range s.objects {
		if candidate, fit := unwrap(o.json, keys); fit >= most {
			best, most = candidate, fit
		}
	}
	return best, nil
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

// Prose gives a reply without its thinking and special tokens.
func Prose(text string) (string, error) {
	s, err := read(text)
	return string(s.said), err
}

// EndsWithObject tells whether a complete object is the last thing that a reply says.
func EndsWithObject(text string) bool {
	s, err := read(text)
	if err != nil || s.thinking || len(s.objects) == 0 {
		return false
	}
	return len(bytes.Trim(s.said[s.objects[len(s.objects)-1].end:], " \t\r\n`")) == 0
}

// fit is how much an object looks like the answer.
type fit int

const (
	unrelated fit = iota
	remark        // it has only an explanation, or "abstain": false
	answer
)

func fitOf(value gjson.Result, keys []string) (best fit) {
	if !value.IsObject() {
		return unrelated
	}
	for key, field := range value.ForEach {
		switch name := strings.ToLower(key.Str); {
		case !slices.Contains(keys, name):
		case name == "reasoning" || name == "explanation" || strings.EqualFold(strings.Trim(field.Raw, `"`), "false"):
			best = remark
		default:
			return answer
		}
	}
	return best
}

// unwrap gives an object or, if it is like {"answer": {...}} or a tool call, the answer in it.
func unwrap(object json.RawMessage, keys []string) (json.RawMessage, fit) {
	fields := gjson.ParseBytes(object)
	own := fitOf(fields, keys)
	if own == answer {
		return object, own
	}
	for key, field := range fields.ForEach {
		echoedSchema := key.Str == "properties"
		if !echoedSchema && fitOf(field, keys) == answer {
			return []byte(field.Raw), answer
		}
	}
	return object, own
}

// object is a complete object, and where it ends in what was said.
type object struct {
	json json.RawMessage
	end  int
}

func read(text string) (s speech, err error) {
	if len(text) > maxBytes {
		return s, fmt.Errorf("the reply is longer than the limit of %d MiB", maxBytes>>20)
	}
	text = unboxed.Replace(text)
	brokenUntil, wasted := 0, 0
	for at := 0; at < len(text) && !s.ended; {
		if length := s.mark(text[at:]); length > 0 {
			at += length
			continue
		}
		if s.thinking {
			at++
			continue
		}
		taken := 1
		partOfBroken := at < brokenUntil && isNested(text[:at])
		if text[at] == '{' && !partOfBroken {
			found, length := scan(text[at:])
			if found == nil {
				brokenUntil, wasted = max(brokenUntil, at+length), wasted+length
			} else {
				s.objects, taken = append(s.objects, object{found, len(s.said) + length}), length
			}
		}
		if wasted > maxRescans*len(text) {
			return speech{}, errors.New("the reply holds too many broken JSON objects")
		}
		s.said = append(s.said, text[at:at+taken]...)
		at += taken
	}
	return s, nil
}

func isNested(before string) bool {
	before = strings.TrimRight(before, " \t\r\n")
	return strings.HasSuffix(before, "：") || strings.HasSuffix(before, "，") || strings.ContainsAny(before[len(before)-1:], ":,[")
}
