package render

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/paulmach/orb"
	"github.com/paulmach/orb/planar"
	"gonum.org/v1/gonum/spatial/r3"

	"rrbench/internal/sim/house"
	"rrbench/internal/sim/mesh"
	"rrbench/internal/sim/shape"
	"rrbench/internal/sys/lists"
)

// Floors, walls and openings are modelled a metre square, and stretched.

func (r *Renderer) addRooms() {
	h := r.scene.House
	for i, room := range h.Rooms {
		d := &r.decor[i]
		if d.rug != nil {
			r.addRug(i)
		}
		for _, b := range rectangles(room.Floor) {
			b = b.Pad(0.001)
			place := stretched(mgl64.Translate3D(b.Min[0], b.Min[1], 0), mgl64.Vec3{b.Max[0] - b.Min[0], b.Max[1] - b.Min[1], 1})
			r.still = append(r.still,
				instance{mesh: d.floor, place: place, index: i, backdrop: true},
				instance{mesh: shape.Model("ceiling"), place: place, index: i, backdrop: true})
		}
	}
	for _, wall := range h.Walls {
		r.addWall(wall)
	}
}

// addRug lays a room's rug in the middle of its largest part, if it fits there.
func (r *Renderer) addRug(room int) {
	d, parts := &r.decor[room], rectangles(r.scene.House.Rooms[room].Floor)
	slices.SortFunc(parts, func(a, b orb.Bound) int { return cmp.Compare(planar.Area(b), planar.Area(a)) })
	for _, part := range parts {
		middle := part.Center()
		if part.Contains(orb.Point{middle[0] + d.rug.Max[0], middle[1] + d.rug.Max[1]}) {
			r.still = append(r.still, instance{mesh: d.rug, place: mgl64.Translate3D(middle[0], middle[1], 0), index: room, colour: d.colour, backdrop: true})
			return
		}
	}
}

// rectangles cuts a floor into strips between its corners.
func rectangles(floor orb.Ring) (strips []orb.Bound) {
	xs := lists.Distinct(lists.Map(floor, orb.Point.X))
	for i := 1; i < len(xs); i++ {
		var ys []float64
		for j, middle := 1, (xs[i-1]+xs[i])/2; j < len(floor); j++ {
			if floor[j-1][0] < middle != (floor[j][0] < middle) {
				ys = append(ys, floor[j][1])
			}
		}
		slices.Sort(ys)
		for j := 1; j < len(ys); j += 2 {
			strips = append(strips, orb.Bound{Min: orb.Point{xs[i-1], ys[j-1]}, Max: orb.Point{xs[i], ys[j]}})
		}
	}
	return strips
}

// wallSide builds along one wall. Its frame has +x into the room, and the wall runs along -y.
type wallSide struct {
	*Renderer
	frame mgl64.Mat4
	room  int
	style *decor
}

func (r *Renderer) addWall(wall house.Wall) {
	yaw := math.Atan2(wall.B[1]-wall.A[1], wall.B[0]-wall.A[0]) + math.Pi/2
	face := standing(mgl64.Vec3{wall.A[0], wall.A[1]}, yaw).Mul4(mgl64.Translate3D(house.WallThickness/2, 0, 0))
	w := wallSide{r, face, wall.Room, &r.decor[wall.Room]}
	openings := slices.SortedFunc(slices.Values(wall.Openings), func(a, b house.Opening) int { return cmp.Compare(a.From, b.From) })
	// Only a doorway is a hole. Windows and shut doors hang on the wall.
	solid, bare, length := -w.overhang(0, -1), 0.0, planar.Distance(wall.A, wall.B)
	for _, o := range openings {
		w.decorate(bare, o.From)
		bare = o.To
		w.put(r.model(string(o.Kind), ""), o.From, o.To, o.Bottom, o.Top, o.Kind != house.Doorway)
		if o.Kind == house.Doorway {
			w.addSolid(solid, o.From)
			w.put(w.style.lintel, o.From, o.To, o.Top, house.WallHeight, false)
			solid = o.To
		}
		if r.fitted() {
			w.fitOpening(o, wall, length)
		}
	}
	w.addSolid(solid, length+w.overhang(length, 1))
	w.decorate(bare, length)
}

// overhang is how far the wall's face runs on past one of its ends, to close a corner that juts into the room.
func (w wallSide) overhang(end, direction float64) float64 {
	const reach = house.WallThickness / 2
	if p := apply(&w.frame, r3.Vec{Y: -end - direction*reach}); w.scene.House.RoomAt(orb.Point{p.X, p.Y}) == w.room {
		return reach
	}
	return 0
}

// put stretches a model over a part of the wall.
func (w wallSide) put(m *mesh.Mesh, from, to, bottom, top float64, backdrop bool) {
	if m != nil && to > from && top > bottom {
		place := stretched(w.frame.Mul4(mgl64.Translate3D(0, -(from+to)/2, bottom)), mgl64.Vec3{1, to - from, top - bottom})
		w.still = append(w.still, instance{mesh: m, place: place, index: w.room, colour: w.style.colour, backdrop: backdrop})
	}
}

func (w wallSide) addSolid(from, to float64) {
	const overlap = 0.001 // leaves no crack between stretches
	if to > from {
		w.put(w.style.wall, from-overlap, to+overlap, 0, 1, false)
		w.screens = append(w.screens, screen{apply(&w.frame, r3.Vec{Y: -from}), apply(&w.frame, r3.Vec{Y: -to})})
	}
}

// decorate hangs the room's ornaments along a bare stretch.
func (w wallSide) decorate(from, to float64) {
	count := math.Floor((to - from) / w.style.spacing)
	for i := 0.0; i < count; i++ {
		middle := from + (to-from)*(i+0.5)/count
		if w.scene.House.LivedIn && w.blocked(middle) {
			continue
		}
		if w.fitted() && w.fitBare(middle) {
			continue
		}
		ornament := w.style.ornaments[w.style.hung%len(w.style.ornaments)]
		w.style.hung++
		w.put(ornament, middle-0.5, middle+0.5, 0, 1, true)
	}
}

// blocked tells whether tall furniture, or any with a screen or a mirror on it, stands before a place on the wall.
func (w wallSide) blocked(along float64) bool {
	const margin, lowest = 0.3, 1.1
	p := apply(&w.frame, r3.Vec{X: 0.15, Y: -along})
	return slices.ContainsFunc(w.scene.House.Furniture, func(piece house.Piece) bool {
		box, m := piece.Blocks[0].Box(), w.model(piece.Name, piece.Model)
		return piece.Room == w.room && m != nil && m.Max[2] > lowest && box.Distance(orb.Point{p.X, p.Y}) < margin
	})
}

// screen is a stretch of wall without a hole, with its room on the left from a to b.
type screen struct{ a, b r3.Vec }

// leftOf is positive where p lies left of the line from a to b, seen from above.
func leftOf(a, b, p r3.Vec) float64 { return (b.X-a.X)*(p.Y-a.Y) - (b.Y-a.Y)*(p.X-a.X) }

func (s *screen) faces(eye r3.Vec) bool { return leftOf(s.a, s.b, eye) > 0 }

// hides tells whether all the points lie behind a screen that faces the eye.
func (s *screen) hides(eye r3.Vec, points []r3.Vec) bool {
	const margin = 1e-6 // a wall does not hide itself
	for _, p := range points {
		if leftOf(s.a, s.b, p) > -margin || leftOf(eye, s.a, p) < 0 || leftOf(eye, s.b, p) > 0 {
			return false
		}
	}
	return true
}
