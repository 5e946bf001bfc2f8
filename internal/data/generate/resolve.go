package generate

import (
	"slices"

	"github.com/paulmach/orb"
	"github.com/paulmach/orb/planar"

	"rrbench/internal/core/fact"
	"rrbench/internal/core/journal"
	"rrbench/internal/data/life"
	"rrbench/internal/data/recording"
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
	action := map[reference.How]journal.Action{reference.Took: journal.Pick, reference.Put: journal.Place}[c.How]
	var handled []int
	for _, e := range m.Events(period.First, period.Last) {
		if e.Actor == m.Person(c.Who) && e.Action == action && slices.Contains(things, e.Thing) && c.At(m.Scene.Spot(e.Where)) {
			Require(e.Into == nil, "it was put in a container")
			handled = append(handled, e.Thing)
		}
	}
	return lists.Distinct(handled)
}

// neighbours keeps the things that lay by the clue's neighbour, and on its side if it has one.
func (m *Moment) neighbours(c *reference.Clue, things []int) []int {
	neighbour, period := m.Resolve(*c.Neighbour)[0], m.Period(c.When)
	if first := c.Neighbour.Clue; first != nil {
		Require(first.When != c.When, "both clues are from one period")
		for _, s := range m.Stays(neighbour, period.First, period.Last) {
			Require(s.Piece == world.None || !m.Reveals(first, neighbour, s.Piece), "the first clue shows the neighbour's place")
		}
	}
	if c.How == reference.Beside {
		return lists.Where(things, func(thing int) bool { return thing != neighbour && wereNear(m, thing, neighbour, period) })
	}
	for _, s := range m.Stays(neighbour, period.First, period.Last) {
		Require(s.Container == world.None, "what is in a container has no sides")
	}
	var meant, opposite []int
	for _, seen := range m.log.Of(m.Scene.Things[neighbour], c.When, fact.See) {
		left, right := m.nextInRow(&m.glimpses[m.glimpseAt(seen.T)], neighbour)
		if c.How == reference.Right {
			left, right = right, left
		}
		meant, opposite = append(meant, left...), append(opposite, right...)
	}
	Require(len(opposite) > 0, "the side tells nothing")
	Require(!slices.ContainsFunc(meant, func(thing int) bool { return slices.Contains(opposite, thing) }), "a thing was seen on both sides")
	return lists.Where(things, func(thing int) bool { return slices.Contains(meant, thing) })
}

// nextInRow lists whatever might be taken for the next thing to the left of another, and to its right, in a sampled frame.
func (m *Moment) nextInRow(g *glimpse, of int) (left, right []int) {
	const atAll, asNear = 0.3, 1.3
	middle := m.Stay(of, g.frame)
	at := func(thing int) orb.Point { return m.Stay(thing, g.frame).At }
	for thing := range m.Scene.Things {
		s := m.Stay(thing, g.frame)
		if thing == of || s.Rest != middle.Rest || s.Container != world.None {
			continue
		}
		switch leftness := recording.Leftness(g.robot, s.At, middle.At); {
		case leftness >= atAll:
			left = append(left, thing)
		case leftness <= -atAll:
			right = append(right, thing)
		}
	}
	nearest := func(things []int) []int {
		return lists.Where(things, func(thing int) bool {
			return !slices.ContainsFunc(things, func(other int) bool {
				return asNear*planar.Distance(at(other), middle.At) < planar.Distance(at(thing), middle.At)
			})
		})
	}
	return nearest(left), nearest(right)
}

// wereNear goes well past what counts as right next to, so that no third thing might be meant.
func wereNear(m *Moment, a, b int, period life.Period) bool {
	const near = 1.5 * recording.NextTo
	for _, s := range m.Stays(a, period.First, period.Last) {
		for _, t := range m.Stays(b, max(s.First, period.First), min(s.Last, period.Last)) {
			if s.Piece != world.None && s.Inside == t.Inside && t.Piece != world.None && planar.Distance(s.At, t.At) <= near {
				return true
			}
		}
	}
	return false
}

// Reveals tells whether the moment that a clue points to has the thing on a piece already, so that no second one is needed.
func (m *Moment) Reveals(c *reference.Clue, thing, piece int) bool {
	if c == nil || c.Neighbour == nil && !c.At(m.Spot(piece)) {
		return false
	}
	period := m.Period(c.When)
	return c.NamesPiece(m.Spot(piece)) || slices.ContainsFunc(m.Stays(thing, period.First, period.Last), func(s life.Stay) bool { return s.Piece == piece })
}
