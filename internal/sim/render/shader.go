package render

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
	"gonum.org/v1/gonum/spatial/r3"

	"rrbench/internal/sim/mesh"
)

// shader colours one face. Each of its planes is a quantity divided by depth.
type shader struct {
	one, brightness, sheen plane
	colour, ink            rgb

	// It has a pattern in ink, an imported picture, or neither.
	texture *texture
	picture *mesh.Texture
	u, v    plane
	// blur, times the cube of depth, is the square of a pixel's size in texels.
	blur float64

	shadowed bool
	exposure plane
	shadow   [3]plane
}

// painter turns a frame's samples into pixels.
type painter struct {
	*frame
	palette     palette
	eye, toLamp r3.Vec
	// materials has the colours of each patch that has shown.
	materials []material
}

var voidShader = shader{one: plane{origin: 1}, brightness: plane{origin: 1}, colour: newRGB(200, 215, 230)}

// shader is made when a face first shows, as most faces never do.
func (p *painter) shader(tag uint32) *shader {
	if tag == 0 {
		return &voidShader
	}
	f := &p.faces[tag]
	if f.shader == 0 {
		p.shaders = append(p.shaders, shader{})
		f.shader = int32(len(p.shaders))
		p.prepare(&p.shaders[f.shader-1], f, &p.materials[f.group])
	}
	return &p.shaders[f.shader-1]
}

func (p *painter) prepare(s *shader, f *face, c *material) {
	g := &p.groups[f.group]
	in, patch, paint := &p.instances[g.instance], g.patch, &g.patch.Paint
	if !c.ready {
		*c = p.palette.material(patch, in)
	}
	var local, placed, seen [3]r3.Vec
	var brightness, sheen, exposure [3]float64
	for i, corner := range patch.Triangles[f.corners] {
		local[i] = vec(&patch.Points[corner])
		placed[i] = apply(&in.place, local[i])
		seen[i] = apply(&p.camera.view, placed[i])
		normal := unit(apply(&in.turn, vec(&patch.Normals[corner])))
		brightness[i], sheen[i] = lit(paint.Finish, normal, unit(r3.Sub(p.eye, placed[i])), p.toLamp)
		exposure[i] = in.exposure(normal)
	}
	spread := newSpread(&seen)
	s.one, s.brightness, s.sheen = spread.of(1, 1, 1), spread.of(brightness[0], brightness[1], brightness[2]), spread.of(sheen[0], sheen[1], sheen[2])
	s.colour, s.ink, s.texture, s.picture = c.colour, c.ink, c.texture, c.picture
	if !s.plain() {
		texels := textureSide / c.repeat
		switch {
		case s.picture != nil:
			s.u, s.v, texels = mapped(&spread, patch, f.corners, &placed)
		case c.wrap.covers(&local):
			s.u, s.v = c.wrap.around(&spread, &local, texels)
		default:
			s.u, s.v = in.unwrap(&spread, &local, &placed, texels)
		}
		s.blur = texels * texels / (p.camera.focal * p.camera.focal * math.Abs(r3.Dot(normalOf(&placed), r3.Sub(p.eye, placed[0]))))
	}
	s.shadowed = exposure != [3]float64{} && paint.Finish != mesh.Glow
	if s.shadowed {
		s.exposure, s.shadow = spread.of(exposure[0], exposure[1], exposure[2]), p.shadowPlanes(&spread, &placed)
	}
}

func (s *shader) plain() bool { return s.texture == nil && s.picture == nil }

// mapped lays a face on its picture as the model says, and tells how many texels that gives to a metre.
func mapped(spread *spread, patch *mesh.Patch, triangle int32, placed *[3]r3.Vec) (u, v plane, texels float64) {
	var points [3]r3.Vec
	for i, corner := range patch.Triangles[triangle] {
		points[i] = r3.Vec{X: patch.UV[corner][0] * textureSide, Y: -patch.UV[corner][1] * textureSide} // v points up
	}
	along := spread.ofPoints(&points)
	return along[0], along[1], math.Sqrt(r3.Norm(across(&points)) / r3.Norm(across(placed)))
}

// shadowPlanes looks the map up a little in front of a steep face, clear of its own cells.
func (p *painter) shadowPlanes(spread *spread, placed *[3]r3.Vec) [3]plane {
	const clearance = 2.5 * shadowCell
	normal := normalOf(placed)
	distance := clearance * math.Sqrt(max(1-normal.Z*normal.Z, 0))
	offset := r3.Scale(math.Copysign(distance, r3.Dot(normal, r3.Sub(p.eye, placed[0]))), normal)
	var onMap [3]r3.Vec
	for i := range onMap {
		onMap[i] = apply(&p.shadows.from, r3.Add(placed[i], offset))
	}
	return spread.ofPoints(&onMap)
}

// unwrap lays a face on the side of its mesh that it most nearly faces, at its true size.
// A room's patterns follow the house instead, so that they run on from one stretch to the next.
func (in *instance) unwrap(spread *spread, local, placed *[3]r3.Vec, texels float64) (u, v plane) {
	var points [3]r3.Vec
	for i, p := range placed {
		if in.role != ofRoom {
			p = r3.Vec{X: local[i].X * in.stretch.X, Y: local[i].Y * in.stretch.Y, Z: local[i].Z * in.stretch.Z}
		}
		points[i] = r3.Scale(texels, p)
	}
	n, along := normalOf(&points), spread.ofPoints(&points)
	switch x, y, z := math.Abs(n.X), math.Abs(n.Y), math.Abs(n.Z); {
	case z >= x && z >= y:
		return along[1], along[0]
	case y > x:
		return along[0], along[2]
	}
	return along[1], along[2]
}

// prime works out what shading needs. A place stretches along its own axes only.
func (in *instance) prime() {
	x, y, z := mgl64.Extract3DScale(in.place)
	in.stretch = r3.Vec{X: x, Y: y, Z: z}
	in.turn = in.place.Mat3().Mul3(mgl64.Diag3(mgl64.Vec3{1 / (x * x), 1 / (y * y), 1 / (z * z)})).Mat4()
}

// spread interpolates values at a face's corners in perspective. It works from the corners in
// view space, so it holds for a face that was clipped.
type spread [3]r3.Vec

func newSpread(seen *[3]r3.Vec) spread {
	first := r3.Cross(seen[1], seen[2])
	scale := 1 / r3.Dot(first, seen[0])
	return spread{r3.Scale(scale, first), r3.Scale(scale, r3.Cross(seen[2], seen[0])), r3.Scale(scale, r3.Cross(seen[0], seen[1]))}
}

func (s *spread) of(a, b, c float64) plane {
	return plane{a*s[0].X + b*s[1].X + c*s[2].X, a*s[0].Y + b*s[1].Y + c*s[2].Y, a*s[0].Z + b*s[1].Z + c*s[2].Z}
}

func (s *spread) ofPoints(p *[3]r3.Vec) [3]plane {
	return [3]plane{s.of(p[0].X, p[1].X, p[2].X), s.of(p[0].Y, p[1].Y, p[2].Y), s.of(p[0].Z, p[1].Z, p[2].Z)}
}
