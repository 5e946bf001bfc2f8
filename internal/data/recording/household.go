package recording

import (
	"math"
	"slices"

	"github.com/paulmach/orb"
	"github.com/paulmach/orb/planar"

	"rrbench/internal/core/fact"
	"rrbench/internal/core/journal"
	"rrbench/internal/sim/house"
	"rrbench/internal/sim/render"
	"rrbench/internal/sim/route"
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
		var loose []int
		for _, a := range s.On {
			if container := state.Container(a.Instance); container != world.None {
				sight.Within = append(sight.Within, [2]int{a.Instance, container})
			} else {
				loose = append(loose, a.Instance)
			}
		}
		addNeighbours(sight, state, loose)
	}
}

// addNeighbours pairs those things of one surface that lie close, and those that lie side by side with none between.
func addNeighbours(sight *fact.Sight, state world.State, things []int) {
	const sideBySide, farthest = 0.7, 0.6
	apart := func(a, b int) float64 { return planar.Distance(state.Things[a].Ground(), state.Things[b].Ground()) }
	for n, a := range things {
		for m, b := range things {
			if m < n && apart(a, b) <= NextTo {
				sight.Beside = append(sight.Beside, [2]int{a, b})
			}
			between := func(c int) bool { return max(apart(a, c), apart(b, c)) < apart(a, b) }
			if a != b && apart(a, b) <= farthest && !slices.ContainsFunc(things, between) &&
				Leftness(state.Robot, state.Things[a].Ground(), state.Things[b].Ground()) >= sideBySide {
				sight.Left = append(sight.Left, [2]int{a, b})
			}
		}
	}
}

// Leftness is 1 for a point squarely to the left of another as the robot sees them, 0 for one behind or before it, and -1 on the right.
func Leftness(robot world.Robot, point, other orb.Point) float64 {
	eye := robot.Eye()
	between := orb.Point{(point[0] + other[0]) / 2, (point[1] + other[1]) / 2}
	return math.Sin(route.Bearing(other, point) - route.Bearing(orb.Point{eye[0], eye[1]}, between))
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
