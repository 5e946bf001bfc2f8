package house

import (
	"math/rand/v2"
	"slices"

	"rrbench/internal/sim/route"
	"rrbench/internal/sim/shape"
	"rrbench/internal/sys/lists"
)

// leastNamed is how many pieces that can be answers a ProcTHOR house is brought up to.
const leastNamed = 8

// complete adds what tasks need and many ProcTHOR houses lack: in each room something that
// tells its type, a laundry basket, and enough pieces with names of their own.
func (h *House) complete() {
	b := builder{h, rand.New(rand.NewPCG(uint64(h.Style), 0))}
	for room := range h.Rooms {
		told := h.told(room)
		for _, fixture := range shape.Fixtures(h.Rooms[room].Type) {
			told = told || b.add(room, fixture.Name)
		}
	}
	placed := slices.ContainsFunc(h.answerable(), func(p Piece) bool { return p.Name == basket })
	for _, roomType := range []string{bathroom, bedroom, livingRoom, kitchen} {
		for i, room := range h.Rooms {
			placed = placed || room.Type == roomType && b.addNamed(i, basket)
		}
	}
	b.topUp()
}

// topUp gives the rooms, in turn, what a generated room of their type may have.
func (b builder) topUp() {
	wanted := leastNamed - len(b.answerable())
	for turn, more := 0, true; more; turn++ {
		more = false
		for i, room := range b.Rooms {
			if list := candidates[room.Type]; wanted > 0 && turn < len(list) {
				more = true
				if b.addNamed(i, list[turn].name) {
					wanted--
				}
			}
		}
	}
}

// addNamed adds a piece only if it can be an answer.
func (b builder) addNamed(room int, name string) bool {
	fixture := slices.ContainsFunc(shape.Fixtures(b.Rooms[room].Type), func(k shape.Kind) bool { return k.Name == name })
	return !fixture && b.told(room) && len(b.Named(b.Rooms[room].Name(), name)) == 0 && b.add(room, name)
}

// add puts a piece against a wall, if the robot can get to it and to all that it could before.
func (b builder) add(room int, name string) bool {
	before := len(b.approachablePieces(b.Routes()))
	if !b.tryPlace(room, candidate{name: name, where: byWall}) {
		return false
	}
	routes := b.Routes()
	if len(b.cutOff(routes)) > 0 || len(b.approachablePieces(routes)) <= before {
		b.Furniture = b.Furniture[:len(b.Furniture)-1]
		return false
	}
	return true
}

func (h *House) approachablePieces(routes *route.Map) (pieces []int) {
	for i, p := range h.Furniture {
		if approachable(routes, p.Blocks[0]) {
			pieces = append(pieces, i)
		}
	}
	return pieces
}

// answerable lists the pieces that the robot can get to, and that it can name by what it sees.
func (h *House) answerable() []Piece {
	named := lists.Where(h.approachablePieces(h.Routes()), func(i int) bool { return h.Unique(i) && h.told(h.Furniture[i].Room) })
	return lists.Map(named, func(i int) Piece { return h.Furniture[i] })
}

// told says whether something in a room tells its type.
func (h *House) told(room int) bool {
	for i, p := range h.Furniture {
		if p.Room == room && h.Tells(i) {
			return true
		}
	}
	return false
}
