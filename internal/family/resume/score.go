package resume

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"rrbench/internal/journal"
	"rrbench/internal/task"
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
	// lead is what may come before a command's own words: a list number, a time stamp, "Hold on".
	lead       = regexp.MustCompile(`^(?:\[\s*t\s*=[^\]]*\]|\d+\s*(?:[.):]|-\s|\[\s*t\s*=[^\]]*\])|#\d+|hold\s+on\b|[^\pL\pN])*`)
	listNumber = regexp.MustCompile(`^[^\pL\pN]*(\d+)[^\pL\pN]*$`)
)

// Key reduces a command to what is compared: its own letters and digits, in lower case.
func Key(command string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return r
		}
		return -1
	}, lead.ReplaceAllString(strings.ToLower(command), ""))
}

// commandNamed gives the command that a text or a bare list number names, or else the text.
func commandNamed(text string, commands []journal.Utterance) string {
	if match := listNumber.FindStringSubmatch(text); match != nil {
		if n, err := strconv.Atoi(match[1]); err == nil && 1 <= n && n <= len(commands) {
			return commands[n-1].Text
		}
	}
	key := Key(text)
	for _, command := range commands {
		if Key(command.Text) == key {
			return command.Text
		}
	}
	return text
}
