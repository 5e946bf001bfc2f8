package world

import (
	"github.com/go-gl/mathgl/mgl64"
	"github.com/paulmach/orb"
	"github.com/paulmach/orb/planar"

	"rrbench/internal/core/journal"
	"rrbench/internal/core/vocab"
)

// Rest is where a thing is. Piece is None on the floor and in the gripper.
type Rest struct {
	Piece  int  `json:"piece"`
	Room   int  `json:"room"`
	Inside bool `json:"inside,omitempty"`
	Held   bool `json:"held,omitempty"`
	// Away things are out of the house.
	Away bool `json:"away,omitempty"`
}

// Rest measures where a thing is from coordinates alone. The truths, the audit and the goals
// of the execution track all use this one test.
func (s *Scene) Rest(state State, thing int) Rest {
	if container := state.Container(thing); container != None {
		thing = container
	}
	if state.Robot.Holding == thing {
		return s.heldAt(state.Robot.At)
	}
	for _, person := range state.People {
		if person.Holding == thing {
			return s.heldAt(person.At)
		}
	}
	return s.under(state.Things[thing].At, state.Open)
}

func (s *Scene) heldAt(p orb.Point) Rest {
	return Rest{Piece: None, Room: s.House.RoomAt(p), Held: true}
}

// On is the rest of whatever lies on top of a piece.
func (s *Scene) On(piece int) Rest { return Rest{Piece: piece, Room: s.House.Furniture[piece].Room} }

// Below is the furniture or the floor under a point.
func (s *Scene) Below(state State, at mgl64.Vec3) Rest { return s.under(at, state.Open) }

// under finds the highest furniture that bears a point.
func (s *Scene) under(at mgl64.Vec3, open []float64) Rest {
	const tolerance, ankle = 0.04, 0.12
	if at == away.At {
		return Rest{Piece: None, Away: true}
	}
	p := flat(at)
	rest, highest := floorOf(s.House.RoomAt(p)), 0.0
	if at.Z() < ankle {
		return rest
	}
	for i, piece := range s.House.Furniture {
		for _, block := range piece.Blocks {
			if piece.Fixture || planar.Distance(block.Centre, p) > block.Depth+block.Width {
				continue
			}
			kind := piece.Kind()
			deck, hasDeck := kind.Deck(block.Size())
			if cavity, ok := kind.Cavity(block.Size()); ok && (!hasDeck || at.Z() < deck.Height-tolerance) {
				local := block.Local(p)
				local[0] -= cavity.Slide * open[i]
				if cavity.Area.Pad(tolerance).Contains(local) && at.Z() > cavity.Height-tolerance && at.Z() < block.Height-tolerance {
					return Rest{Piece: i, Room: piece.Room, Inside: true}
				}
			}
			if block.Covers(p) && (rest.Piece == None || deck.Height > highest && deck.Height < at.Z()+tolerance) {
				rest, highest = s.On(i), deck.Height
			}
		}
	}
	return rest
}

// Spot puts a rest into words. A held thing has a room and no surface.
func (s *Scene) Spot(rest Rest) journal.Spot {
	if rest.Away {
		return journal.Spot{}
	}
	spot := journal.Spot{Room: s.House.Rooms[rest.Room].Name(), Inside: rest.Inside}
	switch {
	case rest.Piece != None:
		spot.Surface = s.House.Furniture[rest.Piece].Name
	case !rest.Held:
		spot.Surface = vocab.Floor
	}
	return spot
}

func flat(v mgl64.Vec3) orb.Point { return orb.Point{v[0], v[1]} }

func raised(p orb.Point, z float64) mgl64.Vec3 { return mgl64.Vec3{p[0], p[1], z} }
