package generate

import (
	"slices"

	"rrbench/internal/data/life"
	"rrbench/internal/data/reference"
	"rrbench/internal/sim/world"
	"rrbench/internal/sys/lists"
)

// Resolve finds the things that the words truly fit: just one, unless they ask for all.
func (m *Moment) Resolve(r reference.Ref) []int {
	const mostAsked = 5
	things := m.Things(r.Fits)
	if r.Clue != nil {
		things = m.narrow(r.Clue, things)
	}
	Require(len(things) == 1 || r.All && len(things) > 1 && len(things) <= mostAsked, "the words fit too few things, or too many")
	for _, thing := range things {
		item := m.Scene.Item(thing)
		Require(r.Category != "" || r.All || item.Floor == 0 || item.Lidded, "a tray cannot be told from what is on it")
		alike := m.Alike(m.Scene.Things[thing])
		Require(len(alike) > 1 == (r.Clue != nil && r.Clue.Several), "the words are wrong about whether others look the same")
		if len(alike) > 1 {
			requireAccountedFor(m, thing, alike)
		}
	}
	return things
}

// requireAccountedFor asks that things of one look have all been seen where they are, since one of them last moved.
func requireAccountedFor(m *Moment, thing int, alike []int) {
	for _, other := range alike {
		seen, frame := m.LastSeen(other)
		Require(seen.Last >= m.Frame && frame >= m.Stay(thing, m.Frame).First, "an identical thing is not accounted for")
	}
}

func (m *Moment) narrow(c *reference.Clue, things []int) []int {
	period := m.Period(c.When)
	switch c.How {
	case reference.Lay:
		return lists.Where(things, func(thing int) bool {
			return slices.ContainsFunc(m.Stays(thing, period.First, period.Last), func(s life.Stay) bool {
				there := s.Piece != world.None && c.At(m.Spot(s.Piece))
				Require(!there || !s.Inside && s.Container == world.None, "it is unclear whether a thing was on the piece")
				return there
			})
		})
	case reference.Beside, reference.Left, reference.Right:
		return m.neighbours(c, things)
	}
	action := reference.Acts[c.How]
	var handled []int
	for _, e := range m.Events(period.First, period.Last) {
		if e.Actor == m.Person(c.Who) && e.Action == action && slices.Contains(things, e.Thing) && c.At(m.Scene.Spot(e.Where)) {
			Require(e.Into == nil, "it was put in a container")
			handled = append(handled, e.Thing)
		}
	}
	return lists.Distinct(handled)
}

// Reveals tells whether the moment that a clue points to has the thing on a piece already, so that no second one is needed.
func (m *Moment) Reveals(c *reference.Clue, thing, piece int) bool {
	if c == nil || c.Neighbour == nil && !c.At(m.Spot(piece)) {
		return false
	}
	period := m.Period(c.When)
	return c.NamesPiece(m.Spot(piece)) || slices.ContainsFunc(m.Stays(thing, period.First, period.Last), func(s life.Stay) bool { return s.Piece == piece })
}
