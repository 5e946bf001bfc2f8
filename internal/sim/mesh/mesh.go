package mesh

import (
	"math"
	"slices"

	"rrbench/internal/sys/lists"

	"github.com/go-gl/mathgl/mgl64"
)

// Mesh is a model in metres, with the box around it.
type Mesh struct {
	Patches  []Patch
	Min, Max mgl64.Vec3
}

// Patch is one smooth surface in one paint. Its triangles are anticlockwise from outside.
type Patch struct {
	Paint           Paint
	Points, Normals []mgl64.Vec3
	Triangles       [][3]int32
	// UV places each point on the texture, if the paint has one.
	UV []mgl64.Vec2
	// Round says that it was turned on a lathe.
	Round bool
	// Joined says that it is a further side of the same solid as the patch before.
	Joined bool
}

// Fitted is the mesh scaled to fill a box of the given size, with its origin in the middle of
// its underside. It keeps its proportions, except that it is flattened if it would be too tall.
func (m *Mesh) Fitted(size mgl64.Vec3) *Mesh {
	own := m.Max.Sub(m.Min)
	scale := min(size[0]/own[0], size[1]/own[1])
	centre := mgl64.Translate3D(-m.Min[0]-own[0]/2, -m.Min[1]-own[1]/2, -m.Min[2])
	return finish(transformed(m.Patches, mgl64.Scale3D(scale, scale, min(scale, size[2]/own[2])).Mul4(centre)))
}

// Resting turns the mesh about its middle, and puts its lowest point at the height of the origin.
func (m *Mesh) Resting(turn mgl64.Quat) mgl64.Mat4 {
	place, lowest := turn.Mat4().Mul4(mgl64.Translate3D(0, 0, -m.Max[2]/2)), math.Inf(1)
	for _, patch := range m.Patches {
		for _, p := range patch.Points {
			lowest = min(lowest, place.Row(2).Dot(p.Vec4(1)))
		}
	}
	return mgl64.Translate3D(0, 0, -lowest).Mul4(place)
}

func transformed(patches []Patch, by mgl64.Mat4) []Patch {
	moved := displaced(patches, func(p mgl64.Vec3) mgl64.Vec3 { return mgl64.TransformCoordinate(p, by) })
	if by.Det() < 0 {
		for i := range moved {
			moved[i].Triangles = lists.Map(moved[i].Triangles, func(t [3]int32) [3]int32 { return [3]int32{t[0], t[2], t[1]} })
		}
	}
	return moved
}

func displaced(patches []Patch, move func(mgl64.Vec3) mgl64.Vec3) []Patch {
	moved := slices.Clone(patches)
	for i := range moved {
		moved[i].Points = lists.Map(patches[i].Points, move)
	}
	return moved
}

// finish works out normals and bounds.
func finish(patches []Patch) *Mesh {
	far := math.Inf(1)
	m := &Mesh{patches, mgl64.Vec3{far, far, far}, mgl64.Vec3{-far, -far, -far}}
	for i := range patches {
		patches[i].Normals = patches[i].normals()
		for _, p := range patches[i].Points {
			for axis := range p {
				m.Min[axis], m.Max[axis] = min(m.Min[axis], p[axis]), max(m.Max[axis], p[axis])
			}
		}
	}
	return m
}

// normals weighs faces by their area, which keeps the broad sides of a rounded box flat.
func (p *Patch) normals() []mgl64.Vec3 {
	normals := make([]mgl64.Vec3, len(p.Points))
	for _, t := range p.Triangles {
		face := p.Points[t[1]].Sub(p.Points[t[0]]).Cross(p.Points[t[2]].Sub(p.Points[t[0]]))
		for _, corner := range t {
			normals[corner] = normals[corner].Add(face)
		}
	}
	for i, n := range normals {
		if n.Len() > 0 {
			normals[i] = n.Normalize()
		}
	}
	return normals
}

// builder makes a patch in which corners at one place are one point.
type builder struct {
	Patch
	index map[[3]int64]int32
}

func (b *builder) triangle(p, q, r mgl64.Vec3) {
	const sliver = 1e-9
	if q.Sub(p).Cross(r.Sub(p)).Len() > sliver {
		b.Triangles = append(b.Triangles, [3]int32{b.point(p), b.point(q), b.point(r)})
	}
}

func (b *builder) point(p mgl64.Vec3) int32 {
	const steps = 1e4
	key := [3]int64{int64(math.Round(p[0] * steps)), int64(math.Round(p[1] * steps)), int64(math.Round(p[2] * steps))}
	i, known := b.index[key]
	if !known {
		if b.index == nil {
			b.index = map[[3]int64]int32{}
		}
		i = int32(len(b.Points))
		b.index[key], b.Points = i, append(b.Points, p)
	}
	return i
}

// loft stretches a skin over a grid of points. Seen from outside, rows go up and columns go right.
func loft(rows, columns int, at func(row, column int) mgl64.Vec3) Patch {
	var b builder
	for r := range rows - 1 {
		for c := range columns - 1 {
			b.triangle(at(r, c), at(r, c+1), at(r+1, c+1))
			b.triangle(at(r, c), at(r+1, c+1), at(r+1, c))
		}
	}
	return b.Patch
}
