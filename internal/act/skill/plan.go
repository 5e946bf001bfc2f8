package skill

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"rrbench/internal/core/journal"
	"rrbench/internal/core/vocab"
	"rrbench/internal/sys/lists"
)

// Verb is the kind of a step, and the first word of its sentence.
type Verb string

// The kinds of step.
const (
	Lift   Verb = "Lift"
	Reach  Verb = "Reach"
	Move   Verb = "Move"
	Push   Verb = "Press"
	Visit  Verb = "Visit"
	Finish Verb = "Finish" // a command in the user's own words
	Show   Verb = "Point"
	Leave  Verb = "Leave"
)

// Step is one line of a plan. It says only what remains to be done.
type Step struct {
	Verb  Verb
	Count int
	// Thing has a colour and a pattern only where the category is not enough.
	journal.Thing
	// From is where the things are now, and To where they go.
	From, To journal.Spot
	// Rooms are all the rooms of the house, for a Visit.
	Rooms []string
	// Words are those of a Finish, or say what a place is shown for.
	Words string
	// More says that the step carries on a task that was begun.
	More bool
}

// Object gives the words for its thing.
func (s Step) Object() string { return s.String() }

// Plan is what a controller is told to do.
type Plan []Step

// Text puts each step on a line.
func (p Plan) Text(v *vocab.Vocabulary) string {
	var lines []string
	for i, s := range p.work() {
		lines = append(lines, fmt.Sprintf("Step %d: %s", i+1, oneLine(s.sentence(v))))
	}
	if len(lines) == 0 {
		lines = append(lines, "There is nothing to do: leave everything as it is.")
	}
	for _, s := range p {
		if s.Verb == Leave {
			lines = append(lines, fmt.Sprintf("The %s is to stay where it is, as no place is known for such things.", s.Category))
		}
	}
	return strings.Join(lines, "\n")
}

func (p Plan) work() Plan { return lists.Where(p, func(s Step) bool { return s.Verb != Leave }) }

func (s Step) sentence(v *vocab.Vocabulary) string {
	count := func(one, many string) string {
		words := strconv.Itoa(s.Count)
		if s.More {
			words += " more"
		}
		if s.Count == 1 {
			return words + " " + one
		}
		return words + " " + many
	}
	several := s.Thing
	several.Category = v.Plural(s.Category)
	things := count(s.Object(), several.String())
	switch s.Verb {
	case Lift:
		return fmt.Sprintf("Lift %s from %s.", things, s.From.Name())
	case Reach:
		return fmt.Sprintf("Reach %s at %s, without lifting it.", things, s.From.Name())
	case Move:
		return fmt.Sprintf("Move %s from %s to %s.", things, s.From.Name(), s.To.Name())
	case Push:
		return fmt.Sprintf("Press the button of the %s at %s, %s.", s.Thing, s.From.Name(), count("time", "times"))
	case Show:
		return fmt.Sprintf("Point at %s: %s.", s.From.Name(), s.Words)
	case Visit:
		return fmt.Sprintf("Visit %s, so that you have been in each of these since you were told to: %s.", count("room", "rooms"), strings.Join(s.Rooms, ", "))
	}
	return fmt.Sprintf("Finish what remains of this command: %q", s.Words)
}

var (
	stepLine   = regexp.MustCompile(`(?m)^Step \d+: (Lift|Reach|Move|Press|Visit|Point) (.*)$`)
	stepCount  = regexp.MustCompile(`(\d+)( more)?|$`)
	stepObject = regexp.MustCompile(`^(?:\d+(?: more)?|the button of the) (.*?) (?:from|at) the (.*)|$`)
)

// ReadPlan finds, in a text, the steps that a simulated controller can follow.
func ReadPlan(v *vocab.Vocabulary, text string) (plan Plan) {
	for _, match := range stepLine.FindAllStringSubmatch(text, -1) {
		count, object := stepCount.FindStringSubmatch(match[2]), stepObject.FindStringSubmatch(match[2])
		s := Step{Verb: Verb(match[1]), More: count[2] != ""}
		s.Count, _ = strconv.Atoi(count[1])
		switch s.Verb {
		case Visit:
			s.Rooms = v.Mentioned(vocab.Room, match[2])
		case Show:
			s.From = SpotIn(v, match[2])
		default:
			words, _ := standard(v, vocab.Object, object[1])
			from, to, _ := strings.Cut(object[2], " to the ")
			s.Thing, s.From, s.To = ReadObject(words), SpotIn(v, from), SpotIn(v, to)
		}
		plan = append(plan, s)
	}
	return plan
}

// SpotIn is the first room and the first surface that a text names.
func SpotIn(v *vocab.Vocabulary, text string) journal.Spot {
	return journal.Spot{Room: first(v, vocab.Room, text), Surface: first(v, vocab.Surface, text)}
}

func first(v *vocab.Vocabulary, kind vocab.Kind, text string) string {
	return append(v.Mentioned(kind, text), "")[0]
}

// AddRooms gives a room to each place that has none, if only one room has such furniture.
func (p Plan) AddRooms(furniture []journal.Spot) {
	for i := range p {
		for _, spot := range []*journal.Spot{&p[i].From, &p[i].To} {
			alike := lists.Where(furniture, func(piece journal.Spot) bool { return piece.Surface == spot.Surface })
			if spot.Room == "" && len(slices.Compact(alike)) == 1 {
				spot.Room = alike[0].Room
			}
		}
	}
}

// Covers tells whether every word of a command comes from one step of the plan.
func (p Plan) Covers(c Command) bool {
	among := func(word string, words ...string) bool { return word == "" || slices.Contains(words, word) }
	return slices.ContainsFunc(p.work(), func(s Step) bool {
		at := func(spot journal.Spot) bool {
			return among(c.Room, append([]string{spot.Room}, s.Rooms...)...) && among(c.Surface, spot.Surface)
		}
		lid := c.Skill == Open || c.Skill == Close
		return (lid || among(ReadObject(c.Object).Category, s.Category)) && (at(s.From) || at(s.To))
	})
}
