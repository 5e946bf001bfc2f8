package life

import (
	"errors"
	"math"
	"slices"

	"rrbench/internal/core/journal"
	"rrbench/internal/sim/world"
	"rrbench/internal/sys/lists"
)

// chore is something that happens at a piece while the robot is there.
type chore struct {
	piece int
	// do changes nothing but the world unless it succeeds, since only the world can be undone.
	do func() error
	// otherwise, if set, is what happens after a failure.
	otherwise func()
	// due is the frame from which it can be done, and tries how often more it is tried if it fails.
	due, tries int
}

const (
	// handling is longer than the gap between sampled frames, so one of them shows whatever is done in view.
	handling = 8 * world.FPS
	// Moves that nobody sees, for each thing: in a recorded hour, and in a night.
	unseenRate, nightRate = 0.17, 0.3
)

var (
	errLate    = errors.New("there is no time left for it")
	errNothing = errors.New("there is nothing to do it with")
)

// live plays one period, to its very last frame if it ends at the dock.
func (h *household) live(p Period) error {
	if slices.ContainsFunc(h.Journal.Days, func(d journal.Day) bool { return d.Frame == p.First }) {
		h.wake(p)
	}
	h.deadline = h.frames()
	if p.Docked {
		h.deadline = p.Last - handling
	}
	// Near the end, chores fail for lack of time. Before that, failures in a row are bad luck.
	patience := func() int {
		if p.Last-h.w.Frame() < 2*minute {
			return 25
		}
		return 500
	}
	for failures := 0; h.w.Frame() < p.Last && failures < patience(); failures++ {
		start := h.w.Frame()
		if h.try(h.next()) {
			failures = 0
			h.meanwhile(h.w.Frame() - start)
		}
	}
	if !p.Docked {
		return nil
	}
	if err := h.goToDock(); err != nil {
		return err
	}
	if rest := p.Last - h.w.Frame(); rest < 0 || rest > 2*minute {
		return errors.New("the robot's day does not end on time")
	}
	h.w.Wait(p.Last - h.w.Frame())
	return nil
}

// wake starts a day, after a night in which people have used the house.
func (h *household) wake(p Period) {
	h.w.Wait(p.First - h.w.Frame())
	h.w.SetClock(math.Mod(p.From-journal.Monday, journal.FullDay)/journal.Hour, h.Minutes*minute)
	if p.First == 0 {
		return
	}
	for range int(nightRate * float64(len(h.things))) {
		h.moveUnseen(func(int) bool { return true })
	}
}

// try does a chore, if it can be done whole and leaves time to dock.
func (h *household) try(c chore) bool {
	err := h.w.Try(c.do)
	if err != nil && c.otherwise != nil {
		c.otherwise()
	}
	if err != nil && c.tries > 0 {
		if !errors.Is(err, errLate) {
			c.tries--
		}
		c.due = h.w.Frame() + minute/2
		h.planned = append(h.planned, c)
	}
	return err == nil
}

// perform runs the steps of a chore in turn, and fails if the robot could not then dock in time.
func (h *household) perform(steps ...func() error) error {
	for _, step := range steps {
		if err := step(); err != nil {
			return err
		}
	}
	if h.w.Frame() < h.deadline-2*minute {
		return nil
	}
	// The dock is tried, and then undone by the error.
	var arrival int
	_ = h.w.Try(h.goToDock, func() error {
		arrival = h.w.Frame()
		return errLate
	})
	if arrival == 0 || arrival > h.deadline {
		return errLate
	}
	return nil
}

// next takes the nearest chore from the agenda, though none waits for ever.
func (h *household) next() chore {
	const horizon = 12
	waiting := h.planned[:0]
	for _, c := range h.planned {
		if c.due <= h.w.Frame() {
			h.agenda = append(h.agenda, c)
		} else {
			waiting = append(waiting, c)
		}
	}
	h.planned = waiting
	for len(h.agenda) < horizon {
		h.agenda = append(h.agenda, h.invent())
	}
	cost := func(i int) float64 {
		c := h.agenda[i]
		if c.piece == world.None {
			return -1
		}
		distance := h.w.Distance(h.w.Robot().At, c.piece)
		if h.house.Furniture[c.piece].Room != h.w.Room() || distance < 1 {
			distance += 4 // it has just been here
		}
		return distance + 0.4*float64(i)
	}
	best := slices.MinFunc(lists.Indices(len(h.agenda)), func(a, b int) int { return int(100 * (cost(a) - cost(b))) })
	c := h.agenda[best]
	h.agenda = slices.Delete(h.agenda, best, best+1)
	return c
}

// invent draws a chore. The weights are about how many are tried in an hour.
func (h *household) invent() chore {
	type option struct {
		weight float64
		make   func() chore
	}
	chosen, _ := weighted(h.rng, []option{
		{62, h.patrol}, {6, h.passBy}, {24, h.take}, {10, h.bring}, {9, h.stow}, {28, h.putAway}, {9, h.tidy}, {7, h.lookInside}, {5, h.peek}, {2, h.errand},
	}, func(o option) float64 { return o.weight })
	return chosen.make()
}

// meanwhile lets people do what the robot could not see in some frames.
func (h *household) meanwhile(frames int) {
	for person, place := range h.bound {
		if place != nil && h.unseen(place.Piece) {
			if h.w.Leave(person, *place) != nil {
				_ = h.w.Leave(person, outOfTheHouse) // which always has room
			}
			h.bound[person] = nil
		}
	}
	expected := unseenRate * float64(len(h.things)*frames) / (60 * minute)
	for range int(expected + h.rng.Float64()) {
		h.w.Wait(1)
		h.moveUnseen(h.unseen)
	}
}

// moveUnseen has somebody move a thing between two hidden places, now and then into a container or out of the house.
func (h *household) moveUnseen(hidden func(piece int) bool) {
	const goesOut = 0.07
	thing, ok := weighted(h.rng, h.allThings(), func(thing int) float64 {
		if h.things[thing].identical {
			return 0
		}
		return h.mobility(thing)
	})
	if !ok || !hidden(h.w.Rest(thing).Piece) {
		return
	}
	place, ok := h.nextPlace(thing, func(place world.Target) bool { return hidden(place.Piece) })
	if h.chance(goesOut) && !h.isContainer(thing) && !h.w.Rest(thing).Away {
		place, ok = outOfTheHouse, true
	}
	if ok {
		_ = h.w.Jump(h.somebody(), thing, place) // if it does not fit, it stays
	}
}

// somebody is the actor of what no camera saw.
func (h *household) somebody() int { return len(h.bound) }

func (h *household) say(text string) journal.Utterance {
	said := journal.Utterance{T: h.Journal.Time(h.w.Frame()), Text: text}
	h.Journal.Utterances = append(h.Journal.Utterances, said)
	return said
}
