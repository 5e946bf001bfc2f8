package locate

import (
	"fmt"
	"strings"

	"rrbench/internal/data/generate"
	"rrbench/internal/data/task"
	"rrbench/internal/sys/lists"
)

// The ways of asking in a lived-in home. A query about a thing that is gone, or in a bag, reads like any other.
var (
	// A thing.
	whereNow = []string{"Please fetch %s.", "Go and get %s.", "I need %s. Where is it?", "Can you find %s?", "Bring me %s."}
	toUsual  = []string{
		"Find %s, and put it back in its usual place.", "Fetch %s. Return it to where it is most of the time.",
		"Please find %s, and take it to where it normally is.",
	}
	toPrevious = []string{"Find %s, and put it back where it was before its latest move.", "Fetch %s. Return it to its previous place."}
	// A thing, and a period.
	whereThen = []string{"Think of %s. Where was it %s?", "I am wondering about %s. Where did it lie %s?", "Do you remember %s? Tell me where it was %s."}
	toThen    = []string{
		"Find %s, and put it back where it was %s.", "Fetch %s. Return it to the place that it had %s.", "Please find %s, and take it to where it lay %s.",
	}
	// A piece, and a period.
	allBack = []string{
		"Bring back everything that was on %s %s.", "Make %s as it was %s: bring back whatever is missing.",
		"Please return to %s all that lay there %s.",
	}
)

// Word implements generate.Miner.
func (Finding) Word(at *generate.Moment, meaning task.Meaning) string {
	m := meaning.(Meaning)
	things := strings.Join(lists.Map(m.Things, func(r Ref) string { return at.Words(r) }), " and ")
	switch {
	case m.When != nil:
		return fmt.Sprintf(generate.Any(at, whereThen), things, at.Period(*m.When).Words)
	case len(m.Things) > 1:
		return fmt.Sprintf(generate.Any(at, fetchList), things)
	}
	return fmt.Sprintf(generate.Any(at, whereNow), things)
}

// Word implements generate.Miner.
func (Restore) Word(at *generate.Moment, meaning task.Meaning) string {
	m := meaning.(Meaning)
	switch ref := m.Things[0]; {
	case ref.All:
		return fmt.Sprintf(generate.Any(at, allBack), ref.Clue.Where.Name(), at.Period(*m.When).Words)
	case m.When != nil:
		return fmt.Sprintf(generate.Any(at, toThen), at.Words(ref), at.Period(*m.When).Words)
	case m.Back == Usual:
		return fmt.Sprintf(generate.Any(at, toUsual), at.Words(ref))
	default:
		return fmt.Sprintf(generate.Any(at, toPrevious), at.Words(ref))
	}
}
