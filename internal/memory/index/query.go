package index

import (
	"maps"
	"regexp"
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
	// weekdays and hours are those that were named.
	weekdays [7]bool
	hours    []journal.Period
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
	query := Query{Terms: map[string]float64{}, hours: hours(q.Text)}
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

// HasTimes tells whether the question names a day or hours.
func (q Query) HasTimes() bool { return q.weekdays != [7]bool{} || len(q.hours) > 0 }

// AsksAbout tells whether the question names the day of a time, or hours around it.
func (q Query) AsksAbout(t float64) bool {
	return q.weekdays[weekday(t)] || slices.ContainsFunc(q.hours, func(p journal.Period) bool { return p.Has(t - Midnight(t)) })
}

var stretch = regexp.MustCompile(`(\d\d?:\d\d) (?:and|to) (\d\d?:\d\d)`)

// hours finds each stretch such as "18:10 and 18:20", in seconds from midnight.
func hours(text string) (periods []journal.Period) {
	for _, m := range stretch.FindAllStringSubmatch(text, -1) {
		from, fromErr := journal.ParseTime(m[1] + ":00")
		to, toErr := journal.ParseTime(m[2] + ":00")
		if fromErr == nil && toErr == nil {
			periods = append(periods, journal.Period{From: from, To: to})
		}
	}
	return periods
}

// weekday is asked of every note that a search finds, so it does without a calendar.
func weekday(t float64) time.Weekday {
	return (time.Thursday + time.Weekday(max(t, 0)/journal.FullDay)) % 7
}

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
