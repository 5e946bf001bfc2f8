package explain

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"rrbench/internal/core/fact"
	"rrbench/internal/core/journal"
	"rrbench/internal/core/vocab"
	"rrbench/internal/data/task"
	"rrbench/internal/sys/lists"
)

// need is something that a reader must know to answer.
type need interface {
	// String names it, as "the mug on the table in the kitchen".
	String() string
	// during tells whether a picture taken at a time could show it.
	during(t float64) bool
	// heldBy tells whether text holds it under the right names. Pictures are given as notes.
	heldBy(c contents) bool
	// misnamedIn lists the notes that tell of it under other names.
	misnamedIn(notes []note) []note
}

// missed lists the needs behind the parts of a truth that an answer got wrong.
func (e *inspection) missed(t scoredRow) []need {
	var needs []need
	for _, c := range e.counts(t.query, t.truth, t.needs) {
		if c.LeftIn(t.answer) != c.left {
			needs = append(needs, c)
		}
	}
	for _, claim := range e.missedPlaces(t) {
		needs = append(needs, e.sighting(claim, t.query.Frame))
	}
	return needs
}

func (e *inspection) missedPlaces(t scoredRow) (missed []task.Claim) {
	claims, said := t.needs.Places, t.answer.Claims()
	mixed := slices.ContainsFunc(claims, func(c task.Claim) bool { return c.Category != claims[0].Category })
	for _, claim := range claims {
		i := slices.IndexFunc(said, func(s task.Claim) bool {
			return s.Role == claim.Role && (!mixed || s.Category == claim.Category) && claim.Place.Accepts(s.Place, task.Rules{})
		})
		if i >= 0 {
			said = slices.Delete(said, i, i+1)
		} else {
			missed = append(missed, claim)
		}
	}
	return missed
}

// sighting is the need to have seen things at a place: the asked one, or others of its class.
type sighting struct {
	*inspection
	claim      task.Claim
	categories []string
	// class is set for a rule, which takes several things unless it was spoken.
	class string
	least int
	// when lists the stays that make it true. It is empty if the recording does not tell.
	when []stay
}

func (e *inspection) sighting(claim task.Claim, frame int) *sighting {
	s := &sighting{inspection: e, claim: claim, categories: []string{claim.Category}, least: 1}
	if class := e.vocab.Class(claim.Category); claim.Role == task.Store && class != "" {
		s.class, s.categories = class, e.vocab.Members(class)
		if !slices.ContainsFunc(e.journal.Utterances, func(u journal.Utterance) bool { return s.statesRule(u.Text) }) {
			s.least = 2
		}
	}
	now := e.time(frame)
	s.when = lists.Where(e.stays, func(st stay) bool {
		return s.fits(st.thing, st.where) && st.from <= now && (claim.Role == task.Original || st.to >= now)
	})
	return s
}

func (s *sighting) String() string {
	return fmt.Sprintf("the %s %s", cmp.Or(s.class, s.claim.Category), placeWords(s.claim.Place.Surface, s.claim.Place.Room))
}

func placeWords(surface, room string) string {
	return "at " + journal.Spot{Room: room, Surface: surface}.Name()
}

func (s *sighting) fits(thing journal.Thing, where journal.Spot) bool {
	place := s.claim.Place
	return slices.Contains(s.categories, thing.Category) && agree(place.Room, where.Room) &&
		place.AcceptsSurface(task.Place{Surface: where.Surface}, task.Rules{})
}

func (s *sighting) during(t float64) bool {
	return len(s.when) == 0 || slices.ContainsFunc(s.when, func(st stay) bool { return st.has(t) })
}

func (s *sighting) heldBy(c contents) bool {
	return s.things(c.notes) >= s.least || slices.ContainsFunc(c.lines, func(line string) bool {
		return s.statesRule(line) && slices.Contains(s.vocab.Mentioned(vocab.Room, line), s.claim.Place.Room)
	})
}

// things counts the things that notes put at the place, at about the right time.
func (s *sighting) things(notes []note) int {
	found := map[journal.Thing]bool{}
	for _, n := range notes {
		if s.fits(n.Thing, n.Where) && (n.vague || len(s.when) == 0 || slices.ContainsFunc(s.when, func(st stay) bool { return st.widened().has(n.T) })) {
			found[n.Thing] = true
		}
	}
	return len(found)
}

// statesRule tells whether a line names both the class and its furniture.
func (s *sighting) statesRule(line string) bool {
	return s.class != "" && strings.Contains(strings.ReplaceAll(strings.ToLower(line), "clothes dryer", ""), s.class) &&
		slices.Contains(s.vocab.Mentioned(vocab.Surface, line), s.claim.Place.Surface)
}

func (s *sighting) misnamedIn(notes []note) []note {
	place := s.claim.Place.Spot()
	return lists.Where(notes, func(n note) bool {
		if n.Thing.Category == "" || n.Where.Surface == "" || s.fits(n.Thing, n.Where) {
			return false
		}
		if n.vague || len(s.when) == 0 { // with no time to go by, only one word may differ, and only a little
			alike := slices.Contains(s.vocab.LookAlikes(s.claim.Category), n.Thing.Category) && samePlace(place, n.Where)
			return (alike || slices.Contains(s.categories, n.Thing.Category) && n.Where.Surface == place.Surface) && !s.supports(n)
		}
		return slices.ContainsFunc(s.when, func(st stay) bool {
			return st.has(n.T) && s.likeness(n.Fact, fact.Fact{Thing: st.thing, Where: st.where}) >= strongLikeness
		}) && !s.supports(n)
	})
}

// A note needs someLikeness to be about a thing that was in its picture or its event, and
// strongLikeness if it may be about anything in the house.
const (
	someLikeness   = 2
	strongLikeness = 3
)

// likeness tells how well a note's words fit what was so.
func (e *inspection) likeness(said, truth fact.Fact) (score int) {
	same := func(a, b string, worth int) {
		if a == b && a != "" {
			score += worth
		}
	}
	same(said.Thing.Category, truth.Thing.Category, 3)
	same(said.Thing.Colour, truth.Thing.Colour, 2)
	same(said.Where.Surface, truth.Where.Surface, 1)
	same(said.Where.Room, truth.Where.Room, 1)
	if !agree(said.Thing.Colour, truth.Thing.Colour) {
		score -= 3
	}
	if group := e.lookAlike[said.Thing.Category]; said.Thing.Category != truth.Thing.Category {
		same(group, e.lookAlike[truth.Thing.Category], 2)
	}
	return score
}
