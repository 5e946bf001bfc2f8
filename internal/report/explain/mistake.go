package explain

import (
	"fmt"
	"math"
	"slices"

	"rrbench/internal/core/fact"
	"rrbench/internal/core/journal"
	"rrbench/internal/data/task"
	"rrbench/internal/sys/lists"
)

// invention names what a memory counts towards a task although it never happened. It is empty unless the memory counts too much.
func (c *count) invention(held contents) string {
	done, line := c.counted(held)
	if len(c.events) == 0 || c.Unit.Verb == fact.Entered || done <= c.Total-c.left {
		return ""
	}
	notation, used := notations[c.Unit.Verb], map[event]bool{}
	for _, n := range lists.Where(held.notes, c.claimsUnit) {
		// A real event may have been misnamed, so any thing will do. One that is told of serves only that note.
		i := slices.IndexFunc(c.events, func(d event) bool {
			if n.Verb == fact.Touch {
				return d.Verb == fact.Pressed && math.Abs(n.T-d.T) <= fact.Glance
			}
			return slices.Contains(notation.told, d.Verb) && math.Abs(n.T-d.T) <= window && !used[d]
		})
		if i < 0 {
			return "The memory tells of a unit that never happened: " + n.quote()
		}
		used[c.events[i]] = used[c.events[i]] || n.Verb != fact.Touch
	}
	if line == "" || c.misnamedIn(held.notes) != nil {
		return ""
	}
	return fmt.Sprintf("The memory counts %d units where %d happened: %s", done, c.Total-c.left, quoted(line))
}

func (c *count) claimsUnit(n note) bool {
	pressed := c.Unit.Verb == fact.Pressed && (n.Verb == fact.Pressed || n.Verb == fact.Touch)
	placed := c.Unit.Verb == fact.Placed && n.Verb == fact.Placed && samePlace(n.Where, c.Unit.Where)
	return (pressed || placed) && !n.vague && n.T > c.Said.T && n.Thing.Category == c.Unit.Thing.Category
}

// mistaken looks among what a reader was given for a true note that explains a wrong place: of another
// thing of the kind, or of the asked thing at an earlier time. The latest such note decides.
func (p *keySighting) mistaken(t scoredRow, claim task.Claim, given contents) (v Verdict) {
	wrong := lists.Where(t.answer.Claims(), func(c task.Claim) bool {
		right := func(truth task.Claim) bool { return truth.Role == c.Role && truth.Place.Accepts(c.Place, task.Rules{}) }
		return c.Role == task.Now && c.Category == claim.Category && !slices.ContainsFunc(t.needs.Places, right)
	})
	latest := 0.0
	for _, n := range given.notes {
		answered := func(c task.Claim) bool { return c.Place.Surface == n.Where.Surface && c.Place.Room == n.Where.Room }
		if n.Thing.Category != claim.Category || !n.places() || n.vague || n.T < latest || !slices.ContainsFunc(wrong, answered) {
			continue
		}
		if !slices.ContainsFunc(p.stays, func(s stay) bool { return s.thing == n.Thing && samePlace(s.where, n.Where) && s.widened().has(n.T) }) {
			continue
		}
		switch asked := slices.Contains(p.things, n.Thing); {
		case asked && n.T < p.when[0].from && len(lists.Where(p.scene.Things, n.isOf)) == 1:
			v, latest = Verdict{Cause: OutOfDate, Why: fmt.Sprintf("The reader was given %s, and answered with where it lay before: %s", p, n.quote())}, n.T
		case !asked:
			v, latest = Verdict{Cause: MixedUp, Why: fmt.Sprintf("The reader was given %s, and answered with the place of the %s: %s", p, n.Thing, n.quote())}, n.T
		}
	}
	return v
}

func (n note) isOf(thing journal.Thing) bool { return n.Thing == thing }
