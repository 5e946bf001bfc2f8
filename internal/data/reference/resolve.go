package reference

import (
	"slices"

	"github.com/paulmach/orb/planar"

	"rrbench/internal/core/journal"
	"rrbench/internal/data/generate"
	"rrbench/internal/data/life"
	"rrbench/internal/data/recording"
	"rrbench/internal/sim/world"
	"rrbench/internal/sys/lists"
)

// Resolve finds the things that the words truly fit: just one, unless they ask for all.
func (r Ref) Resolve(at *generate.Moment) []int {
	const mostAsked = 5
	things := at.Things(r.Fits)
	if r.Clue != nil {
		things = r.Clue.narrow(at, things)
	}
	generate.Require(len(things) == 1 || r.All && len(things) > 1 && len(things) <= mostAsked, "the words fit too few things, or too many")
	for _, thing := range things {
		alike := at.Alike(at.Scene.Things[thing])
		generate.Require(len(alike) > 1 == (r.Clue != nil && r.Clue.Several), "the words are wrong about whether others look the same")
		if len(alike) > 1 {
			requireAccountedFor(at, thing, alike)
		}
	}
	return things
}

// requireAccountedFor asks that things of one look have all been seen where they are, since one of them last moved.
func requireAccountedFor(at *generate.Moment, thing int, alike []int) {
	for _, other := range alike {
		seen, frame := at.LastSeen(other)
		generate.Require(seen.Last >= at.Frame && frame >= at.Stay(thing, at.Frame).First, "an identical thing is not accounted for")
	}
}

func (c *Clue) narrow(at *generate.Moment, things []int) []int {
	period := at.Period(c.When)
	switch c.How {
	case Lay:
		return lists.Where(things, func(thing int) bool {
			return slices.ContainsFunc(at.Stays(thing, period.First, period.Last), func(s life.Stay) bool {
				there := s.Piece != world.None && c.at(at.Spot(s.Piece))
				generate.Require(!there || !s.Inside && s.Container == world.None, "it is unclear whether a thing was on the piece")
				return there
			})
		})
	case Beside:
		neighbour := c.Neighbour.Resolve(at)[0]
		return lists.Where(things, func(thing int) bool { return thing != neighbour && wereNear(at, thing, neighbour, period) })
	}
	action := map[How]journal.Action{Took: journal.Pick, Put: journal.Place}[c.How]
	var handled []int
	for _, e := range at.Events(period.First, period.Last) {
		if e.Actor == at.Person(c.Who) && e.Action == action && slices.Contains(things, e.Thing) && c.at(at.Scene.Spot(e.Where)) {
			generate.Require(e.Into == nil, "it was put in a container")
			handled = append(handled, e.Thing)
		}
	}
	return lists.Distinct(handled)
}

// wereNear goes well past what counts as right next to, so that no third thing might be meant.
func wereNear(at *generate.Moment, a, b int, period life.Period) bool {
	const near = 1.5 * recording.NextTo
	for _, s := range at.Stays(a, period.First, period.Last) {
		for _, t := range at.Stays(b, max(s.First, period.First), min(s.Last, period.Last)) {
			if s.Piece != world.None && s.Inside == t.Inside && t.Piece != world.None && planar.Distance(s.At, t.At) <= near {
				return true
			}
		}
	}
	return false
}

// Shows tells whether the moment that a clue points to has the thing on a piece already, so that no second one is needed.
func (c *Clue) Shows(at *generate.Moment, thing, piece int) bool {
	if c == nil || c.How != Beside && !c.at(at.Spot(piece)) {
		return false
	}
	period := at.Period(c.When)
	return c.Where.Surface != "" || slices.ContainsFunc(at.Stays(thing, period.First, period.Last), func(s life.Stay) bool { return s.Piece == piece })
}
