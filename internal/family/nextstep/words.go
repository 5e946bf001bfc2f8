package nextstep

import (
	"slices"
	"strings"
	"unicode"

	"rrbench/internal/core/vocab"
	"rrbench/internal/data/task"
)

// The verbs that a Finding query can ask for.
const (
	Pick     = "pick"
	Navigate = "navigate"
)

// verbs are tried in order where two begin at the same word.
var verbs = []struct{ name, phrases string }{
	{Navigate, "navigate, go to, go back to, go over to, move to, drive, head to, head for, walk to, return to, approach, take me to"},
	{Pick, "pick, pickup, grab, grasp, take, fetch, get, retrieve, lift, collect, gather"},
	{"place", "place, put, set, drop, return, leave"},
	{"open", "open"},
	{"close", "close, shut"},
	{"press", "press, push"},
}

// Verb gives the standard name of the first verb that a command uses, or "".
func Verb(command string) string {
	text := spaced(command)
	name, first := "", len(text)
	for _, verb := range verbs {
		for phrase := range strings.SplitSeq(verb.phrases, ", ") {
			if at := strings.Index(text, " "+phrase+" "); at >= 0 && at < first {
				name, first = verb.name, at
			}
		}
	}
	return name
}

// spaced gives a text's words in lower case, each between spaces.
func spaced(text string) string {
	words := strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	return " " + strings.Join(words, " ") + " "
}

// nouns gives the thing acted on and its place. Furniture can be acted on (open the fridge), and a
// thing can be a place (in the bowl).
func nouns(v *vocab.Vocabulary, command string) (object, fixture string) {
	objects, surfaces := slices.Compact(v.Mentioned(vocab.Object, command)), v.Mentioned(vocab.Surface, command)
	first := func(lists ...[]string) string { return append(slices.Concat(lists...), "")[0] }
	return first(objects, surfaces), first(surfaces, objects[min(1, len(objects)):], objects)
}

// Wanted is the verb that a Finding query asks for.
func Wanted(q *task.Query) string {
	if q.Kind == Navigate || Verb(q.Text) == Navigate && !strings.Contains(spaced(q.Text), " pick ") {
		return Navigate
	}
	return Pick
}
