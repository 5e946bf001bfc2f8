package audit

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/paulmach/orb"
	"github.com/paulmach/orb/planar"

	"rrbench/internal/core/journal"
	"rrbench/internal/core/vocab"
	"rrbench/internal/sim/house"
	"rrbench/internal/sim/world"
)

// The audit has its own geometry, and its own names for places. It takes only outlines and boxes
// from a house, so a fault in the generator's tests of rooms and support is not repeated here.

// RoomAt is the room whose floor has a point, or else the nearest.
func (r *Replay) RoomAt(p orb.Point) int {
	nearest, least := 0, math.Inf(1)
	for i, room := range r.Scene.House.Rooms {
		if planar.RingContains(room.Floor, p) {
			return i
		}
		if distance := planar.DistanceFrom(room.Floor, p); distance < least {
			nearest, least = i, distance
		}
	}
	return nearest
}

// On is the rest of whatever lies on a piece.
func (r *Replay) On(piece int) world.Rest {
	return world.Rest{Piece: piece, Room: r.RoomAt(r.Scene.House.Furniture[piece].Blocks[0].Centre)}
}

// gap is how far a point is from a block's footprint, drawn out forwards by some metres.
func gap(b house.Block, p orb.Point, drawn float64) float64 {
	local := mgl64.Rotate2D(-b.Yaw).Mul2x1(mgl64.Vec2{p[0] - b.Centre[0], p[1] - b.Centre[1]})
	return math.Hypot(max(local[0]-b.Depth/2-drawn, -local[0]-b.Depth/2, 0), max(math.Abs(local[1])-b.Width/2, 0))
}

// storedAbove gives, for furniture that opens, the share of its height above which it holds things.
var storedAbove = map[string]float64{"desk": 0.7, "dresser": 0.7, "side table": 0.65, "fridge": 0.4}

// below is the furniture or the floor that bears a point.
func (r *Replay) below(at mgl64.Vec3, open []float64) world.Rest {
	const cellar, ankle, lid, drawer = -1, 0.12, 0.05, 0.4
	if at.Z() < cellar {
		return world.Rest{Piece: world.None, Away: true}
	}
	p := orb.Point{at[0], at[1]}
	rest := world.Rest{Piece: world.None, Room: r.RoomAt(p)}
	if at.Z() < ankle {
		return rest
	}
	for i, piece := range r.Scene.House.Furniture {
		share, opens := storedAbove[piece.Name]
		for _, b := range piece.Blocks {
			inside := opens && share*b.Height < at.Z() && at.Z() < b.Height-lid
			switch {
			case inside && gap(b, p, drawer*open[i]) == 0:
				rest = r.On(i)
				rest.Inside = true
				return rest
			case !piece.Fixture && gap(b, p, 0) == 0:
				rest = r.On(i)
			}
		}
	}
	return rest
}

// RoomName is what people call a room.
func (r *Replay) RoomName(room int) string {
	named := r.Scene.House.Rooms[room]
	if named.Colour != "" {
		return named.Colour + " " + named.Type
	}
	return named.Type
}

// Spot puts a rest into words.
func (r *Replay) Spot(rest world.Rest) journal.Spot {
	switch {
	case rest.Away || rest.Held:
		return journal.Spot{}
	case rest.Piece == world.None:
		return journal.Spot{Room: r.RoomName(rest.Room), Surface: vocab.Floor}
	}
	return journal.Spot{Room: r.RoomName(rest.Room), Surface: r.Scene.House.Furniture[rest.Piece].Name}
}

// Where words a place, as in "inside the dresser in the bedroom".
func (r *Replay) Where(rest world.Rest) string {
	switch {
	case rest.Held:
		return "in a hand"
	case rest.Away:
		return "out of the house"
	}
	spot := r.Spot(rest)
	spot.Inside = rest.Inside
	return spot.Preposition() + " " + spot.Name()
}

// Fits tells whether a rest has a spot's words, either of which may be left out.
func (r *Replay) Fits(said journal.Spot, rest world.Rest) bool {
	spot := r.Spot(rest)
	return spot.Surface != "" && (said.Surface == "" || said.Surface == spot.Surface) && (said.Room == "" || said.Room == spot.Room)
}

// Pieces lists the furniture that a spot's words fit.
func (r *Replay) Pieces(spot journal.Spot) []int {
	var pieces []int
	for i, piece := range r.Scene.House.Furniture {
		if piece.Name == spot.Surface && r.Fits(spot, r.On(i)) {
			pieces = append(pieces, i)
		}
	}
	return pieces
}

// homeOf gives the type of room that anybody infers from a piece of furniture.
var homeOf = map[string]string{
	"bathtub": "bathroom", "shower": "bathroom", "sink": "bathroom", "toilet": "bathroom",
	"bed": "bedroom", "crib": "bedroom", "wardrobe": "bedroom",
	"countertop": "kitchen", "fridge": "kitchen", "stove": "kitchen",
	"coffee table": "living room", "fireplace": "living room", "piano": "living room", "sofa": "living room", "tv stand": "living room",
}
