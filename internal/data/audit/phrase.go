package audit

import (
	"fmt"
	"regexp"
	"slices"
	"sort"
	"strconv"
	"strings"
	"time"

	"rrbench/internal/core/journal"
	"rrbench/internal/core/vocab"
	"rrbench/internal/sys/lists"
)

// lexicon maps each spelling to its name.
type lexicon struct{ objects, plurals, surfaces, rooms map[string]string }

func newLexicon(v *vocab.Vocabulary) lexicon {
	spellings := func(kind vocab.Kind, spell func(string) string) map[string]string {
		names := map[string]string{}
		for _, name := range v.Names(kind) {
			names[strings.ToLower(spell(name))] = name
		}
		return names
	}
	same := func(name string) string { return name }
	return lexicon{spellings(vocab.Object, same), spellings(vocab.Object, v.Plural), spellings(vocab.Surface, same), spellings(vocab.Room, same)}
}

// Phrase reads the words of a lived-in home from left to right. A method that fails takes no words.
type Phrase struct {
	c     *Case
	words []string
	// Other holds the words that Scan passed over.
	Other []string
}

var token = regexp.MustCompile(`\d+:\d+|[\pL\d']+`)

// Scan takes a whole text, by its parts where one fits, and else word by word. It fails at a word that is not
// among the known ones, since that may change what is meant.
func (c *Case) Scan(text, known string, parts ...func(*Phrase) bool) (*Phrase, error) {
	p, allowed := &Phrase{c: c, words: token.FindAllString(strings.ToLower(text), -1)}, strings.Fields(known)
	for len(p.words) > 0 {
		if slices.ContainsFunc(parts, p.Try) {
			continue
		}
		if !slices.Contains(allowed, p.words[0]) {
			return nil, fmt.Errorf("%q is not understood in %q", p.words[0], text)
		}
		p.Other, p.words = append(p.Other, p.words[0]), p.words[1:]
	}
	return p, nil
}

// Collect makes a part that adds whatever it reads to a list.
func Collect[T any](list *[]T, read func(*Phrase, *T) bool) func(*Phrase) bool {
	return func(p *Phrase) bool {
		var item T
		ok := read(p, &item)
		if ok {
			*list = append(*list, item)
		}
		return ok
	}
}

// Has tells whether any of some words was passed over.
func (p *Phrase) Has(words ...string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return slices.Contains(p.Other, word) })
}

// Try puts back what a part took, if it fails.
func (p *Phrase) Try(part func(*Phrase) bool) bool {
	words := p.words
	ok := part(p)
	if !ok {
		p.words = words
	}
	return ok
}

// Take takes the first of some phrases that comes next.
func (p *Phrase) Take(phrases ...string) bool { return p.OneOf(phrases) != None }

// OneOf does the same, and gives its index.
func (p *Phrase) OneOf(phrases []string) int {
	for i, phrase := range phrases {
		if n := strings.Count(phrase, " ") + 1; n <= len(p.words) && strings.Join(p.words[:n], " ") == phrase {
			p.words = p.words[n:]
			return i
		}
	}
	return None
}

func (p *Phrase) word(words []string) string {
	if i := p.OneOf(words); i != None {
		return words[i]
	}
	return ""
}

func (p *Phrase) name(names map[string]string, into *string) bool {
	const longest = 4
	for n := min(longest, len(p.words)); n > 0; n-- {
		if name, ok := names[strings.Join(p.words[:n], " ")]; ok {
			p.words, *into = p.words[n:], name
			return true
		}
	}
	return false
}

// Plain is the pattern that words give a thing with none.
const Plain = "plain"

// Look takes "striped red mug" or "red thing", or for several, "red mugs".
func (p *Phrase) Look(several bool, into *journal.Thing) bool {
	return p.Try(func(p *Phrase) bool {
		look := journal.Thing{Pattern: p.word(append([]string{Plain}, journal.Patterns...)), Colour: p.word(journal.Colours)}
		ok := several && p.name(p.c.set.plurals, &look.Category) || !several && (p.name(p.c.set.objects, &look.Category) || p.Take("thing"))
		if ok {
			*into = look
		}
		return ok
	})
}

// Looking lists the things that a look's words fit.
func (r *Replay) Looking(said journal.Thing) []int {
	return lists.Where(lists.Indices(len(r.Scene.Things)), func(thing int) bool {
		is := r.Scene.Things[thing]
		if is.Pattern == "" {
			is.Pattern = Plain
		}
		fits := func(said, is string) bool { return said == "" || said == is }
		return fits(said.Category, is.Category) && fits(said.Colour, is.Colour) && fits(said.Pattern, is.Pattern)
	})
}

// Room takes "in the blue bedroom".
func (p *Phrase) Room(into *journal.Spot) bool {
	return p.Try(func(p *Phrase) bool { return p.Take("in the") && p.name(p.c.set.rooms, &into.Room) })
}

// Piece takes "the desk in the kitchen".
func (p *Phrase) Piece(into *journal.Spot) bool {
	var spot journal.Spot
	ok := p.Try(func(p *Phrase) bool { return p.Take("the") && p.name(p.c.set.surfaces, &spot.Surface) && p.Room(&spot) })
	if ok {
		*into = spot
	}
	return ok
}

// Person takes "the person in green".
func (p *Phrase) Person(colour *string) bool {
	return p.Try(func(p *Phrase) bool {
		if !p.Take("the person in") {
			return false
		}
		*colour = p.word(journal.Colours)
		return *colour != ""
	})
}

var weekdays = strings.Fields("monday tuesday wednesday thursday friday saturday sunday")

// Period takes "on Tuesday evening", "on Tuesday of week 2" or "between 18:00 and 18:10". It gives the
// times of the first and last frames recorded then, and fails if there are none.
func (p *Phrase) Period(into *journal.Period) bool {
	j := p.c.Recording.Journal()
	return p.Try(func(p *Phrase) bool {
		from, to, ok := p.hours()
		span := p.c.between(journal.Monday+from, journal.Monday+to)
		if ok = ok && span.From <= span.To; ok {
			*into = journal.Period{From: j.Clock(span.From), To: j.Clock(span.To)}
		}
		return ok
	})
}

// hours gives a stretch of time, in seconds from the first midnight.
func (p *Phrase) hours() (from, to float64, ok bool) {
	const hour, day, week = 3600, 24 * 3600, 7
	days := p.c.Recording.Journal().Days
	if p.Take("between") && len(days) == 1 && len(p.words) >= 3 && p.words[1] == "and" {
		start, err := time.Parse("15:04", p.words[0])
		end, err2 := time.Parse("15:04", p.words[2])
		p.words = p.words[3:]
		seconds := func(t time.Time) float64 { return float64(t.Hour()*hour + t.Minute()*60) }
		return seconds(start), seconds(end), err == nil && err2 == nil
	}
	if !p.Take("on") {
		return 0, 0, false
	}
	n := p.OneOf(weekdays)
	ok = n != None
	part := [][2]float64{{0, 24}, {0, 12}, {12, 18}, {18, 24}}[1+p.OneOf([]string{"morning", "afternoon", "evening"})]
	if p.Take("of week") && len(p.words) > 0 {
		weeks, err := strconv.Atoi(p.words[0])
		p.words, n, ok = p.words[1:], n+week*(weeks-1), ok && err == nil
	} else if len(days) > n+week {
		ok = false // there are two such days
	}
	return float64(n*day) + part[0]*hour, float64(n*day) + part[1]*hour, ok
}

// between gives the frames from one time on the clock to just before another.
func (r *Replay) between(from, to float64) Span {
	const roundoff = 1e-3
	j := r.Recording.Journal()
	first := func(t float64) int {
		return sort.Search(j.Frames, func(frame int) bool { return j.Clock(frame) >= t-roundoff })
	}
	return Span{first(from), first(to) - 1}
}

// Frames gives those of a period, up to the query.
func (c *Case) Frames(p journal.Period) Span {
	span := c.between(p.From, p.To+0.5/c.Recording.Journal().FPS)
	return Span{span.From, min(span.To, c.Frame)}
}

// Days lists the frames of each day, up to the query.
func (c *Case) Days() (days []Span) {
	for _, day := range c.Recording.Journal().Days {
		if day.Frame > c.Frame {
			break
		}
		if len(days) > 0 {
			days[len(days)-1].To = day.Frame - 1
		}
		days = append(days, Span{day.Frame, c.Frame})
	}
	return days
}
