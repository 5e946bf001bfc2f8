package explain

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"rrbench/internal/core/fact"
	"rrbench/internal/core/vocab"
	"rrbench/internal/data/recording"
	"rrbench/internal/data/task"
	"rrbench/internal/sys/lists"
)

// count is the need to know how much of a counted task is left.
type count struct {
	*inspection
	task.Count
	// frame is the query's, and left what the truth says remains.
	frame, left int
}

func (e *inspection) counts(q *task.Query, truth task.Truth, needs task.Needs) []*count {
	var counts []*count
	for _, c := range needs.Counts {
		counts = append(counts, &count{e, c, q.Frame, c.LeftIn(truth.Answer())})
	}
	return counts
}

func (c *count) pending() bool { return c.left > 0 }

func (c *count) String() string {
	return fmt.Sprintf("the count (%d of %d done) for %q", c.Total-c.left, c.Total, c.Said.Text)
}

// during takes in the picture before the command, which tells the room where it was heard.
func (c *count) during(t float64) bool { return t >= c.Said.T-fact.Glance }

func (c *count) heldBy(held contents) bool {
	done, _ := c.counted(held)
	return done == c.Total-c.left
}

// counted goes by a count that the text states, with its line, and otherwise counts the notes.
func (c *count) counted(held contents) (done int, line string) {
	done, line = c.stated(held.lines)
	if line == "" {
		done = c.Total - c.LeftAfter(lists.Map(held.notes, func(n note) fact.Fact { return n.Fact }))
	}
	return done, line
}

var statedCount = regexp.MustCompile(`\b(\d+) ?(?:of|out of|/) ?(\d+)\b|\bn=(\d+)|\b(\d+)(?: \w+){0,2} (?:left|remain|to go)`)

// stated finds the last count of this task's units, as "2 of 5", "n=2" or "3 eggs left".
func (c *count) stated(lines []string) (done int, in string) {
	for _, line := range slices.Backward(lines) {
		if !strings.Contains(line, " of ") && !strings.ContainsAny(line, "/") && !strings.Contains(line, "n=") && !remainder(line) {
			continue
		}
		all := statedCount.FindAllStringSubmatch(line, -1)
		if len(all) == 0 || !c.concerns(line) {
			continue
		}
		m := all[len(all)-1]
		n, _ := strconv.Atoi(m[1] + m[3] + m[4])
		switch {
		case m[4] != "" || m[1] != "" && remainder(line[strings.LastIndex(line, m[0]):]):
			return c.Total - n, line
		case m[2] == "" || m[2] == strconv.Itoa(c.Total):
			return n, line
		}
	}
	return 0, ""
}

func remainder(text string) bool {
	return strings.Contains(text, "left") || strings.Contains(text, "remain") || strings.Contains(text, "to go")
}

func (c *count) concerns(line string) bool {
	if c.Unit.Verb == fact.Entered {
		return strings.Contains(strings.ToLower(line), "visit") || strings.Contains(line, " rooms")
	}
	return slices.Contains(c.vocab.Mentioned(vocab.Object, line), c.Unit.Thing.Category)
}

// misnamedIn holds the names to blame if every unit was noted somehow and the count is still wrong.
func (c *count) misnamedIn(notes []note) []note {
	units := c.units()
	matches := c.matchNotes(units, notes)
	if slices.Contains(matches, nil) {
		return nil
	}
	var misnamed []note
	for i, n := range matches {
		truth := units[i]
		misplaced := !agree(n.Where.Surface, truth.Where.Surface) || !agree(n.Where.Room, truth.Where.Room)
		if n.Thing.Category != truth.Thing.Category || misplaced && c.Unit.Verb != fact.Pressed {
			misnamed = append(misnamed, *n)
		}
	}
	return append(misnamed, lists.Where(notes, c.passesForUnit)...)
}

// Units lists the recorded events that count towards a query's pending tasks.
func Units(v *vocab.Vocabulary, rec recording.Recording, q *task.Query, truth task.Truth, needs task.Needs) []fact.Fact {
	e := &inspection{vocab: v, journal: rec.Journal(), history: historyOf(rec)}
	var units []fact.Fact
	for _, c := range lists.Where(e.counts(q, truth, needs), (*count).pending) {
		for _, d := range c.units() {
			units = append(units, d.Fact)
		}
	}
	return units
}

func (c *count) units() []event {
	return lists.Where(c.events, func(d event) bool { return c.Said.T < d.T && d.T <= c.time(c.frame) && c.isUnit(d) })
}

func (c *count) isUnit(d event) bool {
	if c.Unit.Verb == fact.Entered {
		return d.Verb == fact.Entered
	}
	return slices.Contains(notations[c.Unit.Verb].told, d.Verb) && d.Thing.Category == c.Unit.Thing.Category &&
		(c.Unit.Verb == fact.Pressed || d.Where.Surface == c.Unit.Where.Surface)
}

// passesForUnit tells whether a note gives the task's words to some other room or thing.
func (c *count) passesForUnit(n note) bool {
	switch {
	case n.vague || n.T <= c.Said.T || len(c.events) == 0:
		return false
	case c.Unit.Verb == fact.Pressed:
		return c.claimsUnit(n) && !slices.ContainsFunc(c.units(), func(d event) bool { return math.Abs(n.T-d.T) <= window })
	case c.Unit.Verb == fact.Entered:
		return n.Verb == fact.In && !slices.ContainsFunc(c.events, func(d event) bool {
			return (d.Verb == fact.In || d.Verb == fact.Entered) && d.Where.Room == n.Where.Room && d.has(n.T)
		})
	}
	return n.Thing.Category == c.Unit.Thing.Category && n.Where.Surface == c.Unit.Where.Surface && !c.supports(n)
}
