package life

import (
	"fmt"

	"rrbench/internal/sim/world"
	"rrbench/internal/sys/lists"
)

// The robot's own chores.

// patrol looks over the next piece of its round.
func (h *household) patrol() chore {
	if len(h.round) == 0 {
		h.round = lists.Shuffled(h.rng, h.pieces)
	}
	piece := h.round[0]
	h.round = h.round[1:]
	return chore{piece: piece, do: func() error { return h.perform(h.survey(piece), h.scan(h.between(5*world.FPS, 10*world.FPS))) }}
}

// errand is a patrol that somebody asked for.
func (h *household) errand() chore {
	c := h.patrol()
	text := fmt.Sprintf(lists.OneOf(h.rng, errands), Describe(h.house, c.piece))
	return chore{piece: world.None, do: func() error {
		start := h.Journal.Time(h.w.Frame())
		err := c.do()
		if err == nil {
			h.say(text)
			h.Journal.Utterances[len(h.Journal.Utterances)-1].T = start
		}
		return err
	}}
}

// tidy carries a thing to another of its places.
func (h *household) tidy() chore {
	from := lists.OneOf(h.rng, h.pieces)
	return chore{piece: from, do: func() error {
		thing, ok := weighted(h.rng, h.at(world.Target{Piece: from}), func(thing int) float64 {
			if t := h.things[thing]; t.identical || t.custom != nil || h.isContainer(thing) {
				return 0
			}
			return h.mobility(thing)
		})
		if !ok {
			return errNothing
		}
		to, ok := h.nextPlace(thing, func(world.Target) bool { return true })
		if !ok {
			return errNothing
		}
		return h.carry(thing, to)
	}}
}

func (h *household) carry(thing int, to world.Target) error {
	w := h.w
	steps := []func() error{func() error { return w.GoToThing(thing) }, func() error { return w.Pick(thing) }, h.scan(handling - 3*world.FPS)}
	place := func() error { return w.Place(to) }
	if to.Inside {
		return h.perform(append(steps, h.open(to.Piece), place, h.scan(handling), h.shut(to.Piece))...)
	}
	return h.perform(append(steps, place, h.survey(to.Piece), h.scan(handling))...)
}

// lookInside opens a drawer or the fridge.
func (h *household) lookInside() chore {
	piece, ok := weighted(h.rng, h.pieces, func(piece int) float64 {
		if h.w.Opens(piece) {
			return 1
		}
		return 0
	})
	if !ok {
		return h.patrol()
	}
	return chore{piece: piece, do: func() error { return h.perform(h.open(piece), h.scan(handling), h.shut(piece)) }}
}

// peek lifts the lid of a bag or a box.
func (h *household) peek() chore {
	container := h.lidded()
	return chore{piece: h.w.Rest(container).Piece, do: func() error {
		if h.w.Rest(container).Piece == world.None {
			return errNothing
		}
		return h.perform(func() error { return h.w.GoToThing(container) }, func() error { return h.w.Peek(container, handling) })
	}}
}

func (h *household) lidded() int {
	return lists.OneOf(h.rng, lists.Where(h.allThings(), func(thing int) bool { return h.catalog.Object(h.things[thing].category).Lidded }))
}

// Steps of chores.

func (h *household) survey(piece int) func() error {
	return func() error { return h.w.Survey(piece, false) }
}

// standBack leaves room for a person at the piece.
func (h *household) standBack(piece int) func() error {
	return func() error { return h.w.Survey(piece, true) }
}

func (h *household) scan(frames int) func() error {
	return func() error {
		h.w.Scan(frames)
		return nil
	}
}

func (h *household) open(piece int) func() error { return func() error { return h.w.Open(piece) } }
func (h *household) shut(piece int) func() error { return func() error { return h.w.Close(piece) } }
