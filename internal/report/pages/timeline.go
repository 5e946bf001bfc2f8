package pages

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"rrbench/internal/core/journal"
	"rrbench/internal/data/task"
)

// event is an action, an utterance or a query. Its Kind is a lane of the timeline.
type event struct {
	// T is the seconds recorded so far, and Clock the time that models are told.
	T     float64 `json:"t"`
	Clock float64 `json:"-"`
	Kind  string  `json:"kind"`
	Text  string  `json:"text"`
	Room  string  `json:"room,omitempty"`
}

func eventAt(j *journal.Journal, frame int, kind, text string) event {
	return event{T: seconds(j, frame), Clock: j.Clock(frame), Kind: kind, Text: text}
}

// seconds is a frame's time as addresses and scripts have it.
func seconds(j *journal.Journal, frame int) float64 { return math.Round(1000*j.Time(frame)) / 1000 }

func eventOf(j *journal.Journal, e journal.Event) event {
	h := eventAt(j, e.Frame, "robot", describe(e))
	switch {
	case e.Action == journal.Start || e.Action == journal.Enter:
		h.Kind, h.Room = "room", e.Where.Room
	case e.Action == journal.Shift:
		h.Kind = "other"
	case !e.Own():
		h.Kind = "person"
	}
	return h
}

func eventsOf(j *journal.Journal, queries []*task.Query) []event {
	all := []event{}
	for _, e := range j.Events {
		all = append(all, eventOf(j, e))
	}
	if j.Events == nil {
		for _, s := range j.Segments {
			all = append(all, eventAt(j, s.Start, "robot", s.Text))
		}
	}
	for _, u := range j.Utterances {
		all = append(all, eventAt(j, j.Frame(u.T), "speech", "“"+u.Text+"”"))
	}
	for _, q := range queries {
		all = append(all, eventAt(j, q.Frame, "query", "Asked: "+q.Text))
	}
	slices.SortStableFunc(all, func(a, b event) int { return cmp.Compare(a.T, b.T) })
	return all
}

var eventWords = map[journal.Action]string{
	journal.Start: "Starts in the {room}",
	journal.Enter: "Enters the {room}",
	journal.Pick:  "Picks up the {thing} from {place}",
	journal.Place: "Puts the {thing} {on} {place}",
	journal.Drop:  "Drops the {thing}, which ends {on} {place}",
	journal.Knock: "Knocks the {thing} down, to {place}",
	journal.Open:  "Opens {place}",
	journal.Close: "Closes {place}",
	journal.Press: "Presses the button of the {thing}",
	journal.Shift: "Somebody moves the {thing}, out of view, to {place}",
}

// outdoorWords are for others' events that have no place in the house.
var outdoorWords = map[journal.Action]string{
	journal.Pick:  "Brings the {thing} into the house",
	journal.Place: "Takes the {thing} out of the house",
	journal.Shift: "Somebody takes the {thing} out of the house, out of view",
}

func describe(e journal.Event) string {
	words := cmp.Or(eventWords[e.Action], string(e.Action))
	if !e.Own() && e.Where.Room == "" && e.Where.Surface == "" {
		words = cmp.Or(outdoorWords[e.Action], words)
	}
	if e.Actor != "" && e.Action != journal.Shift {
		words = "The " + e.Actor + " " + strings.ToLower(words)
	}
	for _, blank := range [][2]string{{"{room}", e.Where.Room}, {"{on}", e.Where.Preposition()}, {"{place}", placeWords(e.Where)}, {"{thing}", e.Thing.String()}} {
		words = strings.Replace(words, blank[0], blank[1], 1)
	}
	return words
}

func placeWords(where journal.Spot) string {
	if where.Room == "" && where.Surface == "" {
		return "somewhere out of the house"
	}
	return where.Name()
}
