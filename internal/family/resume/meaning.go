package resume

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"rrbench/internal/core/journal"
	"rrbench/internal/core/vocab"
	"rrbench/internal/data/task"
)

// Kind is the sort of a counted task.
type Kind string

// The counted tasks.
const (
	Move   Kind = "move"
	Basket Kind = "basket"
	Press  Kind = "press"
	Visit  Kind = "visit"
)

const basket = "laundry basket"

// Meaning is what a Resume query asks about: the counted tasks among its commands, oldest first.
type Meaning struct {
	Tasks []Task `json:"tasks"`
	// Given and About narrow a query in a lived-in home to the jobs of a period, and of a category.
	// Its tasks are then those, as last amended. One that was called off has no count.
	Given *journal.Period `json:"given,omitempty"`
	About string          `json:"about,omitempty"`
}

// Check refuses a count that no command could state.
func (m Meaning) Check() error {
	const most = 999
	for _, t := range m.Tasks {
		if t.Count < 0 || t.Count > most {
			return fmt.Errorf(`"count" must be from 0 to %d`, most)
		}
	}
	return nil
}

// Task is a command and the utterance that gave it.
type Task struct {
	Command
	Said journal.Utterance `json:"said"`
	// Since is when it was given, by the clock, in a lived-in home.
	Since float64 `json:"since,omitempty"`
}

// Command is a counted task, as its words state it.
type Command struct {
	Kind Kind `json:"kind"`
	// Count is the number of units. A visit has none, as it takes in every room.
	Count    int    `json:"count,omitempty"`
	Category string `json:"category,omitempty"`
	// From and To have a room only if the words name one. A press has neither.
	From journal.Spot `json:"from,omitzero"`
	To   journal.Spot `json:"to,omitzero"`
}

func (Family) ReadMeaning(v *vocab.Vocabulary, q *task.Query) (task.Meaning, error) {
	return task.MeaningOf(v, q, parse)
}

// parse is the one reader of the family's wording.
func parse(v *vocab.Vocabulary, q *task.Query) (m Meaning) {
	for _, said := range q.Commands {
		if command, counted := ReadCommand(v, said.Text); counted {
			m.Tasks = append(m.Tasks, Task{Command: command, Said: said})
		}
	}
	return m
}

var (
	numbers     = []string{"zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"}
	countWord   = regexp.MustCompile(`\b(\d{1,3}|twice|` + strings.Join(numbers, "|") + `)\b`)
	meansPress  = regexp.MustCompile(`\b(press|push)\b`)
	meansVisits = regexp.MustCompile(`\b(every|each|all)( of)?( the)? rooms?\b`)
)

// ReadCommand understands a counted task. Errands and orders to continue are not such tasks.
func ReadCommand(v *vocab.Vocabulary, text string) (Command, bool) {
	text = strings.ToLower(text)
	if meansVisits.MatchString(text) {
		return Command{Kind: Visit}, true
	}
	objects, spots := v.Mentioned(vocab.Object, text), spotsIn(v, text)
	c := Command{Count: countIn(text)}
	if c.Count < 1 || len(objects) == 0 {
		return Command{}, false
	}
	c.Category = objects[0]
	switch {
	case meansPress.MatchString(text):
		c.Kind = Press
		return c, true
	case len(spots) == 0:
		return Command{}, false
	case len(spots) > 1:
		c.From = spots[0]
	}
	c.Kind, c.To = Move, spots[len(spots)-1]
	if c.To.Surface == basket {
		c.Kind = Basket
	}
	return c, true
}

func countIn(text string) int {
	word := countWord.FindString(text)
	if word == "twice" {
		return 2
	}
	if n, err := strconv.Atoi(word); err == nil {
		return n
	}
	return slices.Index(numbers, word)
}

// spotsIn lists the surfaces that a text names, each with the room named after it.
func spotsIn(v *vocab.Vocabulary, text string) []journal.Spot {
	var spots []journal.Spot
	for _, m := range v.Mentions(text) {
		if m.Kind == vocab.Surface {
			spots = append(spots, journal.Spot{Surface: m.Name})
		} else if m.Kind == vocab.Room && len(spots) > 0 {
			spots[len(spots)-1].Room = m.Name
		}
	}
	return spots
}
