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
	return build(House{ID: id}, roomTypes(rng), rng)
}

// GenerateFamily makes a lived-in home with two bedrooms or more, and furniture enough for a household's things.
func GenerateFamily(id string, seed uint64, things int) *House {
	const thingsPerRoom = 25
	types := []string{kitchen, livingRoom, bedroom, bathroom, bedroom, bedroom, livingRoom, bedroom}
	rooms := min(max(things/thingsPerRoom, 5), len(types))
	return build(House{ID: id, LivedIn: true}, types[:rooms], rand.New(rand.NewPCG(seed, 0x686f757365)))
}

func build(blank House, types []string, rng *rand.Rand) *House {
	for {
		b := builder{new(blank), rng}
		b.Palette, b.Style = "dev", rng.Uint32()
		b.layOut(types)
		if b.LivedIn {
			b.paintRooms()
		}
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
		b.Rooms = append(b.Rooms, Room{Type: types[n], Floor: floor})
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
