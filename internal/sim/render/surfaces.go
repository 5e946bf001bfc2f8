package render

import (
	"image"
	"image/color"

	"github.com/go-gl/mathgl/mgl64"
	"gonum.org/v1/gonum/spatial/r3"

	"rrbench/internal/sim/mesh"
)

// Surface is a patch of a part with its paint worked out, for other renderers.
type Surface struct {
	Material
	Points, Normals []mgl64.Vec3
	Triangles       [][3]int32
	// UV is nil without a picture. Its v points down the picture.
	UV []mgl64.Vec2
}

// Material is how a surface looks in white light. Equal materials look the same.
type Material struct {
	// Paint is the palette's name for the colour, and Pattern the name of what is printed on it.
	Paint, Pattern string
	Finish         mesh.Finish
	// Tint multiplies the picture, and without one is the colour.
	Tint color.RGBA

	paper, ink rgb
	imported   *mesh.Texture
}

// Picture gives the image that repeats over the surface, or nil.
func (m Material) Picture() *image.RGBA {
	if m.imported != nil {
		return m.imported[0]
	}
	if m.Pattern == "" {
		return nil
	}
	picture := image.NewRGBA(image.Rect(0, 0, textureSide, textureSide))
	for i, quad := range textures[m.Pattern]()[0].quads {
		picture.SetRGBA(i%textureSide, i/textureSide, m.paper.mix(m.ink, rgb(uint8(quad))).rgba())
	}
	return picture
}

func (c rgb) rgba() color.RGBA { return color.RGBA{uint8(c), uint8(c >> 32), uint8(c >> 16), 255} }

// Surfaces paints a part as it is drawn.
func (r *Renderer) Surfaces(p Part) []Surface {
	in := &p.in
	in.prime()
	surfaces := make([]Surface, len(p.Mesh.Patches))
	for i := range surfaces {
		patch := &p.Mesh.Patches[i]
		m := r.palette.material(patch, in)
		name, _ := splitSteps(patch.Paint.Colour)
		s := Surface{Material{Paint: name, Finish: patch.Paint.Finish, Tint: m.colour.rgba()}, patch.Points, patch.Normals, patch.Triangles, nil}
		switch {
		case m.picture != nil:
			s.imported = m.picture
			for _, uv := range patch.UV {
				s.UV = append(s.UV, mgl64.Vec2{uv[0], -uv[1]})
			}
		case m.texture != nil:
			s.Tint, s.paper, s.ink, s.Pattern = white.rgba(), m.colour, m.ink, m.pattern
			s.print(patch, in, &m)
		}
		surfaces[i] = s
	}
	return surfaces
}

// atCorners makes a plane hold the three values that it is given.
var atCorners = spread{{X: 1}, {Y: 1}, {Z: 1}}

// print lays a pattern on each face by itself, so faces share no corners.
func (s *Surface) print(patch *mesh.Patch, in *instance, m *material) {
	s.Points, s.Normals, s.Triangles = nil, nil, nil
	for _, triangle := range patch.Triangles {
		first := int32(len(s.Points))
		var local, placed [3]r3.Vec
		for i, corner := range triangle {
			local[i] = vec(&patch.Points[corner])
			placed[i] = apply(&in.place, local[i])
			s.Points, s.Normals = append(s.Points, patch.Points[corner]), append(s.Normals, patch.Normals[corner])
		}
		u, v := in.unwrap(&atCorners, &local, &placed, textureSide/m.repeat)
		if m.wrap.covers(&local) {
			u, v = m.wrap.around(&atCorners, &local, textureSide/m.repeat)
		}
		for _, texel := range []mgl64.Vec2{{u.dx, v.dx}, {u.dy, v.dy}, {u.origin, v.origin}} {
			s.UV = append(s.UV, texel.Mul(1.0/textureSide))
		}
		s.Triangles = append(s.Triangles, [3]int32{first, first + 1, first + 2})
	}
}
