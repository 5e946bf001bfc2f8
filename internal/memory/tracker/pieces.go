package tracker

import (
	"math"
	"slices"
)

func (s *scene) guessPieces() {
	s.setPieces(groupBy(len(s.views),
		func(i int) [2]int { return [2]int{s.views[i].name, s.views[i].likeliest} },
		func(a, b int) bool { return s.views[a].frame == s.views[b].frame }))
}

func (s *scene) settlePieces() {
	s.setPieces(grouping{
		score:    s.scorePiece,
		together: func(a, b int) bool { return s.views[b].frame-s.views[a].frame == 1 },
		might: func(part, piece []int) bool {
			a, b := &s.views[part[0]], &s.views[piece[len(piece)/2]]
			return (a.name == s.floor) == (b.name == s.floor) && (a.chances[b.likeliest] > roomDoubt*s.roomNames.slip || s.follows(a, piece))
		},
	}.settle(s.pieces))
}

// follows tells whether something in a view was last seen, or is next seen, on a piece.
func (s *scene) follows(v *view, piece []int) bool {
	for _, i := range v.sightings {
		for _, other := range [...]int{s.sightings[i].previous, s.sightings[i].next} {
			if other >= 0 && slices.Contains(piece, s.sightings[other].view) {
				return true
			}
		}
	}
	return false
}

func (s *scene) setPieces(pieces [][]int) {
	s.pieces, s.inView = pieces, make([][]int, len(s.frames))
	for p, piece := range pieces {
		var total [2]float64
		for _, i := range piece {
			v := &s.views[i]
			v.piece, v.before, s.inView[v.frame] = p, total, append(s.inView[v.frame], p)
			total[0], total[1] = total[0]+v.missOdds(0), total[1]+v.missOdds(1)
		}
		for _, i := range piece {
			v := &s.views[i]
			for depth := range total {
				v.after[depth] = total[depth] - v.before[depth] - v.missOdds(depth)
			}
		}
	}
}

// missOdds is the log odds against a view's failing to list a thing that is there.
func (v *view) missOdds(depth int) float64 {
	switch {
	case depth == 1 && !v.open:
		return 0
	case len(v.sightings) > 0:
		return sureClose
	}
	return sureFar
}

func (s *scene) surfaceVotes(piece []int, b votes) votes {
	for _, i := range piece {
		b = b.add(s.views[i].name, 1)
	}
	return b
}

func (s *scene) scorePiece(piece []int) float64 {
	score := newPiece
	for n, i := range piece {
		if n > 0 {
			switch s.views[i].frame - s.views[piece[n-1]].frame {
			case 0:
				score += s.clash
			case 1:
				score += stillThere
			}
		}
		score += s.scoreStays(piece[n:])
	}
	return score + s.scoreNames(piece)
}

// scoreNames is the log odds that the views' words for furniture and room were all said of
// one piece, summed over what it might be and where.
func (s *scene) scoreNames(piece []int) float64 {
	var buffer [8]vote
	var chances [8]float64
	rooms, scale := s.roomsOf(piece, chances[:0])
	sum := 0.0
	for _, chance := range rooms {
		sum += chance
	}
	return s.surfaceNames.agreement(s.surfaceVotes(piece, buffer[:0])) + scale + math.Log(sum/float64(len(rooms)))
}

// roomsOf multiplies the views' chances of each room. The products are scaled down by the
// factor whose log is returned, so that they cannot vanish.
func (s *scene) roomsOf(piece []int, into []float64) (rooms []float64, scale float64) {
	rooms = into
	for range s.roomNames.words {
		rooms = append(rooms, 1)
	}
	for n, i := range piece {
		for r, chance := range s.views[i].chances {
			rooms[r] *= chance + roomDoubt*s.roomNames.slip
		}
		if n%16 == 15 {
			most := slices.Max(rooms)
			for r := range rooms {
				rooms[r] /= most
			}
			scale += math.Log(most)
		}
	}
	return rooms, scale
}

// scoreStays rewards the first view for each thing in it that is next seen in a later one, as
// that thing then need not have moved, or that is next seen in hand with a later one in sight.
func (s *scene) scoreStays(views []int) (score float64) {
	for _, i := range s.views[views[0]].sightings {
		seen := &s.sightings[i]
		if seen.next < 0 {
			continue
		}
		next, missed := &s.sightings[seen.next], 0.0
		for _, v := range views[1:] {
			if s.views[v].frame > next.frame {
				break
			}
			if v == next.view {
				score += sharedThing * max(0, stayed-min(missed, maxMissed)-s.jump(seen, next))
			} else if next.view == inHand && s.views[v].frame == next.frame {
				score += workedAt
			}
			missed += s.views[v].missOdds(seen.depth)
		}
	}
	return score
}
