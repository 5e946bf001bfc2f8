package audit

import (
	"slices"
	"sort"

	"github.com/paulmach/orb"

	"rrbench/internal/data/recording"
	"rrbench/internal/sim/world"
)

// History is what happened in a recording, measured from its states alone.
type History struct {
	first world.State
	// stays lists, for each thing in order, where it rested or was held.
	stays   [][]Stay
	Presses []Press
}

// Stay is a stretch of frames that a thing spent in one place.
type Stay struct {
	world.Rest
	Thing    int
	From, To int
	// Container is what it lay in, and Person who held it or that. Either may be None.
	Container, Person int
	// At is where it came to rest.
	At orb.Point
	// offScreen says that it got there with nobody to be seen carrying it.
	offScreen bool
}

// Within cuts a stay down to a span.
func (s Stay) Within(span Span) Stay {
	s.From, s.To = max(s.From, span.From), min(s.To, span.To)
	return s
}

// Span is a stretch of frames, both ends included.
type Span struct{ From, To int }

// Span is the frames of a stay.
func (s Stay) Span() Span { return Span{s.From, s.To} }

// Has tells whether a frame lies in the span.
func (s Span) Has(frame int) bool { return s.From <= frame && frame <= s.To }

// Of gives those of some ordered frames that lie in the span.
func (s Span) Of(frames []int) []int {
	from := sort.SearchInts(frames, s.From)
	return frames[from:max(from, sort.SearchInts(frames, s.To+1))]
}

// Press is a button held down.
type Press struct {
	Span
	Thing int
}

const (
	// Nothing that matters lasts less than a stride, and changes are then found to the frame.
	strideSeconds = 0.2
	// Nothing falls as fast as this, in metres a second.
	jumpSpeed = 8.0
	// No fall lasts longer than this.
	fallSeconds = 0.7
)

func (r *Replay) stride() int { return max(1, int(strideSeconds*r.Recording.Journal().FPS)) }

// checkpoints are frames between which nothing changes and changes back. A timeline lists them.
func (r *Replay) checkpoints() []int {
	last := r.Recording.Journal().Frames - 1
	frames := []int{last}
	drawn, ok := r.Recording.(*recording.Drawn)
	if !ok {
		for frame := 0; frame < last; frame += r.stride() {
			frames = append(frames, frame)
		}
	} else {
		t := drawn.Timeline()
		tracks := append(slices.Concat(t.Things, t.Within), t.Contact)
		for _, person := range t.People {
			tracks = append(tracks, person.Contact)
		}
		for _, key := range slices.Concat(tracks...) {
			frames = append(frames, int(key[0])-1, int(key[0]))
		}
	}
	slices.Sort(frames)
	return Span{1, last}.Of(slices.Compact(frames))
}

func (r *Replay) traceHistory() (*History, error) {
	j := r.Recording.Journal()
	before, err := r.Recording.State(0)
	if err != nil {
		return nil, err
	}
	p := &History{first: before, stays: make([][]Stay, len(r.Scene.Things))}
	for thing := range p.stays {
		p.stays[thing] = []Stay{r.stayFrom(0, before, thing)}
	}
	frame := 0
	for _, checkpoint := range r.checkpoints() {
		for next := checkpoint; frame < checkpoint; {
			now, err := r.Recording.State(next)
			if err != nil {
				return nil, err
			}
			if next > frame+1 && changed(before, now) {
				next = frame + 1
				continue
			}
			r.note(p, before, now, next)
			frame, before, next = next, now, next+1
		}
	}
	if r.Scene.House.LivedIn { // where nothing falls
		return p, nil
	}
	for thing := range p.stays {
		p.stays[thing] = merge(slices.DeleteFunc(p.stays[thing], func(s Stay) bool {
			passedInFalling := !s.Held && !s.offScreen && float64(s.To-s.From) < fallSeconds*j.FPS
			return passedInFalling && s.From > 0 && s.To < j.Frames-1
		}))
	}
	return p, nil
}

// grip tells what a thing lies in, and who has it or that in hand.
type grip struct {
	container, person int
	held              bool
}

func gripOn(state *world.State, thing int) grip {
	g := grip{container: None}
	if len(state.Within) > 0 && state.Within[thing] != None {
		g.container, thing = state.Within[thing], state.Within[thing]
	}
	g.person = slices.IndexFunc(state.People, func(f world.Figure) bool { return f.Holding == thing })
	g.held = g.person != None || state.Robot.Holding == thing
	return g
}

func moved(before, now *world.State, thing int) bool {
	g := gripOn(now, thing)
	return g != gripOn(before, thing) || !g.held && before.Things[thing] != now.Things[thing]
}

func pressed(state world.State) int {
	thing := state.Robot.Pressing
	for _, person := range state.People {
		thing = max(thing, person.Pressing)
	}
	return thing
}

func changed(before, now world.State) bool {
	for thing := range now.Things {
		if moved(&before, &now, thing) {
			return true
		}
	}
	return pressed(before) != pressed(now)
}

// stayFrom begins a stay that lasts to the end.
func (r *Replay) stayFrom(frame int, state world.State, thing int) Stay {
	g, at := gripOn(&state, thing), state.Things[thing].At
	s := Stay{Thing: thing, From: frame, To: r.Recording.Journal().Frames - 1, Container: g.container, Person: g.person, At: orb.Point{at[0], at[1]}}
	switch {
	case g.held:
		s.Rest = world.Rest{Piece: world.None, Room: r.RoomAt(state.Robot.At), Held: true}
	case g.container != None:
		s.Rest = r.below(state.Things[g.container].At, state.Open)
	default:
		s.Rest = r.below(at, state.Open)
	}
	return s
}

func (r *Replay) note(p *History, before, now world.State, frame int) {
	j := r.Recording.Journal()
	for thing, stays := range p.stays {
		if !moved(&before, &now, thing) {
			continue
		}
		last, s := &stays[len(stays)-1], r.stayFrom(frame, now, thing)
		if person := max(last.Person, s.Person); person != None {
			s.offScreen = !now.People[person].Present
		} else {
			s.offScreen = !s.Held && !last.Held && now.Things[thing].At.Sub(before.Things[thing].At).Len() > jumpSpeed/j.FPS
		}
		if s.Rest != last.Rest || s.Container != last.Container || s.offScreen {
			last.To = frame - 1
			p.stays[thing] = append(stays, s)
		}
	}
	was, is := pressed(before), pressed(now)
	if was != is && was != None && len(p.Presses) > 0 {
		p.Presses[len(p.Presses)-1].To = frame - 1
	}
	if was != is && is != None {
		p.Presses = append(p.Presses, Press{Span{frame, j.Frames - 1}, is})
	}
}

func merge(stays []Stay) []Stay {
	var merged []Stay
	for _, s := range stays {
		if n := len(merged); n > 0 && merged[n-1].Rest == s.Rest {
			merged[n-1].To = s.To
		} else {
			merged = append(merged, s)
		}
	}
	return merged
}

// During lists a thing's stays that meet a span, oldest first. Callers must not change them.
func (p *History) During(thing int, span Span) []Stay {
	stays := p.stays[thing]
	from := sort.Search(len(stays), func(i int) bool { return stays[i].To >= span.From })
	to := sort.Search(len(stays), func(i int) bool { return stays[i].From > span.To })
	return stays[from:max(from, to)]
}

// Until lists a thing's stays that began by a frame, leaving out hands unless it is still in one.
func (p *History) Until(thing, frame int) []Stay {
	stays := slices.DeleteFunc(slices.Clone(p.During(thing, Span{0, frame})), func(s Stay) bool { return s.Held && s.To < frame })
	if len(stays) == 0 {
		return p.stays[thing][:1]
	}
	return stays
}

// At is where a thing was at a frame, or if it was falling, where it last rested.
func (p *History) At(thing, frame int) Stay {
	stays := p.During(thing, Span{frame, frame})
	if len(stays) == 0 {
		stays = p.Until(thing, frame)
	}
	return stays[len(stays)-1]
}

// carried tells whether the robot took a thing in hand in a span.
func (p *History) carried(thing int, span Span) bool {
	return slices.ContainsFunc(p.During(thing, span), func(s Stay) bool { return s.Held && span.Has(s.From) })
}

// Handling is somebody in sight taking a thing from where it lay, or putting it down.
type Handling struct {
	Held, Lying Stay
	Frame       int
	Put         bool
}

// Handlings lists those of a thing in a span, oldest first.
func (p *History) Handlings(thing int, span Span) (handlings []Handling) {
	stays := p.During(thing, Span{span.From - 1, span.To})
	for i := 1; i < len(stays); i++ {
		h := Handling{Held: stays[i], Lying: stays[i-1], Frame: stays[i].From}
		if h.Lying.Held {
			h.Held, h.Lying, h.Put = h.Lying, h.Held, true
		}
		if h.Held.Held && h.Held.Container == None && !stays[i].offScreen {
			handlings = append(handlings, h)
		}
	}
	return handlings
}

// Visited counts the rooms that the robot was in during a span.
func (r *Replay) Visited(span Span) int {
	rooms := map[int]bool{}
	for frame := span.From; frame < span.To+r.stride(); frame += r.stride() {
		rooms[r.RoomAt(r.State(min(frame, span.To)).Robot.At)] = true
	}
	return len(rooms)
}
