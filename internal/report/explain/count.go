package explain

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"rrbench/internal/core/fact"
	"rrbench/internal/core/journal"
	"rrbench/internal/core/vocab"
	"rrbench/internal/data/recording"
	"rrbench/internal/data/task"
	"rrbench/internal/family/resume"
	"rrbench/internal/sys/lists"
)

// count is the need to know how much of a counted task is left.
type count struct {
	*episode
	resume.Command
	said        journal.Utterance
	question    journal.Question
	total, left int
}

// counts lists the counted tasks of a Resume query, finished ones too.
func (e *episode) counts(q *task.Query, truth resume.Truth) []*count {
	var counts []*count
	for _, said := range q.Commands {
		command, ok := resume.ReadCommand(e.vocab, said.Text)
		if !ok {
			continue
		}
		c := &count{episode: e, Command: command, said: said, question: q.Question(), total: command.Count}
		c.question.Commands = []journal.Utterance{said}
		if command.Kind == resume.Visit {
			c.total = len(q.Rooms)
		}
		c.left = c.leftIn(truth.Answer().(resume.Answer))
		counts = append(counts, c)
	}
	return counts
}

func (e *episode) missedCounts(q *task.Query, truth resume.Truth, answer resume.Answer) []need {
	var needs []need
	for _, c := range e.counts(q, truth) {
		if c.leftIn(answer) != c.left {
			needs = append(needs, c)
		}
	}
	return needs
}

func (c *count) leftIn(answer resume.Answer) int {
	for _, u := range answer.Unfinished {
		if resume.Key(u.Task) == resume.Key(c.said.Text) {
			return u.Remaining
		}
	}
	return 0
}

func (c *count) String() string {
	return fmt.Sprintf("the count (%d of %d done) for %q", c.total-c.left, c.total, c.said.Text)
}

// during takes in the picture before the command, which tells the room where it was heard.
func (c *count) during(t float64) bool { return t >= c.said.T-fact.Glance }

// heldBy goes by a count that the text states, and otherwise counts its notes.
func (c *count) heldBy(held contents) bool {
	if done, ok := c.stated(held.lines); ok {
		return done == c.total-c.left
	}
	facts := []fact.Fact{{Verb: fact.Empty}} // with no fact at all, the solver would abstain
	for _, n := range held.notes {
		facts = append(facts, n.Fact)
	}
	return c.leftIn(resume.Family{}.Solve(c.vocab, facts, c.question, resume.Meaning{Tasks: []resume.Task{{Command: c.Command, Said: c.said}}}).(resume.Answer)) == c.left
}

var statedCount = regexp.MustCompile(`\b(\d+) ?(?:of|out of|/) ?(\d+)\b|\bn=(\d+)|\b(\d+)(?: \w+){0,2} (?:left|remain|to go)`)

// stated finds the last count of this task's units, as "2 of 5", "n=2" or "3 eggs left".
func (c *count) stated(lines []string) (done int, ok bool) {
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
			return c.total - n, true
		case m[2] == "" || m[2] == strconv.Itoa(c.total):
			return n, true
		}
	}
	return 0, false
}

func remainder(text string) bool {
	return strings.Contains(text, "left") || strings.Contains(text, "remain") || strings.Contains(text, "to go")
}

func (c *count) concerns(line string) bool {
	if c.Kind == resume.Visit {
		return strings.Contains(strings.ToLower(line), "visit") || strings.Contains(line, " rooms")
	}
	return slices.Contains(c.vocab.Mentioned(vocab.Object, line), c.Category)
}

// misnamedIn holds the names to blame if every unit was noted somehow and the count is still wrong.
func (c *count) misnamedIn(notes []note) []note {
	units := c.units()
	witnesses := c.witnesses(units, notes)
	if slices.Contains(witnesses, nil) {
		return nil
	}
	var misnamed []note
	for i, n := range witnesses {
		if truth := units[i]; n.Thing.Category != truth.Thing.Category || !agree(n.Where.Surface, truth.Where.Surface) || !agree(n.Where.Room, truth.Where.Room) {
			misnamed = append(misnamed, *n)
		}
	}
	return append(misnamed, lists.Where(notes, c.passesForUnit)...)
}

// Units lists the recorded deeds that count towards a Resume query's pending tasks.
func Units(v *vocab.Vocabulary, rec recording.Recording, q *task.Query, truth resume.Truth) []fact.Fact {
	e := &episode{vocab: v, journal: rec.Journal(), history: historyOf(rec)}
	var units []fact.Fact
	for _, c := range lists.Where(e.counts(q, truth), func(c *count) bool { return c.left > 0 }) {
		for _, d := range c.units() {
			units = append(units, d.Fact)
		}
	}
	return units
}

func (c *count) units() []deed {
	return lists.Where(c.deeds, func(d deed) bool { return c.said.T < d.T && d.T <= c.time(c.question.Frame) && c.isUnit(d) })
}

func (c *count) isUnit(d deed) bool {
	switch c.Kind {
	case resume.Visit:
		return d.Verb == fact.Entered
	case resume.Press:
		return d.Verb == fact.Pressed && d.Thing.Category == c.Category
	}
	return (d.Verb == fact.Placed || d.Verb == fact.Dropped) && d.Thing.Category == c.Category && d.Where.Surface == c.To.Surface
}

// passesForUnit tells whether a note gives the task's words to some other room or thing.
func (c *count) passesForUnit(n note) bool {
	switch {
	case n.vague || n.T <= c.said.T || len(c.deeds) == 0:
		return false
	case c.Kind == resume.Visit:
		return n.Verb == fact.In && !slices.ContainsFunc(c.deeds, func(d deed) bool {
			return (d.Verb == fact.In || d.Verb == fact.Entered) && d.Where.Room == n.Where.Room && d.has(n.T)
		})
	}
	return n.Thing.Category == c.Category && n.Where.Surface != "" && !c.bearsOut(n)
}
