package tracker

import (
	"math"
	"slices"

	"rrbench/internal/sys/lists"
)

// locate finds the room of every frame and view. The rooms form a hidden Markov chain, of
// which the writer's word and the pieces seen at other times are evidence.
func (s *scene) locate() {
	evidence := lists.Map(s.frames, func(f frame) []float64 { return s.heardRoom(s.roomNames.number(f.Room)) })
	s.weighPieces(evidence)
	s.roomChances = s.smooth(evidence)
	for i := range s.views {
		v := &s.views[i]
		if v.here {
			v.chances = s.roomChances[v.frame]
		} else {
			v.chances = normalise(s.heardRoom(v.room))
		}
		v.likeliest = best(v.chances)
	}
}

// heardRoom gives how well each room would explain the writer's word for it.
func (s *scene) heardRoom(word int) []float64 {
	odds := slices.Repeat([]float64{1}, len(s.roomNames.words))
	if word != missing {
		odds[word] = math.Exp(s.roomNames.right)
	}
	return odds
}

// weighPieces lets a piece that is known by the things on it tell which room it is seen in.
func (s *scene) weighPieces(evidence [][]float64) {
	for _, piece := range s.pieces {
		for _, i := range piece {
			v := &s.views[i]
			if !v.here || len(v.sightings) == 0 {
				continue
			}
			votes := slices.Repeat([]float64{1}, len(s.roomNames.words))
			for _, j := range piece {
				if other := &s.views[j]; other.frame < v.frame-2 || other.frame > v.frame+2 {
					votes[other.likeliest]++
				}
			}
			for room, n := range votes {
				evidence[v.frame][room] *= math.Pow(n, recognised)
			}
		}
	}
}

// smooth is the forward-backward algorithm.
func (s *scene) smooth(evidence [][]float64) [][]float64 {
	past := s.pass(evidence, 0, 1)
	future := s.pass(evidence, len(evidence)-1, -1)
	for i, chances := range evidence {
		for room := range chances {
			chances[room] *= past[i][room] * future[i][room]
		}
		normalise(chances)
	}
	return evidence
}

// pass gives what the frames on one side tell of each frame.
func (s *scene) pass(evidence [][]float64, first, step int) (told [][]float64) {
	rooms := len(s.roomNames.words)
	told = make([][]float64, len(evidence))
	belief := make([]float64, rooms)
	for i := first; 0 <= i && i < len(evidence); i += step {
		stay := 0.0
		if i != first {
			stay = math.Exp(-math.Abs(s.time(i)-s.time(i-step)) / roomStay)
		}
		told[i] = make([]float64, rooms)
		for room := range belief {
			told[i][room] = stay*belief[room] + (1-stay)/float64(rooms)
			belief[room] = told[i][room] * evidence[i][room]
		}
		normalise(belief)
	}
	return told
}
