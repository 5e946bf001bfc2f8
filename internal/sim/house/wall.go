package house

import (
	"cmp"
	"math"
	"slices"

	"github.com/paulmach/orb"
	"github.com/paulmach/orb/planar"

	"rrbench/internal/sim/route"
	"rrbench/internal/sys/lists"
)

// WallThickness is centred on the line from a wall's A to its B.
const WallThickness = 0.1

func (w Wall) length() float64 { return planar.Distance(w.A, w.B) }

// inward is the direction from the wall into its room.
func (w Wall) inward() float64 { return route.Bearing(w.A, w.B) + math.Pi/2 }

// point is some way along the wall from A, and some way into its room.
func (w Wall) point(along, into float64) orb.Point {
	return route.Toward(route.Between(w.A, w.B, along/w.length()), w.inward(), into)
}

// measure undoes point.
func (w Wall) measure(p orb.Point) (along, into float64) {
	local := Block{Centre: w.A, Yaw: route.Bearing(w.A, w.B)}.Local(p)
	return local[0], local[1]
}

// strip is the floor along a stretch of the wall, to the same depth on both sides.
func (w Wall) strip(from, to, depth float64) route.Box {
	return route.NewBox(w.point((from+to)/2, 0), w.inward(), 2*depth, to-from)
}

// solid is the wall without its doorways.
func (w Wall) solid() route.Boxes {
	var boxes route.Boxes
	from := -WallThickness / 2
	for _, o := range w.Openings {
		if o.Kind == Doorway {
			boxes = append(boxes, w.strip(from, o.From, WallThickness/2))
			from = o.To
		}
	}
	return append(boxes, w.strip(from, w.length()+WallThickness/2, WallThickness/2))
}

// addOpening makes an opening, measured along one wall, in both sides of that wall.
func (h *House) addOpening(wall Wall, o Opening) {
	const sameLine, narrowest = 0.02, 0.1
	a, b := wall.point(o.From, 0), wall.point(o.To, 0)
	for i := range h.Walls {
		w := &h.Walls[i]
		from, offA := w.measure(a)
		to, offB := w.measure(b)
		o.From, o.To = mm(max(min(from, to), 0)), mm(min(max(from, to), w.length()))
		taken := slices.ContainsFunc(w.Openings, func(other Opening) bool { return other.From < o.To && o.From < other.To })
		if math.Abs(offA) < sameLine && math.Abs(offB) < sameLine && o.To-o.From > narrowest && !taken {
			w.Openings = append(w.Openings, o)
			slices.SortFunc(w.Openings, func(a, b Opening) int { return cmp.Compare(a.From, b.From) })
		}
	}
}

// WallBoxes is the floor that walls cover. Doorways are gaps in it.
func (h *House) WallBoxes() route.Boxes { return slices.Concat(lists.Map(h.Walls, Wall.solid)...) }

// doorSwings is the floor to keep clear on both sides of every door.
func (h *House) doorSwings(depth float64) route.Boxes {
	var boxes route.Boxes
	for _, w := range h.Walls {
		for _, o := range w.Openings {
			if o.Kind != Window {
				boxes = append(boxes, w.strip(o.From, o.To, depth))
			}
		}
	}
	return boxes
}
