package generate

import (
	"slices"

	"github.com/paulmach/orb"
	"github.com/paulmach/orb/planar"

	"rrbench/internal/core/fact"
	"rrbench/internal/data/life"
	"rrbench/internal/data/recording"
	"rrbench/internal/data/reference"
	"rrbench/internal/sim/world"
	"rrbench/internal/sys/lists"
)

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
	meant := m.onSide(c, neighbour, period)
	return lists.Where(things, func(thing int) bool { return slices.Contains(meant, thing) })
}

// onSide lists whatever any sampled frame of a period has next to a neighbour, on the clue's side.
func (m *Moment) onSide(c *reference.Clue, neighbour int, period life.Period) []int {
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
	return meant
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
