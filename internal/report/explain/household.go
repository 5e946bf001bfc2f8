package explain

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"rrbench/internal/core/fact"
	"rrbench/internal/core/journal"
	"rrbench/internal/core/vocab"
	"rrbench/internal/data/recording"
	"rrbench/internal/data/task"
	"rrbench/internal/model"
	"rrbench/internal/sys/lists"
)

// In a lived-in home an answer rests on several moments, and other moments might serve as well. So a cause
// is named only where it is sure: a sighting that no right answer can do without went astray, or the reader
// had every picture of the evidence.

const householdLimits = "only the sightings of things at their true places are traced, and not clues, who handled what, " +
	"empty places, customs or counts; and memories are not compared with events"

func (e *inspection) judgeHousehold(t scoredRow) Verdict {
	given := e.given(t.row, t.query.Frame)
	if e.misnamesRoom(t) {
		return Verdict{Cause: WrongRoom, Why: "Every piece of furniture is right, and a room is not."}
	}
	lacks := func(ev task.Evidence) bool {
		return !slices.ContainsFunc(given.pictures, func(p model.Picture) bool {
			return p.Frame == ev.Frame && strings.Contains(p.Camera, e.journal.MainCamera())
		})
	}
	if len(t.query.Evidence) > 0 && !slices.ContainsFunc(t.query.Evidence, lacks) {
		if t.answer.Abstained() {
			return Verdict{Cause: Abstained, Why: "The reader was given every picture of the evidence, and abstained."}
		}
		return Verdict{Cause: Misread, Why: "The reader was given every picture of the evidence, and answered otherwise."}
	}
	verdict := Verdict{Cause: Unknown, Why: cmp.Or(t.needs.Untraced, "No sighting that the answer needs is known to have gone astray. Whether the reader had the rest of the evidence cannot be told.")}
	var mistake Verdict
	for _, claim := range e.missedPlaces(t) {
		n := e.keySighting(claim, t.query)
		if n == nil {
			continue
		}
		v, missing := e.trace(n, t, given)
		if missing && rank(v.Cause) < rank(verdict.Cause) {
			verdict = v
		}
		if !missing && claim.Role == task.Now && mistake.Cause == "" {
			mistake = n.mistaken(t, claim, given)
		}
		if !missing && mistake.Cause == "" {
			mistake = n.misidentified(t)
		}
	}
	if verdict.Cause == Unknown && mistake.Cause != "" {
		return mistake
	}
	return verdict
}

// keySighting is the need to have seen a thing, or what it lies in, at a true place. For a custom, any of its category will do.
type keySighting struct {
	*inspection
	place  task.Place
	things []journal.Thing
	custom bool
	// when holds the stays that the evidence is from. A note of another stay at that place does not serve.
	when []span
	// frames are those of the evidence, which are known to show it.
	frames []int
}

// keySighting is nil if the query's evidence does not tell which thing it is.
func (e *inspection) keySighting(claim task.Claim, q *task.Query) *keySighting {
	if e.pixelsLack != nil {
		return nil
	}
	p := &keySighting{inspection: e, place: claim.Place, custom: claim.Role == task.Store}
	for _, ev := range lists.Where(q.Evidence, func(ev task.Evidence) bool { return ev.Role == task.Seen }) {
		state, err := e.rec.State(ev.Frame)
		if err != nil || ev.Thing < 0 || ev.Thing >= len(e.scene.Things) {
			continue
		}
		thing := e.scene.Things[ev.Thing]
		if spot := e.scene.Spot(e.scene.Rest(state, ev.Thing)); samePlace(spot, claim.Place.Spot()) && (thing.Category == claim.Category || slices.Contains(vocab.Containers, thing.Category)) {
			p.things, p.frames = append(p.things, thing), append(p.frames, ev.Frame)
		}
	}
	if len(p.things) == 0 {
		return nil
	}
	p.when = p.shownStays()
	return p
}

func (p *keySighting) shownStays() (when []span) {
	for _, s := range p.stays {
		shown := func(frame int) bool { return s.has(p.time(frame)) }
		if p.fits(s.thing, s.where) && (p.custom || slices.ContainsFunc(p.frames, shown)) {
			when = append(when, s.span)
		}
	}
	if when == nil { // as for a thing that was carried there in a bag
		return []span{always}
	}
	return when
}

func (p *keySighting) String() string {
	where := placeWords(p.place.Surface, p.place.Room)
	if p.custom {
		return fmt.Sprintf("the %s %s", p.things[0].Category, where)
	}
	return fmt.Sprintf("the %s %s (as at %s)", p.things[0], where, journal.FormatClock(p.time(p.frames[0])))
}

// fits lets a note leave out a pattern, unless another thing has just the look that it gives.
func (p *keySighting) fits(said journal.Thing, where journal.Spot) bool {
	alike := slices.ContainsFunc(p.things, func(thing journal.Thing) bool {
		if said.Category != thing.Category {
			return false
		}
		return p.custom || said == thing || agree(said.Colour, thing.Colour) && agree(said.Pattern, thing.Pattern) && !slices.Contains(p.scene.Things, said)
	})
	return alike && p.place.AcceptsSurface(task.Place{Surface: where.Surface}, task.Rules{}) &&
		(where.Room == "" || p.place.AcceptsRoom(task.PlaceOf(where), task.Rules{}))
}

func (p *keySighting) during(t float64) bool {
	return slices.ContainsFunc(p.when, func(s span) bool { return s.has(t) })
}

func (p *keySighting) heldBy(c contents) bool {
	for i := range c.notes { // by index, as a week has tens of thousands
		if p.servedBy(&c.notes[i]) {
			return true
		}
	}
	return slices.ContainsFunc(c.pictures, func(shown model.Picture) bool {
		return slices.Contains(p.frames, shown.Frame) && shown.Crop == (model.Crop{}) && strings.Contains(shown.Camera, p.journal.MainCamera())
	})
}

func (p *keySighting) servedBy(n *note) bool {
	return p.fits(n.Thing, n.Where) && slices.ContainsFunc(p.when, func(s span) bool { return s.widened().has(n.T) || n.vague && n.T > s.from })
}

// narrowed keeps only the notes that hold a key sighting. Other needs take several together, so for them it keeps all.
func narrowed(c contents, n need) (_ contents, quote string) {
	key, ok := n.(*keySighting)
	if !ok {
		return c, ""
	}
	kept := contents{pictures: c.pictures}
	for i := range c.notes {
		if key.servedBy(&c.notes[i]) {
			kept.notes = append(kept.notes, c.notes[i])
		}
	}
	if len(kept.notes) > 0 {
		quote = " Its note: " + kept.notes[len(kept.notes)-1].quote()
	}
	return kept, quote
}

// misnamedIn finds none: among clutter, a note with another name may well be about another thing.
func (*keySighting) misnamedIn([]note) []note { return nil }

// evidenceFacts are what perfect sight makes of a query's evidence.
func (e *inspection) evidenceFacts(q *task.Query) (facts []fact.Fact) {
	for _, frame := range lists.Distinct(lists.Map(q.Evidence, func(ev task.Evidence) int { return ev.Frame })) {
		if sight, err := recording.Sight(e.rec, e.journal.MainCamera(), frame); err == nil {
			facts = append(facts, sight.Facts(e.time(frame))...)
		}
	}
	return facts
}
