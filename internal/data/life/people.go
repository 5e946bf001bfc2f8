package life

import (
	"slices"

	"rrbench/internal/sim/world"
	"rrbench/internal/sys/lists"
)

// What people do in the robot's view.

// idle lists the people with a free hand.
func (h *household) idle() []int {
	return lists.Where(lists.Indices(len(h.bound)), func(person int) bool { return h.w.Holds(person) == world.None })
}

// by gives a chore to any person with a free hand.
func (h *household) by(piece int, do func(person int) error) chore {
	return chore{piece: piece, tries: 1, do: func() error {
		idle := h.idle()
		if len(idle) == 0 {
			return errNothing
		}
		return do(lists.OneOf(h.rng, idle))
	}}
}

// passBy has a person come up to a piece and touch nothing.
func (h *household) passBy() chore {
	piece := lists.OneOf(h.rng, h.sociable)
	return h.by(piece, func(person int) error {
		return h.perform(h.standBack(piece), func() error { return h.w.Pass(person, piece, h.between(2*world.FPS, handling)) })
	})
}

// take has a person carry a thing off.
func (h *household) take() chore {
	lying := func(thing int) float64 {
		if rest := h.w.Rest(thing); rest.Piece == world.None || rest.Inside || h.w.Container(thing) != world.None {
			return 0
		}
		if h.things[thing].identical {
			return 2 * h.mobility(thing) // as it is moved in no other way
		}
		return h.mobility(thing)
	}
	thing, ok := weighted(h.rng, h.allThings(), lying)
	if !ok {
		return h.patrol()
	}
	piece := h.w.Rest(thing).Piece
	return h.by(piece, func(person int) error {
		if lying(thing) == 0 || h.w.Rest(thing).Piece != piece {
			return errNothing
		}
		return h.takeAway(person, thing)
	})
}

// takeAway shows a person taking a thing. The robot may see where they put it, or not.
func (h *household) takeAway(person, thing int) error {
	const followed = 0.3
	t, from := h.things[thing], h.w.Rest(thing).Piece
	inView := t.identical || t.custom == nil && h.chance(followed)
	to, ok := h.nextPlace(thing, func(place world.Target) bool { return !inView || onTop(place) })
	if !ok {
		return errNothing
	}
	err := h.perform(h.standBack(from), h.scan(h.between(0, 3*world.FPS)), func() error { return h.w.Take(person, thing, handling) }, h.scan(handling))
	switch {
	case err != nil:
	case inView:
		h.follow(person, to, 3)
	default:
		h.bound[person] = &to
	}
	return err
}

// follow plans that the robot sees a person put down what they hold. If that keeps failing, they do it unseen.
func (h *household) follow(person int, to world.Target, tries int) {
	c := chore{piece: to.Piece}
	c.do = func() error { return h.perform(h.standBack(to.Piece), h.putDown(person, to), h.scan(handling)) }
	c.otherwise = func() {
		if other, ok := h.nextPlace(h.w.Holds(person), onTop); ok && tries > 1 {
			h.follow(person, other, tries-1)
		} else {
			h.bound[person] = &to
		}
	}
	h.agenda = slices.Insert(h.agenda, 0, c)
}

func (h *household) putDown(person int, to world.Target) func() error {
	return func() error { return h.w.Bring(person, to, handling) }
}

// deliver has a person come with a thing from out of sight, and put it down. Its weight chooses the thing.
func (h *household) deliver(person, piece int, to world.Target, things []int, weight func(thing int) float64) error {
	fetch := func() error {
		thing, ok := weighted(h.rng, things, func(thing int) float64 {
			if rest := h.w.Rest(thing); rest.Held || rest.Piece != world.None && rest.Room == h.w.Room() {
				return 0
			}
			return weight(thing)
		})
		if !ok || !h.unseen(h.w.Rest(thing).Piece) {
			return errNothing
		}
		h.w.Fetch(person, thing)
		return nil
	}
	return h.perform(h.standBack(piece), fetch, h.putDown(person, to), h.scan(handling))
}

// casual is the weight of a thing that may be brought anywhere. Those with a custom are put away by it.
func (h *household) casual(thing, piece int) float64 {
	t := h.things[thing]
	if t.custom != nil || t.identical || !slices.ContainsFunc(t.places, func(p world.Target) bool { return p.Piece == piece && onTop(p) }) {
		return 0
	}
	return h.mobility(thing)
}

// bring has a person leave something on a piece.
func (h *household) bring() chore {
	to := world.Target{Piece: lists.OneOf(h.rng, h.sociable)}
	return h.by(to.Piece, func(person int) error {
		return h.deliver(person, to.Piece, to, lists.Shuffled(h.rng, h.allThings())[:len(h.things)/4], func(thing int) float64 {
			weight := h.casual(thing, to.Piece)
			if weight == 0 || !h.hasRoom(thing, to, 1) {
				return 0
			}
			if h.things[thing].home.Piece == to.Piece {
				return 8 * weight
			}
			return weight
		})
	})
}

// stow has a person put something small in a bag, a box or a tray.
func (h *household) stow() chore {
	container := lists.OneOf(h.rng, append(lists.Where(h.allThings(), h.isContainer), h.lidded(), h.lidded(), h.lidded(), h.lidded()))
	return h.by(h.w.Rest(container).Piece, func(person int) error {
		piece := h.w.Rest(container).Piece
		if piece == world.None {
			return errNothing
		}
		return h.deliver(person, piece, world.Target{Piece: piece, Into: &container}, h.allThings(), func(thing int) float64 {
			if t := h.things[thing]; t.custom != nil || t.identical || t.forJobs || !h.w.FitsContainer(thing) {
				return 0
			}
			return h.mobility(thing)
		})
	})
}
