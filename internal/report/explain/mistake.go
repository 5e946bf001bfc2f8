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

// wrongPlaces lists the places in an answer that the truth does not have in that role.
func (t scoredRow) wrongPlaces() []task.Claim {
	return lists.Where(t.answer.Claims(), func(c task.Claim) bool {
		return !slices.ContainsFunc(t.needs.Places, func(truth task.Claim) bool { return truth.Role == c.Role && truth.Place.Accepts(c.Place, task.Rules{}) })
	})
}

// misnamesRoom tells whether an answer is right but for a room. It is not if the asked thing did once lie on like furniture there.
func (e *inspection) misnamesRoom(t scoredRow) bool {
	asked := func(thing journal.Thing) bool {
		return e.scene != nil && slices.ContainsFunc(t.query.Evidence, func(ev task.Evidence) bool {
			return ev.Thing >= 0 && ev.Thing < len(e.scene.Things) && e.scene.Things[ev.Thing] == thing
		})
	}
	once := func(c task.Claim) bool {
		return slices.ContainsFunc(e.stays, func(s stay) bool {
			return s.thing.Category == c.Category && samePlace(s.where, c.Place.Spot()) && s.from <= e.time(t.query.Frame) && asked(s.thing)
		})
	}
	return t.truth.Grade(t.answer, task.Rules{IgnoreRooms: true})["correct"] == 1 && !slices.ContainsFunc(t.wrongPlaces(), once)
}

// mistaken looks among what a reader was given for a true note that explains a wrong place: of another
// thing of the kind, or of the asked thing at an earlier time. The latest such note decides.
func (p *keySighting) mistaken(t scoredRow, claim task.Claim, given contents) (v Verdict) {
	wrong := lists.Where(t.wrongPlaces(), func(c task.Claim) bool { return c.Role == task.Now && c.Category == claim.Category })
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
		case asked && n.T < p.time(p.frames[0]) && len(lists.Where(p.scene.Things, n.isOf)) == 1:
			v, latest = Verdict{Cause: OutOfDate, Why: fmt.Sprintf("The reader was given %s, and answered with where it lay before: %s", p, n.quote())}, n.T
		case !asked:
			v, latest = Verdict{Cause: MixedUp, Why: fmt.Sprintf("The reader was given %s, and answered with the place of the %s: %s", p, n.Thing, n.quote())}, n.T
		}
	}
	return v
}

// misidentified finds an answer that is about things of other kinds than those asked for, as when a clue was lost.
func (p *keySighting) misidentified(t scoredRow) Verdict {
	said := t.answer.Claims()
	asked := func(c task.Claim) bool {
		names := append([]string{c.Category}, p.vocab.LookAlikes(c.Category)...)
		return c.Category == "" || slices.ContainsFunc(t.needs.Places, func(truth task.Claim) bool { return slices.Contains(names, truth.Category) })
	}
	if len(said) == 0 || slices.ContainsFunc(said, asked) {
		return Verdict{}
	}
	return Verdict{Cause: MixedUp, Why: fmt.Sprintf("The reader was given %s, and answered for the %s instead. Whether it had every clue cannot be told.", p, said[0].Category)}
}

func (n note) isOf(thing journal.Thing) bool { return n.Thing == thing }
