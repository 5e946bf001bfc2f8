package tracker

import (
	"math"
	"slices"
)

// usualRooms is common sense about furniture. A piece that is not listed suits any room.
var usualRooms = map[string][]string{
	"armchair":        {"bedroom", "living room"},
	"bed":             {"bedroom"},
	"chair":           {"bedroom", "kitchen", "living room"},
	"clothes dryer":   {"bathroom", "kitchen"},
	"coffee table":    {"living room"},
	"countertop":      {"kitchen"},
	"desk":            {"bedroom", "living room"},
	"dresser":         {"bedroom", "living room"},
	"fridge":          {"kitchen"},
	"laundry basket":  {"bathroom", "bedroom"},
	"sink":            {"bathroom", "kitchen"},
	"sofa":            {"living room"},
	"table":           {"kitchen", "living room"},
	"toilet":          {"bathroom"},
	"tv stand":        {"bedroom", "living room"},
	"washing machine": {"bathroom", "kitchen"},
}

func furnishings(rooms, surfaces *naming) [][]float64 {
	suits := make([][]float64, len(rooms.words))
	for r, room := range rooms.words {
		for _, name := range surfaces.words {
			share := 1.0
			if usual, listed := usualRooms[name]; listed && !slices.Contains(usual, room) && isHome(room) {
				share = outOfPlace
			}
			suits[r] = append(suits[r], share)
		}
		normalise(suits[r])
	}
	return suits
}

func isHome(room string) bool {
	return slices.Contains([]string{"bathroom", "bedroom", "kitchen", "living room"}, room)
}

// locate finds the room of every frame and view. The rooms form a hidden Markov chain, of
// which the writer's word and the furniture in view are evidence.
func (s *scene) locate() {
	evidence := make([][]float64, len(s.frames))
	for i, f := range s.frames {
		evidence[i] = s.heardRoom(s.roomNames.number(f.Room))
	}
	for i := range s.views {
		v := &s.views[i]
		if v.here {
			s.weighFurniture(evidence[v.frame], v)
		} else {
			v.chances = s.heardRoom(v.room)
		}
	}
	s.weighPieces(evidence)
	s.whereabouts = s.smooth(evidence)
	for i := range s.views {
		v := &s.views[i]
		if v.here {
			v.chances = s.whereabouts[v.frame]
		}
		v.likeliest = best(v.chances)
	}
}

func (s *scene) heardRoom(room int) []float64 {
	chances := slices.Repeat([]float64{1}, len(s.roomNames.words))
	if room != unsaid {
		chances[room] = math.Exp(s.roomNames.right)
	}
	return normalise(chances)
}

func (s *scene) weighFurniture(chances []float64, v *view) {
	if v.name == s.floor || v.name == unsaid {
		return
	}
	for room := range chances {
		chances[room] *= (1-furnitureSlip)*s.suits[room][v.name] + furnitureSlip/float64(len(s.surfaceNames.words))
	}
	normalise(chances)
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
	rooms := len(s.roomNames.words)
	// pass gives what the frames on one side tell of each frame.
	pass := func(first, step int) [][]float64 {
		told := make([][]float64, len(evidence))
		belief := slices.Repeat([]float64{1}, rooms)
		for i := first; 0 <= i && i < len(evidence); i += step {
			told[i] = slices.Clone(belief)
			if i != first {
				stay := math.Exp(-math.Abs(s.time(i)-s.time(i-step)) / roomStay)
				for room := range told[i] {
					told[i][room] = stay*belief[room] + (1-stay)/float64(rooms)
				}
			}
			for room := range belief {
				belief[room] = told[i][room] * evidence[i][room]
			}
			normalise(belief)
		}
		return told
	}
	past, future := pass(0, 1), pass(len(evidence)-1, -1)
	for i, chances := range evidence {
		for room := range chances {
			chances[room] *= past[i][room] * future[i][room]
		}
		normalise(chances)
	}
	return evidence
}
