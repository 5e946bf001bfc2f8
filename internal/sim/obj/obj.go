// Package obj reads and writes Wavefront OBJ models, with their MTL materials and textures.
//
// Files have y up and their front towards +z. A Model has z up and its front towards +x.
package obj

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// Model is a heap of triangles.
type Model struct {
	Faces []Face
}

// Face is anticlockwise from outside.
type Face struct {
	Points   [3]mgl64.Vec3
	UV       [3]mgl64.Vec2
	Material *Material
	// Group names the object or group that it is listed under.
	Group string
}

// Material has a colour, with channels from 0 to 1, unless it has a texture.
type Material struct {
	Name    string
	Colour  mgl64.Vec3
	Texture image.Image
	Glossy  bool
	Opacity float64
}

// Normal is as long as twice the face's area.
func (f *Face) Normal() mgl64.Vec3 {
	return f.Points[1].Sub(f.Points[0]).Cross(f.Points[2].Sub(f.Points[0]))
}

// Flipped is the other side of the face.
func (f Face) Flipped() Face {
	f.Points[1], f.Points[2], f.UV[1], f.UV[2] = f.Points[2], f.Points[1], f.UV[2], f.UV[1]
	return f
}

// Bounds gives the box around the model.
func (m *Model) Bounds() (low, high mgl64.Vec3) {
	far := math.Inf(1)
	low, high = mgl64.Vec3{far, far, far}, mgl64.Vec3{-far, -far, -far}
	for i := range m.Faces {
		for _, p := range m.Faces[i].Points {
			for axis := range p {
				low[axis], high[axis] = min(low[axis], p[axis]), max(high[axis], p[axis])
			}
		}
	}
	return low, high
}

// Size is depth, width and height.
func (m *Model) Size() mgl64.Vec3 {
	low, high := m.Bounds()
	return high.Sub(low)
}

// Transform turns or stretches the model, and stands it with the middle of its underside at the origin.
func (m *Model) Transform(by mgl64.Mat3) {
	m.move(by.Mul3x1)
	low, high := m.Bounds()
	origin := mgl64.Vec3{(low[0] + high[0]) / 2, (low[1] + high[1]) / 2, low[2]}
	m.move(func(p mgl64.Vec3) mgl64.Vec3 { return p.Sub(origin) })
}

func (m *Model) move(to func(mgl64.Vec3) mgl64.Vec3) {
	for i := range m.Faces {
		for corner, p := range m.Faces[i].Points {
			m.Faces[i].Points[corner] = to(p)
		}
	}
}

// Materials lists the materials in the order of their first faces.
func (m *Model) Materials() (materials []*Material) {
	listed := map[*Material]bool{}
	for i := range m.Faces {
		if material := m.Faces[i].Material; !listed[material] {
			listed[material] = true
			materials = append(materials, material)
		}
	}
	return materials
}

// FromFile takes a file's axes to a Model's.
var FromFile = mgl64.Mat3FromRows(mgl64.Vec3{0, 0, 1}, mgl64.Vec3{1, 0, 0}, mgl64.Vec3{0, 1, 0})
