package recording

import (
	"slices"

	"github.com/paulmach/orb"
	"github.com/paulmach/orb/planar"

	"rrbench/internal/core/fact"
	"rrbench/internal/core/journal"
	"rrbench/internal/sim/house"
	"rrbench/internal/sim/render"
	"rrbench/internal/sim/world"
)

// NextTo is how far apart, in metres, the middles of two things may be for one to lie right next to the other.
const NextTo = 0.3

// addHousehold adds what only a lived-in home has: people, containers, neighbours, and surfaces seen whole.
func addHousehold(sight *fact.Sight, scene *world.Scene, state world.State, view world.Coverage, visible []int) {
	seen := func(thing int) *fact.Seen {
		if !slices.Contains(visible, thing) {
			return nil
		}
		return &fact.Seen{Thing: scene.Things[thing], Instance: thing}
	}
	crowded := false
	for i, figure := range state.People {
		if view.People[i].Pixels < Visible {
			continue
		}
		crowded = true
		person := fact.Person{Colour: scene.People[i].Colour, Holding: seen(figure.Holding), Pushing: seen(figure.Pressing)}
		if below := scene.Below(state, figure.Hand); below.Piece != world.None && !figure.Walking {
			person.Over = scene.Spot(scene.On(below.Piece))
		}
		sight.People = append(sight.People, person)
	}
	for i := range sight.Surfaces {
		s := &sight.Surfaces[i]
		s.Whole = s.Instance >= 0 && !crowded && showsWhole(scene.House, state.Robot, s.Instance)
		for n, a := range s.On {
			if container := state.Container(a.Instance); container != world.None {
				sight.Within = append(sight.Within, [2]int{a.Instance, container})
			}
			for _, b := range s.On[:n] {
				loose := state.Container(a.Instance) == world.None && state.Container(b.Instance) == world.None
				if loose && planar.Distance(state.Things[a.Instance].Ground(), state.Things[b.Instance].Ground()) <= NextTo {
					sight.Beside = append(sight.Beside, [2]int{a.Instance, b.Instance})
				}
			}
		}
	}
}

// showsWhole tells whether the robot stands near a piece with all of its top in the main camera's picture.
func showsWhole(h *house.House, robot world.Robot, piece int) bool {
	const near = 2.4
	p := h.Furniture[piece]
	kind := p.Kind()
	for _, block := range p.Blocks {
		deck, ok := kind.Deck(block.Size())
		if !ok || planar.Distance(robot.At, block.Centre) > near {
			return false
		}
		for _, corner := range []orb.Point{deck.Area.Min, deck.Area.Max, deck.Area.LeftTop(), deck.Area.RightBottom()} {
			at := block.Point(corner)
			if !render.Frames(robot, journal.Exo1, [3]float64{at[0], at[1], deck.Height}) {
				return false
			}
		}
	}
	return h.RoomAt(robot.At) == p.Room
}
