package index

import (
	"maps"
	"slices"
	"strings"
	"time"

	"rrbench/internal/core/journal"
	"rrbench/internal/core/vocab"
	"rrbench/internal/memory/method"
)

// Query is what a search looks for.
type Query struct {
	// Terms gives each term a weight.
	Terms map[string]float64
	// weekdays are those that were named.
	weekdays [7]bool
}

// The weights of terms. An ordinary word of the question has 1.
const (
	commandWord = 0.4
	namedObject = 2
	lookAlike   = 0.8
	classMate   = 0.5
)

// Query reads a question. Its objects bring their look-alikes and class mates, and the commands count too.
func (x *Index) Query(q journal.Question) Query {
	query := Query{Terms: map[string]float64{}}
	raise := func(weight float64, terms ...string) {
		for _, term := range terms {
			query.Terms[term] = max(query.Terms[term], weight)
		}
	}
	for _, c := range q.Commands {
		raise(commandWord, terms(x.vocab, c.Text)...)
		raise(1, x.vocab.Mentioned(vocab.Object, c.Text)...)
		raise(classMate, method.ClassMembers(x.vocab, c.Text)...)
	}
	raise(1, terms(x.vocab, q.Text)...)
	weights := map[method.Relevance]float64{method.Named: namedObject, method.LookAlike: lookAlike, method.ClassMate: classMate}
	for name, relevance := range method.TopicOf(x.vocab, journal.Question{Text: q.Text}).Objects {
		raise(weights[relevance], name)
	}
	if len(x.notes) > 0 {
		query.weekdays = weekdays(q.Text, x.notes[len(x.notes)-1].T)
	}
	return query
}

// sorted fixes the order in which scores are added up, and so their rounding.
func (q Query) sorted() []string { return slices.Sorted(maps.Keys(q.Terms)) }

func (q Query) hasDays() bool { return q.weekdays != [7]bool{} }

func (q Query) asksAbout(t float64) bool { return q.weekdays[weekday(t)] }

func weekday(t float64) time.Weekday { return time.Unix(int64(t), 0).UTC().Weekday() }

// weekdays finds the days that a text names. A recording without a clock has none.
func weekdays(text string, now float64) (named [7]bool) {
	if now < journal.Monday {
		return named
	}
	words := method.Split(text)
	for day := range named {
		named[day] = slices.Contains(words, strings.ToLower(time.Weekday(day).String()))
	}
	for word, t := range map[string]float64{"today": now, "yesterday": now - journal.FullDay} {
		if slices.Contains(words, word) {
			named[weekday(t)] = true
		}
	}
	return named
}

// terms gives a text's telling words, with names in the vocabulary's form, and each two that follow one another.
func terms(v *vocab.Vocabulary, text string) []string {
	words := method.Split(text)
	for i, word := range words {
		words[i] = method.Stem(method.Plain(word))
	}
	var rooms []string
	for _, m := range v.Mentions(text) {
		clear(words[m.At : m.At+len(strings.Fields(m.Words))])
		words[m.At] = m.Name
		if colour, room, _ := strings.Cut(m.Name, " "); m.Kind == vocab.Room && slices.Contains(vocab.RoomColours, colour) {
			rooms = append(rooms, room) // a blue bedroom is a bedroom too
		}
	}
	words = slices.DeleteFunc(words, func(word string) bool { return word == "" })
	all := slices.Concat(words, rooms)
	for i := 1; i < len(words); i++ {
		all = append(all, words[i-1]+"+"+words[i])
	}
	slices.Sort(all)
	return slices.Compact(all)
}
