package reply

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strings"
	"unicode/utf8"
)

var (
	// quotes gives the mark that closes a string, by the one that opens it.
	quotes = map[rune]rune{'"': '"', '\'': '\'', '“': '”', '‘': '’'}
	// literals are JSON's and Python's.
	literals = map[string]string{"true": "true", "false": "false", "null": "null", "True": "true", "False": "false", "None": "null"}
)

const spaces = " \t\r\n"

// scan reads the object that text opens, and writes it as strict JSON. It takes the habits of Python
// and JavaScript: other quotes, bare keys, comments and trailing commas. If there is no object, length
// tells how far it looked like one.
func scan(text string) (object json.RawMessage, length int) {
	const usual = 512
	out, depth := make([]byte, 0, usual), 0
	for at := 0; at < len(text); {
		c, size := utf8.DecodeRuneInString(text[at:])
		switch rest := text[at:]; {
		case c == '{' && bytes.HasSuffix(out, []byte("{")):
			return nil, at // a template's doubled brace: the object starts here
		case c == '{' || c == '[':
			depth++
			out = append(out, byte(c))
		case c == '}' || c == ']':
			depth--
			out = append(bytes.TrimSuffix(out, []byte(",")), byte(c))
		case c == ',' || c == '，':
			out = append(out, ',')
		case c == ':' || c == '：':
			out = append(out, ':')
		case strings.ContainsRune(spaces, c):
			if last := out[len(out)-1]; last != ',' && last != ' ' {
				out = append(out, ' ')
			}
		case c == '#' || strings.HasPrefix(rest, "//"):
			size = through(rest, "\n")
		case strings.HasPrefix(rest, "/*"):
			size = through(rest, "*/")
		case quotes[c] != 0:
			out, size = appendString(out, rest)
		default:
			out, size = appendWord(out, rest)
		}
		at += size
		switch {
		case size == 0:
			return nil, at
		case depth > maxDepth:
			return nil, len(text)
		case depth == 0 && json.Valid(out):
			return out, at
		case depth == 0:
			return nil, at
		}
	}
	return nil, len(text)
}

// through gives the length of text up to and with the first end, or else all of it.
func through(text, end string) int {
	_, after, _ := strings.Cut(text, end)
	return len(text) - len(after)
}

// appendString copies the string that text opens. A quote ends it only where a string can end, as
// models leave the quotes and apostrophes in their explanations unescaped.
func appendString(out []byte, text string) (_ []byte, length int) {
	opening, at := utf8.DecodeRuneInString(text)
	closing, escaped := quotes[opening], false
	out = append(out, '"')
	for at < len(text) {
		c, size := utf8.DecodeRuneInString(text[at:])
		at += size
		switch {
		case escaped && strings.ContainsRune(`"\/bfnrtu`, c):
			out = append(out, '\\', byte(c))
		case !escaped && c == '\\':
		case !escaped && c == closing && mayFollowString(text[at:]):
			return append(out, '"'), at
		case c == '"':
			out = append(out, `\"`...)
		case c < ' ':
			out = fmt.Appendf(out, `\u%04x`, c)
		default:
			out = utf8.AppendRune(out, c) // also for Markdown's \_ and Python's \'
		}
		escaped = !escaped && c == '\\'
	}
	return out, at
}

func mayFollowString(text string) bool {
	next, _ := utf8.DecodeRuneInString(strings.TrimLeft(text, spaces))
	return strings.ContainsRune(",:}]，：#/", next)
}

// appendWord copies the number, literal or bare key that text opens. The length is 0 if it is none.
func appendWord(out []byte, text string) (_ []byte, length int) {
	rest := strings.TrimLeft(text, "0123456789+-._abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ")
	word := text[:len(text)-len(rest)]
	switch {
	case word == "":
		return out, 0
	case strings.HasPrefix(strings.TrimLeft(rest, spaces), ":"):
		return fmt.Appendf(out, "%q", word), len(word)
	case literals[word] != "":
		return append(out, literals[word]...), len(word)
	case rest == "" || json.Valid([]byte(word)):
		return append(out, word...), len(word)
	}
	return out, 0
}
