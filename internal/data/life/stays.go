package life

import (
	"sort"

	"github.com/paulmach/orb"

	"rrbench/internal/core/journal"
	"rrbench/internal/sim/world"
)

// Stay is a stretch of frames, both ends included, in which a thing lay still or was held.
type Stay struct {
	world.Rest
	First, Last int
	// Container is what it lay in, or None.
	Container int
	At        orb.Point
}

// Stays lists a thing's stays that meet a stretch of frames, oldest first.
func (l *Life) Stays(thing, first, last int) []Stay {
	stays := l.stays[thing]
	from := sort.Search(len(stays), func(i int) bool { return stays[i].Last >= first })
	to := sort.Search(len(stays), func(i int) bool { return stays[i].First > last })
	return stays[from:to:to]
}

// Stay is where a thing was at a frame.
func (l *Life) Stay(thing, frame int) Stay { return l.Stays(thing, frame, frame)[0] }

// traceStays measures from the timeline where things were after each event.
func (l *Life) traceStays() {
	scene := l.Scenes[0]
	l.stays = make([][]Stay, len(scene.Things))
	begin := func(thing, frame int, state world.State) {
		stays := l.stays[thing]
		if n := len(stays); n > 0 && stays[n-1].First == frame {
			stays = stays[:n-1]
		} else if n > 0 {
			stays[n-1].Last = frame - 1
		}
		l.stays[thing] = append(stays, Stay{scene.Rest(state, thing), frame, l.Timeline.Frames - 1, state.Container(thing), state.Things[thing].Ground()})
	}
	start := l.Timeline.At(0)
	for thing := range scene.Things {
		begin(thing, 0, start)
	}
	for _, e := range l.Timeline.Events {
		if e.Thing == world.None || e.Action == journal.Press {
			continue
		}
		state := l.Timeline.At(e.Frame)
		for thing := range scene.Things {
			if thing == e.Thing || state.Container(thing) == e.Thing {
				begin(thing, e.Frame, state)
			}
		}
	}
}

// Events lists what happened in a stretch of frames.
func (l *Life) Events(first, last int) []world.Event {
	events := l.Timeline.Events
	from := sort.Search(len(events), func(i int) bool { return events[i].Frame >= first })
	to := sort.Search(len(events), func(i int) bool { return events[i].Frame > last })
	return events[from:to:to]
}
