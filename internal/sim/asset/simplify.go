package asset

import (
	"container/heap"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"rrbench/internal/sim/obj"
)

// welded is a model whose faces share their points.
type welded struct {
	faces   []obj.Face
	corners [][3]int
	points  []mgl64.Vec3
	// around lists the faces at each point.
	around [][]int
}

// weld drops the faces that have no area.
func weld(m *obj.Model) *welded {
	w, indices := new(welded), map[mgl64.Vec3]int{}
	for _, f := range m.Faces {
		if f.Normal().LenSqr() < 1e-24 {
			continue
		}
		var corners [3]int
		for i, p := range f.Points {
			index, known := indices[p]
			if !known {
				index = len(w.points)
				indices[p], w.points, w.around = index, append(w.points, p), append(w.around, nil)
			}
			corners[i], w.around[index] = index, append(w.around[index], len(w.faces))
		}
		w.faces, w.corners = append(w.faces, f), append(w.corners, corners)
	}
	return w
}

func (w *welded) has(face, point int) bool { return slices.Contains(w.corners[face][:], point) }

// quadric sums the squares of the distances from a point to some planes.
type quadric = mgl64.Mat4

func planeQuadric(normal, through mgl64.Vec3, weight float64) quadric {
	plane := normal.Vec4(-normal.Dot(through))
	return plane.OuterProd4(plane).Mul(weight)
}

// collapse moves a point onto a neighbour. It is stale once the point's version has moved on.
type collapse struct {
	cost              float64
	from, to, version int
}

type collapses []collapse

func (c collapses) Len() int           { return len(c) }
func (c collapses) Less(i, j int) bool { return c[i].cost < c[j].cost }
func (c collapses) Swap(i, j int)      { c[i], c[j] = c[j], c[i] }
func (c *collapses) Push(x any)        { *c = append(*c, x.(collapse)) }
func (c *collapses) Pop() any {
	last := (*c)[len(*c)-1]
	*c = (*c)[:len(*c)-1]
	return last
}

type simplifier struct {
	*welded
	quadrics []quadric
	versions []int
	// stuck points have nothing queued until a neighbour goes.
	stuck []bool
	queue collapses
	left  int
}

// simplify collapses edges, those that change the shape least first, until no more than some faces are left.
// This is Garland and Heckbert's method, with every point kept where it is.
func simplify(m *obj.Model, most int) {
	w := weld(m)
	n := len(w.points)
	s := simplifier{welded: w, quadrics: make([]quadric, n), versions: make([]int, n), stuck: make([]bool, n), left: len(w.faces)}
	if s.left > most {
		for face := range s.faces {
			s.addPlanes(face)
		}
		for point := range s.points {
			s.propose(point, false)
		}
	}
	for s.left > most && len(s.queue) > 0 {
		c := heap.Pop(&s.queue).(collapse)
		switch {
		case c.version != s.versions[c.from]:
		case !slices.ContainsFunc(s.around[c.from], func(face int) bool { return s.has(face, c.to) }):
			s.propose(c.from, false)
		case s.folds(c.from, c.to):
			s.propose(c.from, true)
		default:
			s.apply(c)
		}
	}
	m.Faces = slices.DeleteFunc(s.faces, func(f obj.Face) bool { return f.Material == nil })
}

// addPlanes holds a face's corners to its plane, and to its edges where a material ends.
func (s *simplifier) addPlanes(face int) {
	f, corners := &s.faces[face], s.corners[face]
	normal := f.Normal().Normalize()
	own := planeQuadric(normal, f.Points[0], f.Normal().Len())
	for i, a := range corners {
		b := corners[(i+1)%3]
		s.quadrics[a] = s.quadrics[a].Add(own)
		continued := func(other int) bool { return other != face && s.has(other, b) && s.faces[other].Material == f.Material }
		if edge := s.points[b].Sub(s.points[a]); !slices.ContainsFunc(s.around[a], continued) {
			border := planeQuadric(edge.Cross(normal).Normalize(), s.points[a], 4*edge.LenSqr())
			s.quadrics[a], s.quadrics[b] = s.quadrics[a].Add(border), s.quadrics[b].Add(border)
		}
	}
}

// propose queues the cheapest way to be rid of a point. Folds are rare and slow to find, so it looks for them only if careful.
func (s *simplifier) propose(from int, careful bool) {
	// A point with very many faces stays, as each change near it would take a search of them all.
	const busiest = 64
	s.versions[from]++
	s.stuck[from] = true
	if len(s.around[from]) > busiest {
		return
	}
	best := collapse{to: -1}
	for _, face := range s.around[from] {
		for _, to := range s.corners[face] {
			p := s.points[to].Vec4(1)
			// Of edges that cost nothing the shortest goes first, which keeps flat parts free of slivers.
			length := s.points[to].Sub(s.points[from]).LenSqr()
			cost := p.Dot(s.quadrics[from].Mul4x1(p)) + 1e-4*length*length
			if to != from && (best.to < 0 || cost < best.cost) && (!careful || !s.folds(from, to)) {
				best = collapse{cost, from, to, s.versions[from]}
			}
		}
	}
	if best.to >= 0 {
		s.stuck[from] = false
		heap.Push(&s.queue, best)
	}
}

// folds tells whether a collapse would turn a face over.
func (s *simplifier) folds(from, to int) bool {
	return slices.ContainsFunc(s.around[from], func(face int) bool {
		if s.has(face, to) {
			return false
		}
		moved := s.faces[face]
		moved.Points[slices.Index(s.corners[face][:], from)] = s.points[to]
		before, after := s.faces[face].Normal(), moved.Normal()
		return before.Dot(after) <= 0.2*before.Len()*after.Len()
	})
}

func (s *simplifier) apply(c collapse) {
	var gone, kept, neighbours []int
	for _, face := range s.around[c.from] {
		neighbours = append(neighbours, s.corners[face][:]...)
		if s.has(face, c.to) {
			gone = append(gone, face)
		} else {
			kept = append(kept, face)
		}
	}
	for _, face := range kept {
		corner := slices.Index(s.corners[face][:], c.from)
		s.faces[face].UV[corner] = s.movedUV(face, gone, c)
		s.corners[face][corner], s.faces[face].Points[corner] = c.to, s.points[c.to]
	}
	for _, face := range gone {
		s.faces[face].Material = nil
		for _, point := range s.corners[face] {
			s.around[point] = slices.DeleteFunc(s.around[point], func(other int) bool { return other == face })
		}
	}
	s.left -= len(gone)
	s.around[c.from], s.around[c.to] = nil, append(s.around[c.to], kept...)
	s.quadrics[c.to] = s.quadrics[c.to].Add(s.quadrics[c.from])
	s.propose(c.to, false)
	for _, point := range neighbours {
		if s.stuck[point] {
			s.propose(point, false)
		}
	}
}

// movedUV follows the texture along the collapsed edge. Across a seam the corner keeps its place in it.
func (s *simplifier) movedUV(face int, gone []int, c collapse) mgl64.Vec2 {
	uv := func(face, point int) mgl64.Vec2 { return s.faces[face].UV[slices.Index(s.corners[face][:], point)] }
	for _, other := range gone {
		if uv(other, c.from) == uv(face, c.from) {
			return uv(other, c.to)
		}
	}
	return uv(face, c.from)
}
