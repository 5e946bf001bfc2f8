package house

import (
	"math"
	"slices"
)

// border is a stretch of a wall with another room behind it.
type border struct {
	wall     Wall
	behind   int
	from, to float64
}

func (b builder) borders() []border {
	var borders []border
	for i, w := range b.Walls {
		for _, other := range b.Walls[i+1:] {
			from, offB := w.measure(other.B)
			to, offA := w.measure(other.A)
			from, to = max(from, 0), min(to, w.length())
			if math.Abs(offA)+math.Abs(offB) < 0.01 && to-from > 1.5 {
				borders = append(borders, border{w, other.Room, from, to})
			}
		}
	}
	return borders
}

// connect joins the rooms by doorways, through shared rooms rather than private ones where it can.
func (b builder) connect() bool {
	privacy := func(e border) int {
		rank := map[string]int{bedroom: 2, bathroom: 5}
		return rank[b.Rooms[e.wall.Room].Type] + rank[b.Rooms[e.behind].Type]
	}
	borders := b.borders()
	b.rng.Shuffle(len(borders), func(i, j int) { borders[i], borders[j] = borders[j], borders[i] })
	slices.SortStableFunc(borders, func(x, y border) int { return privacy(x) - privacy(y) })
	group := b.rng.Perm(len(b.Rooms))
	for _, e := range borders {
		near, far := group[e.wall.Room], group[e.behind]
		if shortcut := privacy(e) < 4 && b.rng.IntN(4) == 0; near == far && !shortcut {
			continue
		}
		for i := range group {
			if group[i] == far {
				group[i] = near
			}
		}
		const jamb = 0.2
		width := b.between(0.95, 1.1)
		if privacy(e) == 0 && b.rng.IntN(2) == 0 {
			width = min(1.7, e.to-e.from-2*jamb)
		}
		from := b.between(e.from+jamb, e.to-jamb-width)
		b.addOpening(e.wall, Opening{Kind: Doorway, From: from, To: from + width, Top: 2.1})
	}
	return slices.Min(group) == slices.Max(group)
}

// addWindows comes last, so that nothing tall stands before a window or the front door.
func (b builder) addWindows() {
	hasDoor := false
	for _, i := range b.rng.Perm(len(b.Walls)) {
		w := b.Walls[i]
		if t := b.Rooms[w.Room].Type; !hasDoor && (t == livingRoom || t == kitchen) {
			hasDoor = b.openToOutside(w, 0.95, Opening{Kind: ClosedDoor, Top: 2.1})
		}
		b.openToOutside(b.Walls[i], b.between(0.9, 1.5), Opening{Kind: Window, Bottom: 1.15, Top: 2.15})
	}
}

func (b builder) openToOutside(w Wall, width float64, o Opening) bool {
	const margin = 0.3
	for range 8 {
		o.From = b.between(margin, w.length()-margin-width)
		o.To = o.From + width
		fits := o.From >= margin && o.To <= w.length()-margin &&
			!b.indoors(w.point(o.From-margin/2, -0.2)) && !b.indoors(w.point(o.To+margin/2, -0.2))
		covered := slices.ContainsFunc(b.Furniture, func(p Piece) bool {
			return p.Blocks[0].Height > o.Bottom-0.2 && p.boxes().Overlap(w.strip(o.From, o.To, 0.5))
		})
		if fits && !covered && !b.doorSwings(0.1).Overlap(w.strip(o.From-margin, o.To+margin, 0.1)) {
			b.addOpening(w, o)
			return true
		}
	}
	return false
}
