package tracker

import (
	"slices"

	"rrbench/internal/core/journal"
	"rrbench/internal/core/vocab"
	"rrbench/internal/memory/method"
)

// account is an explained scene with a name for everything.
type account struct {
	*scene
	spots     []journal.Spot // of each piece
	histories []*history
	orders    []order
}

// order is something that the user said, and what it names.
type order struct {
	journal.Utterance
	objects, members, surfaces []string
}

func readOrders(v *vocab.Vocabulary, heard []journal.Utterance) []order {
	orders := make([]order, len(heard))
	for i, u := range heard {
		orders[i] = order{Utterance: u, objects: v.Mentioned(vocab.Object, u.Text), surfaces: v.Mentioned(vocab.Surface, u.Text)}
		orders[i].members = method.ClassMembers(v, u.Text)
	}
	return orders
}

// name gives each thing and piece its likeliest name. The user's words count as evidence:
// what is spoken of exists, and goes by that name in questions.
func (s *scene) name(heard []journal.Utterance, topic method.Topic) *account {
	a := &account{scene: s, orders: readOrders(s.vocab, heard)}
	for _, track := range s.tracks {
		h := s.history(track)
		a.nameThing(h, topic)
		a.histories = append(a.histories, h)
	}
	a.namePieces()
	return a
}

func (a *account) namePieces() {
	favours := make([]map[string]float64, len(a.pieces))
	for p := range favours {
		favours[p] = map[string]float64{}
		for _, o := range a.orders {
			for _, name := range o.surfaces {
				favours[p][name] = spokenSurface
			}
		}
	}
	for _, h := range a.histories {
		stays, at := h.stays(), h.handledAt()
		o := a.orderAt(at, func(o order) bool { return slices.Contains(o.objects, h.name) || slices.Contains(o.members, h.name) })
		if o.destination() != "" && len(stays) > 0 && stays[len(stays)-1].first > at {
			favours[stays[len(stays)-1].piece][o.destination()] = orderedSurface
		}
	}
	for p, favour := range favours {
		a.spots = append(a.spots, a.spot(p, favour))
	}
}

func (a *account) nameThing(h *history, topic method.Topic) {
	favour := map[string]float64{}
	raise := func(names []string, by float64) {
		for _, name := range names {
			favour[name] = max(favour[name], by)
		}
	}
	for name, relevance := range topic.Objects {
		switch relevance {
		case method.Named:
			favour[name] = askedThing
		case method.ClassMate:
			favour[name] = askedClass
		}
	}
	for _, o := range a.orders {
		raise(o.objects, spokenThing)
	}
	current := a.orderFor(h)
	raise(current.objects, orderedThing)
	raise(current.members, orderedClass)
	for i, word := range a.objectNames.words {
		h.odds[i] *= max(1, favour[word])
	}
	h.name = a.objectNames.word(best(normalise(h.odds)))
}

// orderFor finds the command under which the robot handled a thing: the latest that names
// the place where it went, since a job may have been taken up again, or else the latest of all.
func (a *account) orderFor(h *history) order {
	at, stays := h.handledAt(), h.stays()
	if at < 0 || len(stays) == 0 {
		return order{}
	}
	went := a.spot(stays[len(stays)-1].piece, nil).Surface
	o := a.orderAt(at, func(o order) bool { return o.destination() == went && len(h.presses) == 0 })
	if o.Text == "" {
		o = a.orderAt(at, func(order) bool { return true })
	}
	return o
}

// destination is the last surface that an order names, or "".
func (o order) destination() string {
	if len(o.surfaces) == 0 {
		return ""
	}
	return o.surfaces[len(o.surfaces)-1]
}

// orderAt gives the latest fitting order before a frame. There is none before frame -1.
func (a *account) orderAt(frame int, fits func(order) bool) order {
	for _, o := range slices.Backward(a.orders) {
		if frame >= 0 && o.T <= a.time(frame) && fits(o) {
			return o
		}
	}
	return order{}
}

// spot is the likeliest room and name of a piece.
func (s *scene) spot(piece int, favour map[string]float64) journal.Spot {
	names := s.surfaceNames.likelihoods(s.surfaceBallot(s.pieces[piece], nil))
	rooms, _ := s.roomsOf(s.pieces[piece], nil)
	if s.views[s.pieces[piece][0]].name == s.floor {
		return journal.Spot{Room: s.roomNames.word(best(rooms)), Surface: vocab.Floor}
	}
	names[s.floor] = 0
	var spot journal.Spot
	most := 0.0
	for name, word := range s.surfaceNames.words {
		weight := names[name] * max(1, favour[word])
		for room, chance := range rooms {
			if odds := weight * chance * s.suits[room][name]; odds > most {
				spot, most = journal.Spot{Room: s.roomNames.word(room), Surface: word}, odds
			}
		}
	}
	return spot
}
