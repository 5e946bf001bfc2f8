// Package fact is the small grammar in which simulated observers write and read memories:
// one timed, first-person sentence a line.
package fact

import (
	"math"
	"regexp"
	"strconv"
	"strings"

	"rrbench/internal/core/journal"
)

// Verb is the form of a fact. Its value is the sentence, with a mark for each blank.
type Verb string

// What a picture can show.
const (
	In      Verb = "I am in the {room}"
	See     Verb = "I see the {thing} {on} the {surface} in the {room}"
	SeeOpen Verb = "The {surface} in the {room} is open"
	Hold    Verb = "I hold the {thing}"
	Empty   Verb = "My gripper is empty"
	Touch   Verb = "I am holding down the button of the {thing}"
)

// What a picture of a lived-in home can show besides.
const (
	SeeAll  Verb = "All of the {surface} in the {room} is in view"
	Within  Verb = "Inside the {other} is the {thing}"
	Beside  Verb = "Right next to the {other} lies the {thing}"
	LeftOf  Verb = "Just to the left of the {other} lies the {thing}"
	RightOf Verb = "Just to the right of the {other} lies the {thing}"
	Handles Verb = "The person in {who} holds the {thing} over the {surface} in the {room}"
	Carries Verb = "The person in {who} carries the {thing}"
	Pushes  Verb = "The person in {who} is holding down the button of the {thing}"
)

// What was done or said.
const (
	Entered Verb = "I entered the {room}"
	Picked  Verb = "I picked up the {thing} from {on} the {surface} in the {room}"
	Placed  Verb = "I put the {thing} {on} the {surface} in the {room}"
	Dropped Verb = "I dropped the {thing} and it came to rest {on} the {surface} in the {room}"
	Knocked Verb = "I knocked the {thing} down and it came to rest {on} the {surface} in the {room}"
	Moved   Verb = "Somebody else moved the {thing}, which is now {on} the {surface} in the {room}"
	Opened  Verb = "I opened the {surface} in the {room}"
	Closed  Verb = "I closed the {surface} in the {room}"
	Pressed Verb = "I pressed the button of the {thing}"
	Said    Verb = `The user said: "{text}"`
)

var verbs = []Verb{See, In, Empty, Hold, Beside, LeftOf, RightOf, SeeAll, Within, Handles, Carries, Pushes, SeeOpen, Touch, Entered, Picked, Placed, Dropped, Knocked, Moved, Opened, Closed, Pressed, Said}

// Fact is one line of a memory.
type Fact struct {
	T     float64
	Verb  Verb
	Thing journal.Thing
	Where journal.Spot
	Text  string
	// Other is the thing's container or neighbour, and Who the colour of a person's clothes.
	Other journal.Thing
	Who   string
}

var mirrors = map[Verb]Verb{Beside: Beside, LeftOf: RightOf, RightOf: LeftOf}

// Mirror is what the neighbour can say in return. It is empty for a verb that is not of neighbours.
func (v Verb) Mirror() Verb { return mirrors[v] }

// Mirrored states a fact of neighbours from the other's side.
func (f Fact) Mirrored() Fact {
	return Fact{T: f.T, Verb: f.Verb.Mirror(), Thing: f.Other, Other: f.Thing}
}

// String writes the fact as a line, such as "[t=7.5s] I hold the red mug.".
func (f Fact) String() string {
	var b strings.Builder
	b.WriteString(Stamp(f.T) + " ")
	for rest := string(f.Verb); rest != ""; {
		var words, blank string
		words, rest, _ = strings.Cut(rest, "{")
		blank, rest, _ = strings.Cut(rest, "}")
		b.WriteString(words)
		b.WriteString(f.word(blank))
	}
	if f.Verb != Said {
		b.WriteByte('.')
	}
	return b.String()
}

func (f Fact) word(blank string) string {
	switch blank {
	case "thing":
		return f.Thing.String()
	case "other":
		return f.Other.String()
	case "who":
		return f.Who
	case "room":
		return f.Where.Room
	case "surface":
		return f.Where.Surface
	case "text":
		return strings.Join(strings.Fields(f.Text), " ")
	case "on":
		return f.Where.Preposition()
	}
	return ""
}

// Stamp writes a time as "[t=12s]" or "[t=7.5s]", or by the clock as "[Tue 18:05:30]".
func Stamp(t float64) string {
	if t >= journal.Monday {
		return "[" + journal.FormatClock(t) + "]"
	}
	return "[t=" + strconv.FormatFloat(math.Round(t*10)/10, 'f', -1, 64) + "s]"
}

// Write puts each fact on a line.
func Write(facts []Fact) string {
	lines := make([]string, len(facts))
	for i, f := range facts {
		lines[i] = f.String()
	}
	return strings.Join(lines, "\n")
}

// Heard states utterances as facts.
func Heard(utterances []journal.Utterance) []Fact {
	facts := make([]Fact, len(utterances))
	for i, u := range utterances {
		facts[i] = Fact{T: u.T, Verb: Said, Text: u.Text}
	}
	return facts
}

var patterns = func() []*regexp.Regexp {
	blanks := strings.NewReplacer("{on}", "(?P<on>on|inside)", "{text}", "(?P<text>.*)",
		"{other}", "(?P<other>[^.]+?)", "{who}", "(?P<who>[a-z]+)",
		"{thing}", "(?P<thing>[^.]+?)", "{surface}", "(?P<surface>[^.]+?)", "{room}", "(?P<room>[^.]+?)")
	all := make([]*regexp.Regexp, len(verbs))
	for i, verb := range verbs {
		all[i] = regexp.MustCompile("^" + blanks.Replace(string(verb)) + `(?:\.|$)`)
	}
	return all
}()

// Read finds the facts in a text, in the order written. A line may have anything before
// its stamp and after its full stop; lines that hold no fact are skipped.
func Read(text string) []Fact {
	var facts []Fact
	for line := range strings.Lines(text) {
		if f, ok := readLine(line); ok {
			facts = append(facts, f)
		}
	}
	return facts
}

func readLine(line string) (Fact, bool) {
	t, sentence, ok := cutStamp(line)
	if !ok {
		return Fact{}, false
	}
	sentence = strings.TrimSpace(sentence)
	for i, pattern := range patterns {
		if opening, _, _ := strings.Cut(string(verbs[i]), "{"); !strings.HasPrefix(sentence, opening) {
			continue
		}
		if match := pattern.FindStringSubmatch(sentence); match != nil {
			f := Fact{T: t, Verb: verbs[i]}
			for n, blank := range pattern.SubexpNames() {
				f.fill(blank, match[n])
			}
			return f, true
		}
	}
	return Fact{}, false
}

// cutStamp finds a line's first stamp, and gives what follows it.
func cutStamp(line string) (t float64, rest string, ok bool) {
	for !ok && line != "" {
		var stamp string
		_, line, _ = strings.Cut(line, "[")
		stamp, rest, _ = strings.Cut(line, "]")
		t, ok = journal.ParseClock(stamp)
		if seconds, plain := strings.CutPrefix(stamp, "t="); plain {
			var err error
			t, err = strconv.ParseFloat(strings.TrimSuffix(seconds, "s"), 64)
			ok = err == nil
		}
	}
	return t, rest, ok
}

func (f *Fact) fill(blank, word string) {
	switch blank {
	case "thing":
		f.Thing = journal.ParseThing(word)
	case "other":
		f.Other = journal.ParseThing(word)
	case "who":
		f.Who = word
	case "room":
		f.Where.Room = word
	case "surface":
		f.Where.Surface = word
	case "text":
		f.Text = word
	case "on":
		f.Where.Inside = word == "inside"
	}
}
