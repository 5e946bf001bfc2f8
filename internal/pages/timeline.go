package pages

import "strings"

// timeline lays happenings out in lanes. Positions are percentages of the recording.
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

func newTimeline(all []happening, seconds float64) timeline {
	var t timeline
	at := func(time float64) float64 { return 100 * time / seconds }
	for _, h := range filter(all, func(h happening) bool { return h.Kind == "room" }) {
		if last := len(t.Rooms) - 1; last >= 0 {
			t.Rooms[last].Width = at(h.T) - t.Rooms[last].X
		}
		t.Rooms = append(t.Rooms, band{at(h.T), 100 - at(h.T), h.Room, strings.ReplaceAll(h.Room, " ", "-")})
	}
	for _, l := range []lane{{Kind: "robot", Title: "robot"}, {Kind: "other", Title: "somebody else"}, {Kind: "speech", Title: "speech"}, {Kind: "query", Title: "queries"}} {
		for _, h := range filter(all, func(h happening) bool { return h.Kind == l.Kind }) {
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
