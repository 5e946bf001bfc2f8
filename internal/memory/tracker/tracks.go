package tracker

import (
	"slices"

	"rrbench/internal/core/fact"
)

// guessTracks takes things of the same name and colour for one thing, unless some frame
// shows several of them. Those are followed by their places.
func (s *scene) guessTracks() {
	var tracks [][]int
	for _, alike := range groupBy(len(s.sightings),
		func(i int) [2]int { return [2]int{s.sightings[i].name, s.sightings[i].colour} },
		func(int, int) bool { return false }) {
		if len(slices.CompactFunc(slices.Clone(alike), s.sameFrame)) == len(alike) {
			tracks = append(tracks, alike)
		} else {
			tracks = append(tracks, s.tellApart(alike)...)
		}
	}
	s.setTracks(tracks)
}

func (s *scene) sameFrame(a, b int) bool { return s.sightings[a].frame == s.sightings[b].frame }

// tellApart follows things that look the same. In each frame, those that stayed where they
// were are matched first, and then those that went into or out of the gripper.
func (s *scene) tellApart(sightings []int) (tracks [][]int) {
	surface := func(i int) int {
		if v := s.sightings[i].view; v != inHand {
			return s.views[v].name
		}
		return len(s.surfaceNames.words)
	}
	extend := func(i int, fits func(last int) bool) bool {
		for t, track := range slices.Backward(tracks) {
			if last := track[len(track)-1]; !s.sameFrame(last, i) && fits(last) {
				tracks = append(slices.Delete(tracks, t, t+1), append(track, i)) // the latest seen come last
				return true
			}
		}
		return false
	}
	for len(sightings) > 0 {
		var unmatched []int
		for first := sightings[0]; len(sightings) > 0 && s.sameFrame(first, sightings[0]); sightings = sightings[1:] {
			if i := sightings[0]; !extend(i, func(last int) bool { return surface(last) == surface(i) }) {
				unmatched = append(unmatched, i)
			}
		}
		for _, i := range unmatched {
			if !extend(i, func(last int) bool { return s.sightings[last].view == inHand || s.sightings[i].view == inHand }) {
				tracks = append(tracks, []int{i})
			}
		}
	}
	return tracks
}

func (s *scene) settleTracks() {
	s.setTracks(grouping{
		score:    s.scoreTrack,
		together: func(a, b int) bool { return s.placeOf(a) == s.placeOf(b) },
		might: func(part, track []int) bool {
			a := &s.sightings[part[0]]
			return slices.ContainsFunc(track, func(i int) bool { return s.sightings[i].colour == a.colour || s.sightings[i].name == a.name })
		},
	}.settle(s.tracks))
}

func (s *scene) setTracks(tracks [][]int) {
	s.tracks = tracks
	for _, track := range tracks {
		previous := -1
		for _, i := range track {
			s.sightings[i].previous, s.sightings[i].next = previous, -1
			if previous >= 0 {
				s.sightings[previous].next = i
			}
			previous = i
		}
	}
}

// placeOf is the piece on which a sighting lies, or inHand.
func (s *scene) placeOf(sighting int) int {
	if v := s.sightings[sighting].view; v != inHand {
		return s.views[v].piece
	}
	return inHand
}

func (s *scene) thingVotes(track []int, names, colours votes) (votes, votes) {
	for _, i := range track {
		names, colours = names.add(s.sightings[i].name, 1), colours.add(s.sightings[i].colour, 1)
	}
	return names, colours
}

func (s *scene) scoreTrack(track []int) float64 {
	score := newThing + s.scoreEnds(&s.sightings[track[0]], &s.sightings[track[len(track)-1]])
	for n, i := range track[1:] {
		a, b := &s.sightings[track[n]], &s.sightings[i]
		if a.frame == b.frame {
			score += s.clash
		} else {
			score += s.scoreStep(a, b)
		}
	}
	var nameVotes, colourVotes [8]vote
	names, colours := s.thingVotes(track, nameVotes[:0], colourVotes[:0])
	return score + s.objectNames.agreement(names) + s.colours.agreement(colours)
}

// scoreEnds charges a track for the views that should have shown the thing before it was
// first seen and after it was last seen. This is what ties a thing that is missing here to
// one that turned up there.
func (s *scene) scoreEnds(first, last *sighting) (score float64) {
	if first.view != inHand {
		score -= min(s.views[first.view].before[first.depth], maxMissed)
	} else if first.frame > 0 {
		score += fromNowhere
	}
	if last.view != inHand {
		score -= min(s.views[last.view].after[last.depth], maxMissed)
	} else if last.frame < len(s.frames)-1 {
		score += fromNowhere
	}
	return score
}

func (s *scene) scoreStep(a, b *sighting) float64 {
	quick := s.time(b.frame)-s.time(a.frame) <= soon
	switch {
	case a.view == inHand && b.view == inHand && !quick:
		return heldAgain
	case (a.view == inHand || b.view == inHand) && quick:
		return handled
	case a.view == inHand && s.faces(s.views[b.view].piece, a.frame+1), b.view == inHand && s.faces(s.views[a.view].piece, b.frame-1):
		return handledUnseen
	case a.view == inHand || b.view == inHand:
		return handledAfar
	}
	from, to := &s.views[a.view], &s.views[b.view]
	if from.piece != to.piece {
		return s.jump(a, b)
	}
	return stayed - min(to.before[a.depth]-from.before[a.depth]-from.missOdds(a.depth), maxMissed)
}

// jump is the log odds of a change of place in which the thing was not seen in the gripper.
func (s *scene) jump(a, b *sighting) float64 {
	gap := s.time(b.frame) - s.time(a.frame)
	switch {
	case s.views[b.view].name == s.floor && gap <= 2*soon:
		return fell
	case gap <= fact.Glance:
		return leapt
	}
	return s.shifted
}

// faces tells whether a piece was in view at a frame or next to it.
func (s *scene) faces(piece, frame int) bool {
	for _, pieces := range s.inView[max(0, frame-1):min(frame+2, len(s.inView))] {
		if slices.Contains(pieces, piece) {
			return true
		}
	}
	return false
}
