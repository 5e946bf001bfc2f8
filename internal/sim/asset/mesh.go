package asset

import (
	"fmt"
	"image"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"rrbench/internal/sim/mesh"
	"rrbench/internal/sim/obj"
)

// meshOf cuts a stored model into smooth patches.
func meshOf(m *obj.Model) *mesh.Mesh {
	paints, textures := map[*obj.Material]mesh.Paint{}, map[image.Image]*mesh.Texture{nil: nil}
	for _, material := range m.Materials() {
		if _, made := textures[material.Texture]; !made {
			textures[material.Texture] = mesh.NewTexture(material.Texture)
		}
		paints[material] = paintOf(material, textures[material.Texture])
	}
	w, made := weld(m), new(mesh.Mesh)
	made.Min, made.Max = m.Bounds()
	taken := make([]bool, len(w.faces))
	for face := range w.faces {
		if !taken[face] {
			made.Patches = append(made.Patches, w.patch(w.smoothAround(face, taken), paints[w.faces[face].Material]))
		}
	}
	return made
}

func paintOf(material *obj.Material, texture *mesh.Texture) mesh.Paint {
	paint := mesh.Paint{Colour: "ffffff", Texture: texture}
	level := func(channel int) int { return int(255 * mgl64.Clamp(material.Colour[channel], 0, 1)) }
	switch {
	case strings.HasPrefix(material.Name, ownPrefix) && material.Colour[0] < 1:
		paint.Colour = mesh.OwnColour + "-"
	case strings.HasPrefix(material.Name, ownPrefix):
		paint.Colour = mesh.OwnColour
	case texture == nil:
		paint.Colour = fmt.Sprintf("%02x%02x%02x", level(0), level(1), level(2))
	}
	if material.Glossy {
		paint.Finish = mesh.Gloss
	}
	return paint
}

// smoothAround takes the faces of one material that can be reached from a face without crossing a crease.
func (w *welded) smoothAround(start int, taken []bool) []int {
	const crease = 0.75 // the cosine of 41 degrees
	faces := []int{start}
	taken[start] = true
	for i := 0; i < len(faces); i++ {
		f, corners := &w.faces[faces[i]], w.corners[faces[i]]
		normal := f.Normal().Normalize()
		for edge, a := range corners {
			b := corners[(edge+1)%3]
			if len(w.around[b]) < len(w.around[a]) {
				a, b = b, a
			}
			for _, other := range w.around[a] {
				if g := &w.faces[other]; !taken[other] && g.Material == f.Material && w.has(other, b) && g.Normal().Normalize().Dot(normal) > crease {
					taken[other] = true
					faces = append(faces, other)
				}
			}
		}
	}
	return faces
}

func (w *welded) patch(faces []int, paint mesh.Paint) mesh.Patch {
	normals := map[int]mgl64.Vec3{}
	for _, face := range faces {
		for _, point := range w.corners[face] {
			normals[point] = normals[point].Add(w.faces[face].Normal())
		}
	}
	type vertex struct {
		point int
		uv    mgl64.Vec2
	}
	p, indices := mesh.Patch{Paint: paint}, map[vertex]int32{}
	for _, face := range faces {
		var triangle [3]int32
		for i, point := range w.corners[face] {
			v := vertex{point, w.faces[face].UV[i]}
			if _, known := indices[v]; !known {
				indices[v] = int32(len(p.Points))
				normal := normals[point].Mul(1 / max(normals[point].Len(), 1e-30))
				p.Points, p.Normals, p.UV = append(p.Points, w.points[point]), append(p.Normals, normal), append(p.UV, v.uv)
			}
			triangle[i] = indices[v]
		}
		p.Triangles = append(p.Triangles, triangle)
	}
	return p
}
