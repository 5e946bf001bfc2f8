package house

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/paulmach/orb"
	"github.com/paulmach/orb/planar"

	"rrbench/internal/sim/route"
	"rrbench/internal/sim/shape"
	"rrbench/internal/sys/lists"
)

// candidate is a piece that a room may get. One with a chance of 1 must find a place.
type candidate struct {
	name   string
	chance float64
	where  placing
	// anchor is the piece that where refers to. Without it the candidate goes against a wall.
	anchor string
}

// placing proposes a place for a block in a room.
type placing func(b builder, room int, block, anchor Block) Block

var candidates = map[string][]candidate{
	kitchen: {
		{"countertop", 1, byWall, ""}, {"stove", 1, beside, "countertop"}, {"fridge", 1, byWall, ""},
		{"sink", 0.6, beside, "countertop"}, {"table", 0.9, inMiddle, ""}, {"chair", 0.7, beside, "table"},
		{"cart", 0.5, byWall, ""}, {"shelf", 0.5, byWall, ""}, {"washing machine", 0.2, byWall, ""}, {"side table", 0.2, byWall, ""},
	},
	livingRoom: {
		{"sofa", 1, byWall, ""}, {"coffee table", 0.9, before, "sofa"}, {"tv stand", 1, facing, "sofa"},
		{"fireplace", 0.7, byWall, ""}, {"armchair", 0.9, byWall, ""}, {"side table", 0.6, beside, "sofa"}, {"shelf", 0.7, byWall, ""},
		{"piano", 0.4, byWall, ""}, {"dresser", 0.3, byWall, ""}, {"desk", 0.25, byWall, ""}, {"cart", 0.15, byWall, ""},
	},
	bedroom: {
		{"bed", 1, byWall, ""}, {"side table", 0.85, beside, "bed"}, {"wardrobe", 1, byWall, ""}, {"dresser", 0.9, byWall, ""},
		{"desk", 0.75, byWall, ""}, {"chair", 0.6, beside, "desk"}, {"armchair", 0.35, byWall, ""}, {"shelf", 0.4, byWall, ""},
		{"crib", 0.2, byWall, ""}, {"tv stand", 0.15, facing, "bed"},
	},
	bathroom: {
		{"bathtub", 1, byWall, ""}, {"toilet", 1, byWall, ""}, {"sink", 1, byWall, ""}, {"washing machine", 0.7, byWall, ""},
		{"clothes dryer", 0.55, beside, "washing machine"}, {"shower", 0.3, byWall, ""}, {"shelf", 0.3, byWall, ""}, {"cart", 0.2, byWall, ""},
	},
}

func (b builder) furnish() bool {
	var homes []int
	for i, room := range b.Rooms {
		if room.Type == bathroom || room.Type == bedroom {
			homes = append(homes, i)
		}
	}
	basketRoom := homes[b.rng.IntN(len(homes))]
	for i, room := range b.Rooms {
		list := candidates[room.Type]
		if i == basketRoom {
			list = slices.Insert(slices.Clone(list), 3, candidate{basket, 1, byWall, ""})
		}
		for _, w := range list {
			// A second room of a type repeats only what it must, so that names stay unique.
			wanted := w.chance == 1 || b.rng.Float64() < b.chance(w) && len(b.Named(room.Name(), w.name)) == 0
			if wanted && !b.tryPlace(i, w) && w.chance == 1 {
				return false
			}
		}
	}
	return slices.ContainsFunc(b.Furniture, func(p Piece) bool { return p.Name == "dresser" })
}

// tryPlace tries to add a piece where it leaves doors and the fronts of all pieces clear.
func (b builder) tryPlace(room int, w candidate) bool {
	kind, _ := shape.Furniture(w.name)
	var size mgl64.Vec3
	for i := range size {
		size[i] = mgl64.Clamp(kind.Size[i]*b.between(0.92, 1.12), kind.Min[i], kind.Max[i])
	}
	solid := append(b.furnitureBoxes(), b.WallBoxes()...)
	taken := append(b.doorSwings(0.9), solid...)
	var anchor Block
	for _, p := range b.Furniture {
		if p.Room == room {
			taken = append(taken, workspace(p.Name, p.Blocks[0]))
			if p.Name == w.anchor {
				anchor = p.Blocks[0]
			}
		}
	}
	const tries = 60
	for try := range tries {
		where := w.where
		if w.anchor != "" && (anchor == Block{} || try > tries/2) {
			where = byWall
		}
		block := where(b, room, Block{Depth: size[0], Width: size[1], Height: size[2]}, anchor).rounded()
		if planar.RingContains(b.Rooms[room].Floor, block.Centre) && !taken.Overlap(block.Box()) && !solid.Overlap(workspace(w.name, block)) {
			fixture := slices.ContainsFunc(shape.Fixtures(b.Rooms[room].Type), func(k shape.Kind) bool { return k.Name == w.name })
			b.Furniture = append(b.Furniture, Piece{Name: w.name, Room: room, Fixture: fixture, Blocks: []Block{block}})
			return true
		}
	}
	return false
}

// standingRoom is the depth of floor that the robot needs before a piece.
const standingRoom = 0.75

func workspace(name string, b Block) route.Box {
	kind, _ := shape.Furniture(name)
	cavity, _ := kind.Cavity(b.Size())
	return b.Front(standingRoom + cavity.Slide)
}

// skirting is the gap between a wall's middle and the furniture against it.
const skirting = WallThickness/2 + 0.02

func (b builder) anyWall(room int) Wall {
	walls := lists.Where(b.Walls, func(w Wall) bool { return w.Room == room })
	if len(walls) == 0 {
		walls = []Wall{{Room: room, A: b.Rooms[room].Floor[0], B: b.Rooms[room].Floor[1]}}
	}
	return walls[b.rng.IntN(len(walls))]
}

func against(w Wall, along float64, block Block) Block {
	along = max(min(along, w.length()-skirting-block.Width/2), skirting+block.Width/2)
	block.Centre, block.Yaw = w.point(along, skirting+block.Depth/2), w.inward()
	return block
}

func byWall(b builder, room int, block, _ Block) Block {
	w := b.anyWall(room)
	return against(w, b.between(0, w.length()), block)
}

func beside(b builder, _ int, block, anchor Block) Block {
	side := float64(1 - 2*b.rng.IntN(2))
	block.Centre = anchor.Point(orb.Point{(block.Depth - anchor.Depth) / 2, side * ((anchor.Width+block.Width)/2 + b.between(0.05, 0.15))})
	block.Yaw = anchor.Yaw
	return block
}

func before(b builder, _ int, block, anchor Block) Block {
	block.Centre = anchor.Point(orb.Point{(anchor.Depth+block.Depth)/2 + standingRoom + 0.02, b.between(-0.2, 0.2)})
	block.Yaw = anchor.Yaw
	return block
}

func facing(b builder, room int, block, anchor Block) Block {
	for _, w := range b.Walls {
		if along, _ := w.measure(anchor.Centre); w.Room == room && along > 0 && along < w.length() && math.Cos(w.inward()-anchor.Yaw) < -0.9 {
			return against(w, along+b.between(-0.7, 0.7), block)
		}
	}
	return byWall(b, room, block, anchor)
}

func inMiddle(b builder, room int, block, _ Block) Block {
	block.Centre = route.Toward(b.Rooms[room].Floor.Bound().Center(), b.between(0, 2*math.Pi), b.between(0, 1.2))
	block.Yaw = float64(b.rng.IntN(4)) * quarter
	return block
}

// chance is higher in a lived-in home, which has more to hold.
func (b builder) chance(w candidate) float64 {
	if b.LivedIn {
		return 1.5 * w.chance
	}
	return w.chance
}
