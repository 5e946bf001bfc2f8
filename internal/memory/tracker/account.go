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
	commands  []command
}

// command is something that the user said, and what it names.
type command struct {
	journal.Utterance
	objects, members, surfaces []string
}

func readCommands(v *vocab.Vocabulary, heard []journal.Utterance) []command {
	commands := make([]command, len(heard))
	for i, u := range heard {
		commands[i] = command{Utterance: u, objects: v.Mentioned(vocab.Object, u.Text), surfaces: v.Mentioned(vocab.Surface, u.Text)}
		commands[i].members = method.ClassMembers(v, u.Text)
	}
	return commands
}

// name gives each thing and piece its likeliest name. The user's words count as evidence:
// what is spoken of exists, and goes by that name in questions.
func (s *scene) name(heard []journal.Utterance, topic method.Topic) *account {
	a := &account{scene: s, commands: readCommands(s.vocab, heard)}
	for _, track := range s.tracks {
		h := s.history(track)
		a.nameThing(h, topic)
		a.histories = append(a.histories, h)
	}
	a.namePieces()
	return a
}

func (a *account) namePieces() {
	priors := make([]map[string]float64, len(a.pieces))
	for p := range priors {
		priors[p] = map[string]float64{}
		for _, c := range a.commands {
			for _, name := range c.surfaces {
				priors[p][name] = spokenSurface
			}
		}
	}
	for _, h := range a.histories {
		stays, at := h.stays(), h.handledAt()
		c := a.commandAt(at, func(c command) bool { return slices.Contains(c.objects, h.name) || slices.Contains(c.members, h.name) })
		if c.destination() != "" && len(stays) > 0 && stays[len(stays)-1].first > at {
			priors[stays[len(stays)-1].piece][c.destination()] = orderedSurface
		}
	}
	for p, prior := range priors {
		a.spots = append(a.spots, a.spot(p, prior))
	}
}

func (a *account) nameThing(h *history, topic method.Topic) {
	prior := map[string]float64{}
	raise := func(names []string, by float64) {
		for _, name := range names {
			prior[name] = max(prior[name], by)
		}
	}
	for name, relevance := range topic.Objects {
		switch relevance {
		case method.Named:
			prior[name] = askedThing
		case method.ClassMate:
			prior[name] = askedClass
		}
	}
	for _, c := range a.commands {
		raise(c.objects, spokenThing)
	}
	current := a.commandFor(h)
	raise(current.objects, orderedThing)
	raise(current.members, orderedClass)
	for i, word := range a.objectNames.words {
		h.odds[i] *= max(1, prior[word])
	}
	h.name = a.objectNames.word(best(normalise(h.odds)))
}

// commandFor finds the command under which the robot handled a thing: the latest that names
// the place where it went, since a job may have been taken up again, or else the latest of all.
func (a *account) commandFor(h *history) command {
	at, stays := h.handledAt(), h.stays()
	if at < 0 || len(stays) == 0 {
		return command{}
	}
	went := a.spot(stays[len(stays)-1].piece, nil).Surface
	c := a.commandAt(at, func(c command) bool { return c.destination() == went && len(h.presses) == 0 })
	if c.Text == "" {
		c = a.commandAt(at, func(command) bool { return true })
	}
	return c
}

// destination is the last surface that a command names, or "".
func (c command) destination() string {
	if len(c.surfaces) == 0 {
		return ""
	}
	return c.surfaces[len(c.surfaces)-1]
}

// commandAt gives the latest fitting command before a frame. There is none before frame -1.
func (a *account) commandAt(frame int, fits func(command) bool) command {
	for _, c := range slices.Backward(a.commands) {
		if frame >= 0 && c.T <= a.time(frame) && fits(c) {
			return c
		}
	}
	return command{}
}

// spot is the likeliest room and name of a piece.
func (s *scene) spot(piece int, prior map[string]float64) journal.Spot {
	names := s.surfaceNames.likelihoods(s.surfaceVotes(s.pieces[piece], nil))
	rooms, _ := s.roomsOf(s.pieces[piece], nil)
	if s.views[s.pieces[piece][0]].name == s.floor {
		return journal.Spot{Room: s.roomNames.word(best(rooms)), Surface: vocab.Floor}
	}
	names[s.floor] = 0
	for name, word := range s.surfaceNames.words {
		names[name] *= max(1, prior[word])
	}
	return journal.Spot{Room: s.roomNames.word(best(rooms)), Surface: s.surfaceNames.word(best(names))}
}
