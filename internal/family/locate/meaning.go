package locate

import (
	"regexp"
	"slices"
	"strings"

	"rrbench/internal/core/journal"
	"rrbench/internal/core/vocab"
	"rrbench/internal/data/reference"
	"rrbench/internal/data/task"
)

// Meaning is what a Finding or Restore query asks.
type Meaning struct {
	Things []Ref `json:"things"`
	// Reach says that driving up to the things is enough.
	Reach bool `json:"reach,omitempty"`
	// Back is where Restore's things go. It is empty if the words do not say.
	Back Back `json:"back,omitempty"`

	// LivedIn says that things are known by their whole looks, and may be gone or in containers.
	LivedIn bool `json:"lived_in,omitempty"`
	// When is the time asked about, or gone back to.
	When *journal.Period `json:"when,omitempty"`
	// Periods are those in most of which a thing is at its usual place.
	Periods []journal.Period `json:"periods,omitempty"`
}

// Ref picks out one thing, or all that fit it.
type Ref = reference.Ref

// Back is an earlier place of a thing.
type Back string

// The places that a thing can go back to.
const (
	First    Back = "first"
	Previous Back = "previous"
	AsOf     Back = "as-of"
	Usual    Back = "usual"
)

func (common) ReadMeaning(v *vocab.Vocabulary, q *task.Query) (task.Meaning, error) {
	return task.MeaningOf(v, q, parse)
}

func (m Meaning) categories() []string {
	var categories []string
	for _, ref := range m.Things {
		categories = append(categories, ref.Category)
	}
	return categories
}

var (
	saysMoved    = regexp.MustCompile(`\b(moved|carried|carrying|handled|took|dropped|put down)\b`)
	saysAll      = regexp.MustCompile(`\b(all|every|each|both)\b`)
	saysFirst    = regexp.MustCompile(`\b(first|originally|start(ed)?|beginning)\b`)
	saysPrevious = regexp.MustCompile(`\b(before|previous(ly)?|last)\b`)
)

// parse is the one reader of the two families' wording.
func parse(v *vocab.Vocabulary, q *task.Query) Meaning {
	text := strings.ToLower(q.Text)
	m := Meaning{Things: parseRefs(v, text)}
	first, previous := saysFirst.MatchString(text), saysPrevious.MatchString(text)
	switch {
	case q.Family != (Restore{}).Name():
		m.Reach = q.Kind == "navigate" || strings.HasPrefix(text, "navigate to")
	case first && !previous:
		m.Back = First
	case previous && !first:
		m.Back = Previous
	}
	return m
}

func parseRefs(v *vocab.Vocabulary, text string) []Ref {
	all := saysAll.MatchString(strings.ReplaceAll(text, "where each was", ""))
	var refs []Ref
	for _, m := range v.Mentions(text) {
		if m.Kind != vocab.Object {
			continue
		}
		plural := strings.EqualFold(m.Words, m.Plural) && m.Plural != m.Name
		ref := Ref{Category: m.Name, All: all || plural, Moved: saysMoved.MatchString(text)}
		colours := slices.DeleteFunc(slices.Clone(journal.Colours), func(c string) bool { return !strings.Contains(text, c+" "+m.Words) })
		if len(colours) == 0 {
			colours = []string{""}
		}
		for _, ref.Colour = range colours {
			if !slices.Contains(refs, ref) {
				refs = append(refs, ref)
			}
		}
	}
	return refs
}
