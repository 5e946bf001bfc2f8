package world

import (
	"math"

	lru "github.com/hashicorp/golang-lru/v2"
	"github.com/paulmach/orb"

	"rrbench/internal/sim/house"
	"rrbench/internal/sim/route"
	"rrbench/internal/sim/shape"
)

// layout is what the robot needs to know of a house, worked out once.
type layout struct {
	routes      *route.Map
	walls       route.Boxes
	standpoints [][]orb.Point
	pieces      []furniture
}

type furniture struct {
	boxes route.Boxes
	tops  []level
	// drawer is nil unless the piece opens.
	drawer *drawer
}

// level is a rectangle in a block on which things rest.
type level struct {
	shape.Deck
	block    house.Block
	headroom float64
	// spread is how far from straight in front the robot may stand to work there.
	spread float64
}

type drawer struct {
	level
	shape.Cavity
	// sweep is the floor that it covers when open.
	sweep route.Box
}

var layouts, _ = lru.New[*house.House, *layout](32)

func layoutOf(h *house.House) *layout {
	if l, ok := layouts.Get(h); ok {
		return l
	}
	l := &layout{routes: h.Routes(), walls: h.WallBoxes()}
	for room := range h.Rooms {
		l.standpoints = append(l.standpoints, h.Standpoints(l.routes, room))
	}
	for _, p := range h.Furniture {
		l.pieces = append(l.pieces, measure(p))
	}
	layouts.Add(h, l)
	return l
}

func measure(p house.Piece) furniture {
	const degree = math.Pi / 180
	var f furniture
	kind := p.Kind()
	for _, b := range p.Blocks {
		f.boxes = append(f.boxes, b.Box())
		if deck, ok := kind.Deck(b.Size()); ok {
			top := level{Deck: deck, block: b, headroom: math.Inf(1), spread: math.Pi}
			switch back := b.Height - deck.Height; {
			case back > 0.65: // a shelf, with sides and a board above
				top.spread, top.headroom = 35*degree, 0.4
			case back > 0.25 && p.Name != "bed":
				top.spread = 65 * degree
			}
			f.tops = append(f.tops, top)
		}
		if cavity, ok := kind.Cavity(b.Size()); ok {
			spread := 50 * degree
			if p.Name == "fridge" {
				spread = 25 * degree // its open doors hide the tray from the sides
			}
			f.drawer = &drawer{level{cavity.Deck, b, cavity.Headroom, spread}, cavity, b.Front(cavity.Slide)}
		}
	}
	return f
}

// levelAt is the level on which a thing at this point rests. On the floor it is open to all sides.
func (l *layout) levelAt(rest Rest, p orb.Point) level {
	if rest.Piece != None {
		f := l.pieces[rest.Piece]
		if rest.Inside {
			return f.drawer.level
		}
		for _, top := range f.tops {
			if top.block.Covers(p) {
				return top
			}
		}
	}
	return level{spread: math.Pi}
}

// Distance is how far a point is from the nearest side of a piece.
func (w *World) Distance(p orb.Point, piece int) float64 {
	nearest := math.Inf(1)
	for _, box := range w.pieces[piece].boxes {
		nearest = min(nearest, box.Distance(p))
	}
	return nearest
}

// Standpoints lists places well inside a room to which the robot can drive, the roomiest first.
// Callers must not change them.
func (w *World) Standpoints(room int) []orb.Point { return w.standpoints[room] }

// Opens tells whether a piece has a drawer, or is the fridge.
func (w *World) Opens(piece int) bool { return w.pieces[piece].drawer != nil }

// Area is the square metres of a piece's top on which things can lie.
func (w *World) Area(piece int) (area float64) {
	for _, top := range w.pieces[piece].tops {
		area += (top.Area.Max[0] - top.Area.Min[0]) * (top.Area.Max[1] - top.Area.Min[1])
	}
	return area
}
