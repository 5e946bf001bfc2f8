package explain

import (
	"math"
	"slices"

	"rrbench/internal/core/fact"
	"rrbench/internal/core/journal"
	"rrbench/internal/core/vocab"
	"rrbench/internal/data/recording"
)

// blur is the error, in seconds, of a time written to a tenth.
const blur = 0.11

// span is a stretch of time, in seconds.
type span struct{ from, to float64 }

var always = span{0, math.Inf(1)}

func (s span) has(t float64) bool { return s.from-blur <= t && t <= s.to+blur }

// widened allows for a writer that dates something by its window and not by its picture.
func (s span) widened() span { return span{s.from - window, s.to + window} }

// window is how far, in seconds, a note's time may be from its event.
var window = journal.DefaultSampling.Seconds

// stay is a thing at rest in one place.
type stay struct {
	span
	thing journal.Thing
	where journal.Spot
}

// event is a recorded event, as a fact. Its span lasts while a picture can show its result.
type event struct {
	fact.Fact
	span
	left journal.Spot
}

// history is what really happened in a recording.
type history struct {
	events []event
	stays  []stay
}

var verbOf = map[journal.Action]fact.Verb{
	journal.Start: fact.In, journal.Enter: fact.Entered, journal.Pick: fact.Picked, journal.Place: fact.Placed,
	journal.Drop: fact.Dropped, journal.Knock: fact.Knocked, journal.Shift: fact.Moved,
	journal.Open: fact.Opened, journal.Close: fact.Closed, journal.Press: fact.Pressed,
}

// historyOf follows the events from the first state. Without positions, it knows only what moved.
func historyOf(rec recording.Recording) history {
	var h history
	if scene, err := rec.Scene(); err == nil {
		if first, err := rec.State(0); err == nil {
			for i, thing := range scene.Things {
				if rest := scene.Rest(first, i); rest.Room >= 0 {
					h.stays = append(h.stays, stay{always, thing, scene.Spot(rest)})
				}
			}
		}
	}
	j := rec.Journal()
	for _, e := range j.Events {
		t := j.Clock(e.Frame)
		h.add(event{fact.Fact{T: t, Verb: verbOf[e.Action], Thing: e.Thing, Where: e.Where}, span{t, always.to}, e.From})
	}
	return h
}

func (h *history) add(d event) {
	for i := len(h.events) - 1; i >= 0; i-- {
		if h.events[i].subject() == d.subject() {
			h.events[i].to = min(h.events[i].to, d.T)
			break
		}
	}
	h.events = append(h.events, d)
	switch d.Verb {
	case fact.Picked:
		h.leave(d.Thing, d.Where, d.T)
	case fact.Knocked, fact.Moved:
		h.leave(d.Thing, d.left, d.T)
		fallthrough
	case fact.Placed, fact.Dropped:
		h.stays = append(h.stays, stay{d.span, d.Thing, d.Where})
	}
}

// subject is the thing, the furniture or, if zero, the robot whose state an event changes.
func (d event) subject() fact.Fact {
	if d.Verb == fact.Opened || d.Verb == fact.Closed {
		return fact.Fact{Where: journal.Spot{Room: d.Where.Room, Surface: d.Where.Surface}}
	}
	return fact.Fact{Thing: d.Thing}
}

func (h *history) leave(thing journal.Thing, where journal.Spot, t float64) {
	i := slices.IndexFunc(h.stays, func(s stay) bool {
		return s.thing == thing && s.to == always.to && (where.Surface == "" || samePlace(s.where, where))
	})
	if i < 0 {
		i, h.stays = len(h.stays), append(h.stays, stay{always, thing, where})
	}
	h.stays[i].to = t
}

// facts is a perfect memory as of a time.
func (h *history) facts(until float64) []fact.Fact {
	var facts []fact.Fact
	for _, s := range h.stays {
		if s.from == 0 {
			facts = append(facts, fact.Fact{Verb: fact.See, Thing: s.thing, Where: s.where})
		}
	}
	for _, d := range h.events {
		if d.T <= until {
			facts = append(facts, d.Fact)
		}
	}
	return facts
}

// supports tells whether some such thing really lay where and when a note says.
func (h *history) supports(n note) bool {
	return slices.ContainsFunc(h.stays, func(s stay) bool {
		named := samePlace(s.where, n.Where) || agree(s.where.Room, n.Where.Room) && slices.Contains(vocab.Aliases(s.where.Surface, nil), n.Where.Surface)
		return s.thing.Category == n.Thing.Category && named && (n.vague || s.widened().has(n.T))
	})
}

func samePlace(a, b journal.Spot) bool { return a.Surface == b.Surface && agree(a.Room, b.Room) }

// agree compares two words, either of which may have been left unsaid.
func agree(a, b string) bool { return a == b || a == "" || b == "" }
