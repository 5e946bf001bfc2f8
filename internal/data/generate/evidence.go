package generate

import (
	"cmp"
	"image"
	"slices"
	"sort"

	"rrbench/internal/core/fact"
	"rrbench/internal/core/journal"
	"rrbench/internal/data/recording"
	"rrbench/internal/data/task"
	"rrbench/internal/sim/render"
	"rrbench/internal/sim/world"
	"rrbench/internal/sys/lists"
)

// The pixels that it takes to be sure of a thing's look among clutter, and of what it lies on or who holds it.
const (
	clearPixels   = 3 * recording.Visible
	contextPixels = 12 * recording.Visible
)

// glimpse is what is kept of a sampled frame.
type glimpse struct {
	frame int
	clock float64
	sight fact.Sight
	robot world.Robot
	// things are large, whole in the picture, and on furniture that can be told. People are large.
	things []sized
	people []string
	// room is the robot's, if furniture in view tells its type.
	room string
}

type sized struct{ thing, pixels int }

func newGlimpse(scene *world.Scene, state world.State, view world.Coverage) (g glimpse) {
	for thing, patch := range view.Things {
		if !isLarge(patch) {
			continue
		}
		if piece := scene.Rest(state, thing).Piece; piece == world.None || view.Pieces[piece].Pixels >= contextPixels {
			g.things = append(g.things, sized{thing, patch.Pixels})
		}
	}
	for person, patch := range view.People {
		if patch.Pixels >= contextPixels {
			g.people = append(g.people, scene.People[person].Colour)
		}
	}
	room := scene.House.RoomAt(state.Robot.At)
	for piece, patch := range view.Pieces {
		if patch.Pixels >= 3*cuePixels && scene.House.Furniture[piece].Room == room && scene.House.Tells(piece) {
			g.room = scene.House.Rooms[room].Name()
		}
	}
	return g
}

func isLarge(p world.Patch) bool {
	return p.Pixels >= clearPixels && p.Box.In(image.Rect(0, 0, render.Width, render.Height).Inset(1))
}

func (m *Moment) glimpseAt(clock float64) int {
	return sort.Search(len(m.glimpses), func(i int) bool { return m.glimpses[i].clock >= clock })
}

// isClear tells whether a careful viewer would read a fact from its picture.
func (m *Moment) isClear(f fact.Fact) bool {
	clear, known := m.clear[f]
	if !known {
		clear = m.shows(&m.glimpses[m.glimpseAt(f.T)], f)
		m.clear[f] = clear
	}
	return clear
}

func (m *Moment) shows(g *glimpse, f fact.Fact) bool {
	if f.Verb == fact.SeeAll {
		return f.Thing.Category == "" || m.wouldShow(g, f)
	}
	return m.clearThing(g, f.Thing) != world.None && (f.Other.Category == "" || m.clearThing(g, f.Other) != world.None) &&
		(f.Who == "" || slices.Contains(g.people, f.Who))
}

// clearThing finds a thing of some look that is large in a frame, and not much hidden.
func (m *Moment) clearThing(g *glimpse, look journal.Thing) int {
	for _, s := range g.things {
		if m.Scene.Things[s.thing] == look && isUnhidden(m.renderer, m.Timeline.At(g.frame), s.thing, s.pixels) {
			return s.thing
		}
	}
	return world.None
}

// isUnhidden tells whether enough of a thing shows to name it. A sliver behind a door could be anything.
func isUnhidden(r *render.Renderer, state world.State, thing, pixels int) bool {
	const leastShare = 0.6
	return float64(pixels) >= leastShare*float64(r.Unhidden(state, journal.Exo1, thing))
}

// wouldShow tells whether a thing that is gone would be clear in a frame, had it stayed where it was last seen.
func (m *Moment) wouldShow(g *glimpse, f fact.Fact) bool {
	state := m.Timeline.At(g.frame)
	return slices.ContainsFunc(m.Alike(f.Thing), func(thing int) bool {
		if m.lastSeen[thing] == world.None || m.Scene.Spot(m.Stay(thing, m.lastSeen[thing]).Rest) != f.Where {
			return false
		}
		state.Things[thing] = m.Timeline.At(m.lastSeen[thing]).Things[thing]
		patch := m.renderer.Coverage(state, journal.Exo1).Things[thing]
		return isLarge(patch) && isUnhidden(m.renderer, state, thing, patch.Pixels)
	})
}

var roles = map[fact.Verb]task.Role{
	fact.See: task.Seen, fact.Within: task.Seen, fact.Beside: task.Seen, fact.LeftOf: task.Seen, fact.RightOf: task.Seen,
	fact.SeeAll: task.Surveyed, fact.Handles: task.Handled, fact.Touch: task.Handled, fact.Pushes: task.Handled,
}

// evidenceFor gives the frames of some facts, and for each of their rooms one that tells its type.
func (m *Moment) evidenceFor(cited []fact.Fact) (evidence []task.Evidence, facts []fact.Fact) {
	shown := lists.Map(cited, func(f fact.Fact) int { return m.glimpseAt(f.T) })
	for i, f := range cited {
		g := &m.glimpses[shown[i]]
		evidence = append(evidence, task.Evidence{Thing: m.clearThing(g, f.Thing), Role: roles[f.Verb], Frame: g.frame})
	}
	for i, f := range cited {
		room := f.Where.Room
		if e := evidence[i]; room == "" && e.Thing != world.None {
			room = m.Scene.Spot(m.Stay(e.Thing, e.Frame).Rest).Room
		}
		if !slices.ContainsFunc(shown, func(n int) bool { return m.glimpses[n].room == room }) {
			cue := m.nearestCue(shown[i], room)
			shown, evidence = append(shown, cue), append(evidence, task.Evidence{Thing: world.None, Role: task.Room, Frame: m.glimpses[cue].frame})
		}
	}
	for _, n := range lists.Distinct(shown) {
		facts = append(facts, m.glimpses[n].sight.Facts(m.glimpses[n].clock)...)
	}
	slices.SortFunc(evidence, func(a, b task.Evidence) int {
		return cmp.Or(a.Frame-b.Frame, a.Thing-b.Thing, cmp.Compare(a.Role, b.Role))
	})
	return slices.Compact(evidence), facts
}

func (m *Moment) nearestCue(to int, room string) int {
	for step := range len(m.glimpses) {
		for _, n := range []int{to - step, to + step} {
			if n >= 0 && n < len(m.glimpses) && m.glimpses[n].room == room {
				return n
			}
		}
	}
	Require(false, "nothing in view tells a room's type")
	return 0
}
