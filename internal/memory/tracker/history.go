package tracker

import (
	"slices"

	"rrbench/internal/core/journal"
)

// history is one thing's track, cut into the stretches that it spent in one place.
type history struct {
	track  []int
	names  votes
	colour string
	// odds are those of each name, and name is the one in use.
	odds      []float64
	name      string
	intervals []interval
	// presses holds the first frame of each.
	presses []int
}

// interval is a run of frames spent on one piece, or in the gripper.
type interval struct {
	piece       int
	first, last int
	inside      bool
	// sightings is empty if the place was worked out from where the robot stood.
	sightings []int
}

func (h *history) thing() journal.Thing { return journal.Thing{Category: h.name, Colour: h.colour} }

// stays leaves out the intervals in the gripper.
func (h *history) stays() []interval {
	return slices.DeleteFunc(slices.Clone(h.intervals), func(p interval) bool { return p.piece == inHand })
}

func (s *scene) history(track []int) *history {
	names, colours := s.thingVotes(track, nil, nil)
	h := &history{track: track, names: names, odds: s.objectNames.likelihoods(names)}
	if len(colours) > 0 {
		h.colour = s.colours.word(best(s.colours.likelihoods(colours)))
	}
	for n, i := range track {
		seen := &s.sightings[i]
		if n == 0 || s.placeOf(i) != s.placeOf(track[n-1]) {
			h.intervals = append(h.intervals, interval{piece: s.placeOf(i), first: seen.frame})
		}
		last := &h.intervals[len(h.intervals)-1]
		last.last, last.inside, last.sightings = seen.frame, seen.depth == 1, append(last.sightings, i)
	}
	s.completeCarry(h)
	h.presses = s.presses(track)
	return h
}

// completeCarry supplies the place of a thing that was overlooked where it was picked up
// or put down: the furniture that the robot then faced.
func (s *scene) completeCarry(h *history) {
	if first := h.intervals[0]; first.piece == inHand {
		if piece, ok := s.faced(first.first-1, first.first); ok {
			h.intervals = slices.Insert(h.intervals, 0, interval{piece: piece, first: max(0, first.first-1), last: max(0, first.first-1)})
		}
	}
	if last := h.intervals[len(h.intervals)-1]; last.piece == inHand && last.last+1 < len(s.frames) {
		if piece, ok := s.faced(last.last+1, last.last+2); ok {
			h.intervals = append(h.intervals, interval{piece: piece, first: last.last + 1, last: last.last + 1})
		}
	}
}

// faced is the piece most in view over some frames.
func (s *scene) faced(first, last int) (piece int, ok bool) {
	weights := make([]float64, len(s.pieces))
	for _, v := range s.views {
		if first <= v.frame && v.frame <= last && v.here {
			weights[v.piece] += 1 + v.missOdds(0)/2 + 10*v.missOdds(1)
			ok = true
		}
	}
	if !ok {
		return 0, false
	}
	return best(weights), true
}

// presses finds the runs of frames with the button down.
func (s *scene) presses(track []int) []int {
	var frames []int
	last := -2
	for _, i := range track {
		seen := s.sightings[i]
		if seen.pressed {
			if seen.frame > last+1 {
				frames = append(frames, seen.frame)
			}
			last = seen.frame
		}
	}
	return frames
}

// handledAt is the frame at which the robot first picked the thing up or pressed it, or -1.
func (h *history) handledAt() int {
	if i := slices.IndexFunc(h.intervals, func(p interval) bool { return p.piece == inHand }); i >= 0 {
		return h.intervals[i].first
	}
	if len(h.presses) > 0 {
		return h.presses[0]
	}
	return -1
}
