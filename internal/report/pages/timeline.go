package pages

import (
	"cmp"
	"slices"
	"strings"

	"rrbench/internal/core/journal"
	"rrbench/internal/data/task"
	"rrbench/internal/sys/lists"
)

// timeline lays events out in lanes. Positions are percentages of the recording.
type timeline struct {
	Rooms []band
	Lanes []lane
	Ticks []tick
}

type band struct {
	X, Width   float64
	Room, Tint string
}

type lane struct {
	Kind, Title string
	Marks       []tick
}

func newTimeline(all []event, seconds float64) timeline {
	var t timeline
	at := func(time float64) float64 { return 100 * time / seconds }
	for _, h := range lists.Where(all, func(h event) bool { return h.Kind == "room" }) {
		if last := len(t.Rooms) - 1; last >= 0 {
			t.Rooms[last].Width = at(h.T) - t.Rooms[last].X
		}
		t.Rooms = append(t.Rooms, band{at(h.T), 100 - at(h.T), h.Room, strings.ReplaceAll(h.Room, " ", "-")})
	}
	for _, l := range []lane{{Kind: "robot", Title: "robot"}, {Kind: "other", Title: "somebody else"}, {Kind: "speech", Title: "speech"}, {Kind: "query", Title: "queries"}} {
		for _, h := range lists.Where(all, func(h event) bool { return h.Kind == l.Kind }) {
			l.Marks = append(l.Marks, tick{at(h.T), clock(h.T) + " " + h.Text})
		}
		if l.Marks != nil {
			t.Lanes = append(t.Lanes, l)
		}
	}
	step := max(1, roundStep(seconds/12))
	if seconds > 120 {
		step = 60 * max(1, roundStep(seconds/60/12))
	}
	for time := 0.0; at(time) < 97; time += step {
		t.Ticks = append(t.Ticks, tick{at(time), clock(time)})
	}
	return t
}

// event is an action, an utterance or a query. Its Kind is a lane of the timeline.
type event struct {
	T          float64
	Kind, Text string
	Room       string
}

func eventsOf(j *journal.Journal, queries []*task.Query) []event {
	var all []event
	for _, e := range j.Events {
		h := event{T: j.Time(e.Frame), Kind: "robot", Text: describe(e)}
		switch e.Action {
		case journal.Start, journal.Enter:
			h.Kind, h.Room = "room", e.Where.Room
		case journal.Shift:
			h.Kind = "other"
		}
		all = append(all, h)
	}
	if j.Events == nil {
		for _, s := range j.Segments {
			all = append(all, event{T: j.Time(s.Start), Kind: "robot", Text: s.Text})
		}
	}
	for _, u := range j.Utterances {
		all = append(all, event{T: u.T, Kind: "speech", Text: "“" + u.Text + "”"})
	}
	for _, q := range queries {
		all = append(all, event{T: j.Time(q.Frame), Kind: "query", Text: "Asked: " + q.Text})
	}
	slices.SortStableFunc(all, func(a, b event) int { return cmp.Compare(a.T, b.T) })
	return all
}

var eventWords = map[journal.Action]string{
	journal.Start: "Starts in the {room}",
	journal.Enter: "Enters the {room}",
	journal.Pick:  "Picks up the {thing} from the {place}",
	journal.Place: "Puts the {thing} {on} the {place}",
	journal.Drop:  "Drops the {thing}, which ends {on} the {place}",
	journal.Knock: "Knocks the {thing} down, to the {place}",
	journal.Open:  "Opens the {place}",
	journal.Close: "Closes the {place}",
	journal.Press: "Presses the button of the {thing}",
	journal.Shift: "Somebody moves the {thing}, out of view, to the {place}",
}

func describe(e journal.Event) string {
	on := "on"
	if e.Where.Inside {
		on = "inside"
	}
	return strings.NewReplacer("{room}", e.Where.Room, "{thing}", e.Thing.String(), "{on}", on, "{place}", e.Where.Surface+" in the "+e.Where.Room).
		Replace(cmp.Or(eventWords[e.Action], string(e.Action)))
}
