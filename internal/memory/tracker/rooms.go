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
func (s *scene) locate(furniture [][]float64, called roomSwap) {
	evidence := s.evidence(furniture, called)
	s.weighPieces(evidence)
	s.roomChances = s.smooth(evidence)
	for i := range s.views {
		v := &s.views[i]
		if v.here {
			v.chances = s.roomChances[v.frame]
		} else {
			v.chances = normalise(s.heardRoom(v.room, called))
		}
		v.likeliest = best(v.chances)
	}
}

// roomSwap says that the writer always calls one type of room by the name of another.
// The zero value says nothing.
type roomSwap struct{ room, as int }

// findRoomSwap looks for a swap that the furniture gives away.
func (s *scene) findRoomSwap(furniture [][]float64) (found roomSwap) {
	if s.surfaceNames.slip <= noisyWriter {
		return found
	}
	_, most := s.pass(s.evidence(furniture, found), 0, 1)
	most += roomSwapOdds
	for room := range s.homeRooms {
		for as := range s.homeRooms {
			if _, fit := s.pass(s.evidence(furniture, roomSwap{room, as}), 0, 1); fit > most {
				found, most = roomSwap{room, as}, fit
			}
		}
	}
	return found
}

// evidence gives, for each frame, how well each room would explain its report.
func (s *scene) evidence(furniture [][]float64, called roomSwap) [][]float64 {
	evidence := make([][]float64, len(s.frames))
	for i, f := range s.frames {
		evidence[i] = s.heardRoom(s.roomNames.number(f.Room), called)
		for room := range evidence[i] {
			evidence[i][room] *= furniture[i][room]
		}
	}
	return evidence
}

func (s *scene) heardRoom(word int, called roomSwap) []float64 {
	odds := slices.Repeat([]float64{1}, len(s.roomNames.words))
	if word != missing {
		odds[word] = math.Exp(s.roomNames.right)
		odds[called.room] = odds[called.as]
	}
	return odds
}

// furniture gives, for each frame, how well each room would explain the furniture in view.
func (s *scene) furniture() [][]float64 {
	fits := make([][]float64, len(s.frames))
	for i := range fits {
		fits[i] = slices.Repeat([]float64{1}, len(s.roomNames.words))
	}
	for _, v := range s.views {
		if v.here && v.name != s.floor && v.name != missing {
			for room := range fits[v.frame] {
				fits[v.frame][room] *= (1-furnitureSlip)*s.suits[room][v.name] + furnitureSlip/float64(len(s.surfaceNames.words))
			}
		}
	}
	return fits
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
	past, _ := s.pass(evidence, 0, 1)
	future, _ := s.pass(evidence, len(evidence)-1, -1)
	for i, chances := range evidence {
		for room := range chances {
			chances[room] *= past[i][room] * future[i][room]
		}
		normalise(chances)
	}
	return evidence
}

// pass gives what the frames on one side tell of each frame, and the log likelihood of them all.
func (s *scene) pass(evidence [][]float64, first, step int) (told [][]float64, fit float64) {
	rooms := len(s.roomNames.words)
	told = make([][]float64, len(evidence))
	belief := make([]float64, rooms)
	for i := first; 0 <= i && i < len(evidence); i += step {
		stay, sum := 0.0, 0.0
		if i != first {
			stay = math.Exp(-math.Abs(s.time(i)-s.time(i-step)) / roomStay)
		}
		told[i] = make([]float64, rooms)
		for room := range belief {
			told[i][room] = stay*belief[room] + (1-stay)/float64(rooms)
			belief[room] = told[i][room] * evidence[i][room]
			sum += belief[room]
		}
		fit += math.Log(sum)
		normalise(belief)
	}
	return told, fit
}
