package explain

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"rrbench/internal/core/fact"
	"rrbench/internal/core/journal"
	"rrbench/internal/core/vocab"
	"rrbench/internal/data/task"
	"rrbench/internal/memory/method"
)

// note is one thing that a memory states, in the vocabulary's words.
type note struct {
	fact.Fact
	// vague means that the text gave no time, so T is only the latest that it can have been.
	vague bool
	// line is where the memory says it, and words that line or, in a long one, the sentence. A picture's note has neither.
	line, words string
}

// longestLine bounds the work on a model's runaway line; the rest of it is not read.
const longestLine = 1 << 14

// shortLine is the bytes of a line that is quoted whole.
const shortLine = 200

// readLine finds the notes in one line of a memory: a fact line, or a model's own words.
func readLine(v *vocab.Vocabulary, line string) []note {
	line = line[:min(len(line), longestLine)]
	if facts := fact.Read(line); len(facts) == 1 {
		if f, ok := standard(v, facts[0]); ok {
			return []note{{Fact: f, words: line}}
		}
	}
	p := prose{vocab: v, current: note{vague: true}}
	for _, sentence := range sentenceEnd.Split(line, -1) {
		first, words := len(p.notes), line
		if len(line) > shortLine {
			words = strings.TrimSpace(sentence)
		}
		p.sentence(strings.ReplaceAll(strings.ToLower(sentence), "next to", "beside")) // as "to" starts a phrase
		for i := first; i < len(p.notes); i++ {
			p.notes[i].words = words
		}
	}
	return p.notes
}

// standard fails if a blank holds more than a name, as when a model's prose only looks like a fact line.
func standard(v *vocab.Vocabulary, f fact.Fact) (fact.Fact, bool) {
	f.Thing.Category = task.Category(v, f.Thing.Category)
	room := journal.ParseThing(f.Where.Room) // which parts "green bedroom" too
	room.Category = v.Name(vocab.Room, room.Category)
	f.Where.Surface, f.Where.Room = v.Name(vocab.Surface, f.Where.Surface), room.String()
	known := func(kind vocab.Kind, word string) bool {
		_, ok := v.Lookup(kind, word)
		return ok || word == ""
	}
	return f, known(vocab.Object, f.Thing.Category) && known(vocab.Surface, f.Where.Surface) && known(vocab.Room, room.Category)
}

var (
	sentenceEnd = regexp.MustCompile(`[.;!?](\s|$)`)
	phraseStart = regexp.MustCompile(`,|->|→|\b(and|then|but|to|onto|into|now)\b`)
	stamp       = regexp.MustCompile(`\bt ?= ?(\d+(?:\.\d+)?)|\b(\d+(?:\.\d+)?) ?(?:s|secs?|seconds)\b|\b(\d+):([0-5]\d)\b`)
	clockStamp  = regexp.MustCompile(`\b(week \d+ )?(mon|tue|wed|thu|fri|sat|sun)[a-z]* (?:at )?(\d\d?:\d\d)(:\d\d)?`)
	// bareStamp is a time with no unit after a place, as in "desk, bedroom 15-22.5".
	bareStamp = regexp.MustCompile(`[a-z]{3} \(?(\d+(?:\.\d+)?)(?: ?[-–] ?[\d.]+)?\)? *$`)
	denial    = regexp.MustCompile(`\b(not|no|never|gone|missing|absent|is empty)\b`)
	quotation = regexp.MustCompile(`\b(user|commands?|asked|told)\b`)
	past      = regexp.MustCompile(`\b(previous(ly)?|earlier|original(ly)?|former(ly)?|used to)\b`)
	notVerb   = regexp.MustCompile(`\b(latest|previous|last|first|same|usual|original|its|their|the|an?) (place|closed|shut|opened)\b`)
	nearby    = regexp.MustCompile(`\b(hidden by|behind|beside|near|in front of) the \w+( \w+)?`)
	aside     = regexp.MustCompile(`\([^()=]*\)`)
	holder    = regexp.MustCompile(`\b(i|my|robot|gripper|person)\b`)
	origin    = regexp.MustCompile(`\b(from|off)\b`)
	doing     = regexp.MustCompile(`\b(?:(pick|grab|grasp|took|lift)\w*|(put|plac(?:e|ed|es|ing)\b|set down|moved|carried|stored)|(drop|fell|knock)\w*|` +
		`(opened|opens|opening|act=open)|(closed|closes|closing|shut\b|act=close)|(press|push)\w*|(hold|carrying)\w*|(saw|see|seen|sees|look\w*)\b)`)
	// verbs follows the groups of doing.
	verbs = []fact.Verb{fact.Picked, fact.Placed, fact.Dropped, fact.Opened, fact.Closed, fact.Pressed, fact.Hold, fact.See}
)

// prose reads free text phrase by phrase. Things, a time and a room carry on through the line,
// as in "red mug: on the kitchen table at 7 s, then on the sofa at 90 s".
type prose struct {
	vocab   *vocab.Vocabulary
	notes   []note
	current note
	things  []journal.Thing
	// waiting means that no note has been made of the things yet.
	waiting bool
	// latest is where the notes of the last phrase with a place begin, and dated says that it had a time of its own.
	latest int
	dated  bool
}

func (p *prose) sentence(text string) {
	if quotation.MatchString(text) {
		p.latest = len(p.notes)
		p.time(text, journal.Spot{})
		return
	}
	p.current.Verb, p.current.Where.Surface, p.latest = fact.See, "", len(p.notes)
	start := 0
	for _, at := range phraseStart.FindAllStringIndex(text, -1) {
		p.phrase(text[start:at[0]])
		start = at[0]
	}
	p.phrase(text[start:])
	if p.waiting {
		p.state(p.current)
	}
}

func (p *prose) phrase(text string) {
	things, spot := p.named(text)
	if past.MatchString(text) && spot.Surface != "" {
		p.current.vague = true // the last time is not that of an earlier place
	}
	p.time(text, spot)
	verb := verbIn(text)
	if verb == fact.Hold && cmp.Or(spot.Surface, p.current.Where.Surface) != "" && !holder.MatchString(text) {
		verb = fact.See // "the shelf now holds a mug"
	}
	if (verb == fact.Opened || verb == fact.Closed) && len(things) > 0 && slices.Contains(vocab.Containers, things[0].Category) {
		verb = fact.See // not the furniture that the bag lies on
	}
	p.current.Verb = cmp.Or(verb, p.current.Verb)
	if len(things) > 0 {
		if !p.waiting {
			p.things = nil
		}
		p.things, p.waiting = append(p.things, things...), true
	}
	p.current.Where.Room = cmp.Or(spot.Room, p.current.Where.Room)
	switch n := p.current; {
	case denial.MatchString(aside.ReplaceAllString(text, "")) || strings.Contains(text, "gone"): // but not "the shelf (left end not seen)"
		p.waiting = false
	case spot.Surface != "":
		p.current.Where.Surface, n.Where.Surface = spot.Surface, spot.Surface
		if n.Verb == fact.Placed && origin.MatchString(text) {
			n.Verb = fact.Picked
		}
		p.state(n)
	case spot.Room != "" && len(things) == 0 && p.latest < len(p.notes) && !strings.HasPrefix(text, "to "):
		for i := p.latest; i < len(p.notes); i++ {
			p.notes[i].Where.Room = spot.Room // "on the table, in the kitchen"
		}
	case spot.Room != "" && len(things) == 0:
		p.notes = append(p.notes, note{Fact: fact.Fact{T: n.T, Verb: fact.In, Where: spot}, vague: n.vague})
		p.latest = len(p.notes)
	case len(things) > 0 && (verb == fact.Picked || verb == fact.Pressed || verb == fact.Hold) && !strings.Contains(text, "="):
		n.Where.Surface = ""
		p.state(n)
	}
}

// state makes a note of each thing, or of the furniture alone if it was opened or closed.
func (p *prose) state(n note) {
	p.latest, p.waiting = len(p.notes), false
	things := p.things
	if n.Verb == fact.Opened || n.Verb == fact.Closed {
		things, p.current.Verb = []journal.Thing{{}}, fact.See
	}
	for _, n.Thing = range things[:min(len(things), mostThings)] {
		p.notes = append(p.notes, n)
	}
}

// mostThings keeps a line of many things and many places from making their product in notes.
const mostThings = 32

// time also dates the last phrase if that had no time, as in "on the table, at 7 s".
func (p *prose) time(text string, spot journal.Spot) {
	var minutes, seconds float64 // a group that is absent parses as 0
	if clock, ok := clockIn(text); ok {
		seconds = clock
	} else if m := stamp.FindStringSubmatch(text); m != nil {
		minutes, _ = strconv.ParseFloat(m[3], 64)
		seconds, _ = strconv.ParseFloat(m[1]+m[2]+m[4], 64)
	} else if m := bareStamp.FindStringSubmatch(text); m != nil && spot != (journal.Spot{}) {
		seconds, _ = strconv.ParseFloat(m[1], 64)
	} else {
		p.dated = p.dated && spot.Surface == ""
		return
	}
	p.current.T, p.current.vague = 60*minutes+seconds, false
	for i := p.latest; i < len(p.notes) && spot.Surface == "" && !p.dated; i++ {
		p.notes[i].T, p.notes[i].vague = p.current.T, false
	}
	p.dated = true
}

// clockIn finds a time such as "tue 18:05".
func clockIn(text string) (float64, bool) {
	m := clockStamp.FindStringSubmatch(text)
	if m == nil {
		return 0, false
	}
	return journal.ParseClock(m[1] + strings.ToUpper(m[2][:1]) + m[2][1:] + " " + m[3] + cmp.Or(m[4], ":30"))
}

func (p *prose) named(text string) (things []journal.Thing, spot journal.Spot) {
	things = method.Looks(p.vocab, text)
	bare := nearby.ReplaceAllString(text, "")
	if bare != text && (p.current.Where.Surface != "" || len(p.vocab.Mentioned(vocab.Surface, bare)) > 0) {
		text = bare // "on the table: a pan, and a pot behind the chair"
	}
	for _, m := range p.vocab.Mentions(text) {
		switch m.Kind {
		case vocab.Surface:
			spot.Surface = cmp.Or(spot.Surface, m.Name)
		case vocab.Room:
			spot.Room = cmp.Or(spot.Room, journal.Thing{Category: m.Name, Colour: colourOf(m, text)}.String())
		}
		if m.Kind == vocab.Surface && strings.HasPrefix(m.Words, "kitchen ") {
			spot.Room = cmp.Or(spot.Room, "kitchen") // "kitchen table" is one name, and tells its room
		}
	}
	return things, spot
}

func colourOf(m vocab.Mention, text string) string {
	if i := slices.IndexFunc(journal.Colours, func(c string) bool { return strings.Contains(text, c+" "+m.Words) }); i >= 0 {
		return journal.Colours[i]
	}
	return ""
}

func verbIn(text string) fact.Verb {
	if m := doing.FindStringSubmatch(notVerb.ReplaceAllString(text, "")); m != nil {
		return verbs[slices.IndexFunc(m[1:], func(group string) bool { return group != "" })]
	}
	return ""
}
