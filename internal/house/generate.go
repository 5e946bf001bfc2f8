package house

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/paulmach/orb"
)

const (
	bathroom   = "bathroom"
	bedroom    = "bedroom"
	kitchen    = "kitchen"
	livingRoom = "living room"
	basket     = "laundry basket"
)

// leastUnique is how many reachable pieces with names of their own a generated house has.
const leastUnique = 12

// Generate makes a furnished home of 3 to 6 rooms, the same for the same seed. It has a laundry
// basket, a fridge, drawers, and at least a dozen pieces that their room type and name tell apart.
// The robot can get to every piece. The palette is "dev".
func Generate(id string, seed uint64) *House {
	rng := rand.New(rand.NewPCG(seed, 0x686f757365))
	types := roomTypes(rng)
	for {
		b := builder{&House{ID: id, Palette: "dev", Style: rng.Uint32()}, rng}
		b.layOut(types)
		if b.connect() && b.furnish() && b.workable() {
			b.addWindows()
			return b.House
		}
	}
}

type builder struct {
	*House
	rng *rand.Rand
}

func (b builder) between(low, high float64) float64 { return low + (high-low)*b.rng.Float64() }

func roomTypes(rng *rand.Rand) []string {
	switch draw := rng.Float64(); {
	case draw < 0.1:
		return []string{kitchen, livingRoom, bedroom}
	case draw < 0.2:
		return []string{kitchen, bedroom, bathroom}
	case draw < 0.8:
		return []string{kitchen, livingRoom, bedroom, bathroom}
	case draw < 0.92:
		return []string{kitchen, livingRoom, bedroom, bathroom, bedroom}
	}
	return []string{kitchen, livingRoom, bedroom, bathroom, bedroom, bathroom}
}

// roomSides holds the least and greatest length of a side of each type of room.
var roomSides = map[string][2]float64{kitchen: {4.2, 5.6}, livingRoom: {4.6, 6.4}, bedroom: {4.0, 5.4}, bathroom: {3.0, 4.2}}

// layOut sets the rooms in two rows, back to back. Each has its own depth, and some lose an
// outer corner, so that outlines vary.
func (b builder) layOut(types []string) {
	order, transposed := b.rng.Perm(len(types)), b.rng.IntN(2) == 0
	rowEnd := [2]float64{0, math.Round(b.between(-15, 15)) / 10}
	for i, n := range order {
		sides := roomSides[types[n]]
		side := func() float64 { return math.Round(10*b.between(sides[0], sides[1])) / 10 }
		row := i % 2
		left, right, depth := rowEnd[row], rowEnd[row]+side(), side()
		rowEnd[row] = right
		floor := orb.Ring{{left, 0}, {right, 0}, {right, depth}, {left, depth}}
		if depth > 4.8 && b.rng.IntN(3) == 0 {
			x, y := right-b.between(1, 1.6), depth-b.between(0.8, 1.3)
			floor = slices.Replace(floor, 2, 3, orb.Point{right, y}, orb.Point{x, y}, orb.Point{x, depth})
		}
		for j, p := range floor {
			p[1] *= float64(1 - 2*row)
			if transposed {
				p[0], p[1] = p[1], p[0]
			}
			floor[j] = roundedPoint(p)
		}
		floor = closedAnticlockwise(floor)
		b.Rooms = append(b.Rooms, Room{types[n], floor})
		for j := range len(floor) - 1 {
			b.Walls = append(b.Walls, Wall{Room: i, A: floor[j], B: floor[j+1]})
		}
	}
}

func closedAnticlockwise(floor orb.Ring) orb.Ring {
	if !floor.Closed() {
		floor = append(floor, floor[0])
	}
	if floor.Orientation() == orb.CW {
		floor.Reverse()
	}
	return floor
}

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
			if from, to = max(from, 0), min(to, w.length()); math.Abs(offA)+math.Abs(offB) < 0.01 && to-from > 1.5 {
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
		b.pierce(e.wall, Opening{Kind: Doorway, From: from, To: from + width, Top: 2.1})
	}
	return slices.Min(group) == slices.Max(group)
}

func (b builder) workable() bool {
	routes, unique := b.Routes(), 0
	for i, p := range b.Furniture {
		if !approachable(routes, p.Blocks[0]) {
			return false
		}
		if b.Unique(i) {
			unique++
		}
	}
	return unique >= leastUnique && len(b.cutOff(routes)) == 0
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
			b.pierce(w, o)
			return true
		}
	}
	return false
}
