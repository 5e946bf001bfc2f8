package resume

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"rrbench/internal/core/journal"
	"rrbench/internal/core/reply"
	"rrbench/internal/sys/lists"
)

var (
	stamp = regexp.MustCompile(`\[\s*t\s*=[^\]]*\]|\[[^\]]*\d:\d\d[^\]]*\]`)
	// lead is what may come before a command's own words: a list number, its speaker, "Hold on", punctuation.
	lead       = regexp.MustCompile(`^(?:\d+\s*[^\pL\pN\s]|#\d+|(?:the\s+)?user\s+said\b|hold\W+on\b|[^\pL\pN])*`)
	listNumber = regexp.MustCompile(`(?i)^(?:command|task)?[^\pL\pN]*(\d+)(?:\.0+)?[^\pL\pN]*$`)
)

// Key reduces a command to what is compared: its own letters and digits, in lower case.
func Key(command string) string { return strings.Join(ownWords(command), "") }

// ownWords gives a command's words, with its counts in digits.
func ownWords(command string) []string {
	command = lead.ReplaceAllString(stamp.ReplaceAllString(strings.ToLower(command), "."), "")
	command = strings.ReplaceAll(command, "twice", "2 times")
	return lists.Map(strings.FieldsFunc(command, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }), reply.Digits)
}

// commandNamed gives the command that a text names, or else the text. It may do so by its list number, its words,
// its words among others, or some of its words; but only if that fits no other command.
func commandNamed(text string, commands []journal.Utterance) string {
	if match := listNumber.FindStringSubmatch(text); match != nil {
		if n, err := strconv.Atoi(match[1]); err == nil && 1 <= n && n <= len(commands) {
			return commands[n-1].Text
		}
	}
	said := ownWords(text)
	key := strings.Join(said, "")
	for _, fits := range []func(command []string) bool{
		func(command []string) bool { return strings.Join(command, "") == key },
		func(command []string) bool {
			return len(command) > 1 && strings.Contains(key, strings.Join(command, ""))
		},
		func(command []string) bool { return len(said) > 2 && abridges(said, command) },
	} {
		named := lists.Where(commands, func(c journal.Utterance) bool { return fits(ownWords(c.Text)) })
		if len(lists.Distinct(lists.Map(named, func(c journal.Utterance) string { return Key(c.Text) }))) == 1 {
			return named[0].Text
		}
	}
	return text
}

// abridges tells whether all the words of short are in long, in order.
func abridges(short, long []string) bool {
	for _, word := range short {
		at := slices.Index(long, word)
		if at < 0 {
			return false
		}
		long = long[at+1:]
	}
	return true
}
