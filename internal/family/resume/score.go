package resume

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"rrbench/internal/core/journal"
	"rrbench/internal/data/task"
)

func (t Truth) Grade(a task.Answer, _ task.Rules) task.Scores {
	named, pending := keyed(a), keyed(t.Answer())
	tasks := task.Match(pending, named, func(p, n Unfinished) bool { return p.Task == n.Task })
	counts := task.Match(pending, named, func(p, n Unfinished) bool { return p == n })
	slot := 1.0
	if len(pending) > 0 {
		slot = float64(counts.Pairs) / float64(len(pending))
	}
	namedFinished := slices.ContainsFunc(t.Finished, func(text string) bool {
		key := Key(text)
		same := func(u Unfinished) bool { return u.Task == key }
		return slices.ContainsFunc(named, same) && !slices.ContainsFunc(pending, same)
	})
	return task.Scores{
		"correct": counts.Exact(), "resume_ok": counts.Exact(), "tasks_ok": tasks.Exact(),
		"remaining_ok": task.Point(slot == 1), "slot": slot, "named_finished": task.Point(namedFinished),
	}
}

func keyed(a task.Answer) []Unfinished {
	items := slices.Clone(a.(Answer).Unfinished)
	for i := range items {
		items[i].Task = Key(items[i].Task)
	}
	return items
}

var (
	stamp = regexp.MustCompile(`\[\s*t\s*=[^\]]*\]`)
	// lead is what may come before a command's own words: a list number, "Hold on", punctuation.
	lead       = regexp.MustCompile(`^(?:\d+\s*[^\pL\pN\s]|#\d+|hold\W+on\b|[^\pL\pN])*`)
	listNumber = regexp.MustCompile(`^[^\pL\pN]*(\d+)(?:\.0+)?[^\pL\pN]*$`)
)

// Key reduces a command to what is compared: its own letters and digits, in lower case.
func Key(command string) string {
	command = stamp.ReplaceAllString(strings.ToLower(command), ".")
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return r
		}
		return -1
	}, lead.ReplaceAllString(command, ""))
}

// commandNamed gives the command that a text or a bare list number names, or else the text.
func commandNamed(text string, commands []journal.Utterance) string {
	if match := listNumber.FindStringSubmatch(text); match != nil {
		if n, err := strconv.Atoi(match[1]); err == nil && 1 <= n && n <= len(commands) {
			return commands[n-1].Text
		}
	}
	// A number with no mark after it may be part of the command, so it is dropped only second.
	for _, key := range []string{Key(text), Key(strings.TrimLeft(text, " 0123456789"))} {
		for _, command := range commands {
			if Key(command.Text) == key {
				return command.Text
			}
		}
	}
	return text
}
