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

const householdLimits = "only the sightings of things at their true places are traced, and not who handled what, " +
	"empty places, customs or counts; and memories are not compared with events"

func (e *inspection) judgeHousehold(t scoredRow) Verdict {
	given := e.given(t.row, t.query.Frame)
	if t.truth.Grade(t.answer, task.Rules{IgnoreRooms: true})["correct"] == 1 {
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
	when   []span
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
			p.things, p.when = append(p.things, thing), append(p.when, span{e.time(ev.Frame), e.time(ev.Frame)})
			p.frames = append(p.frames, ev.Frame)
		}
	}
	if len(p.things) == 0 {
		return nil
	}
	for _, s := range e.stays {
		if p.fits(s.thing, s.where) {
			p.when = append(p.when, s.span)
		}
	}
	return p
}

func (p *keySighting) String() string {
	name := p.things[0].String()
	if p.custom {
		name = p.things[0].Category
	}
	return fmt.Sprintf("the %s %s", name, placeWords(p.place.Surface, p.place.Room))
}

// fits lets a note leave out a pattern, unless another thing has just the look that it gives.
func (p *keySighting) fits(said journal.Thing, where journal.Spot) bool {
	if !p.place.AcceptsSurface(task.Place{Surface: where.Surface}, task.Rules{}) {
		return false
	}
	alike := slices.ContainsFunc(p.things, func(thing journal.Thing) bool {
		if said.Category != thing.Category {
			return false
		}
		return p.custom || said == thing || agree(said.Colour, thing.Colour) && agree(said.Pattern, thing.Pattern) && !slices.Contains(p.scene.Things, said)
	})
	return alike && (where.Room == "" || p.place.AcceptsRoom(task.PlaceOf(where), task.Rules{}))
}

func (p *keySighting) during(t float64) bool {
	return slices.ContainsFunc(p.when, func(s span) bool { return s.has(t) })
}

func (p *keySighting) heldBy(c contents) bool {
	for i := range c.notes { // by index, as a week has tens of thousands
		if p.fits(c.notes[i].Thing, c.notes[i].Where) {
			return true
		}
	}
	return slices.ContainsFunc(c.pictures, func(shown model.Picture) bool {
		return slices.Contains(p.frames, shown.Frame) && shown.Crop == (model.Crop{}) && strings.Contains(shown.Camera, p.journal.MainCamera())
	})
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
