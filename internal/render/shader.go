package render

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"rrbench/internal/mesh"
)

// shader colours one face. Each of its planes is a quantity divided by depth.
type shader struct {
	one, brightness, sheen plane
	colour, ink            rgb

	texture *texture
	u, v    plane
	// blur, times the cube of depth, is the square of a pixel's size in texels.
	blur float64

	shadowed bool
	shadow   [3]plane
}

// painter turns a frame's samples into pixels.
type painter struct {
	*frame
	palette palette
	toLamp  mgl64.Vec3
}

var voidShader = shader{one: plane{origin: 1}, brightness: plane{origin: 1}, colour: newRGB(200, 215, 230)}

// shader is made when a face first shows, as most faces never do.
func (p *painter) shader(tag uint32) *shader {
	if tag == 0 {
		return &voidShader
	}
	f := &p.faces[tag&faceMask]
	if f.shader == 0 {
		p.shaders = append(p.shaders, shader{})
		f.shader = int32(len(p.shaders))
		p.prepare(&p.shaders[f.shader-1], f)
	}
	return &p.shaders[f.shader-1]
}

func (p *painter) prepare(s *shader, f *face) {
	in, paint := &p.instances[f.instance], &f.patch.Paint
	var local, placed, seen [3]mgl64.Vec3
	var brightness, sheen mgl64.Vec3
	for i, corner := range f.patch.Triangles[f.corners] {
		local[i] = f.patch.Points[corner]
		placed[i] = apply(&in.place, local[i])
		seen[i] = apply(&p.camera.view, placed[i])
		brightness[i], sheen[i] = lit(paint.Finish, in.turn(f.patch.Normals[corner]), p.camera.eye.Sub(placed[i]).Normalize(), p.toLamp)
	}
	spread := newSpread(seen)
	s.one, s.brightness, s.sheen = spread.of(1, 1, 1), spread.of(brightness.Elem()), spread.of(sheen.Elem())
	s.colour = p.palette.colour(paint.Colour, in)
	normal := placed[1].Sub(placed[0]).Cross(placed[2].Sub(placed[0])).Normalize()
	if paint.Pattern != "" {
		s.texture, s.ink = textures[paint.Pattern](), p.palette.colour(paint.Ink, in)
		u, v := in.unwrap(local, placed)
		texels := textureSide / paint.Repeat
		s.u, s.v = spread.of(u.Mul(texels).Elem()), spread.of(v.Mul(texels).Elem())
		s.blur = texels * texels / (p.camera.focal * p.camera.focal * math.Abs(normal.Dot(p.camera.eye.Sub(placed[0]))))
	}
	// Things are never in shadow, so that they are as easy to name in one place as in another.
	if s.shadowed = in.role != ofThing && in.role != ofRobot && paint.Finish != mesh.Glow; s.shadowed {
		s.shadow = p.shadowPlanes(&spread, placed, normal)
	}
}

// shadowPlanes looks the map up a little in front of a steep face, clear of its own cells.
func (p *painter) shadowPlanes(spread *spread, placed [3]mgl64.Vec3, normal mgl64.Vec3) (planes [3]plane) {
	const clearance = 2.5 * shadowCell
	if normal.Dot(p.camera.eye.Sub(placed[0])) < 0 {
		normal = normal.Mul(-1)
	}
	offset := normal.Mul(clearance * math.Sqrt(max(1-normal[2]*normal[2], 0)))
	for i := range placed {
		placed[i] = apply(&p.shadows.from, placed[i].Add(offset))
	}
	for axis := range planes {
		planes[axis] = spread.of(placed[0][axis], placed[1][axis], placed[2][axis])
	}
	return planes
}

// turn takes a normal into the house. Places stretch along their own axes only.
func (in *instance) turn(normal mgl64.Vec3) (turned mgl64.Vec3) {
	for i := range normal {
		axis := mgl64.Vec3(in.place[4*i : 4*i+3])
		turned = turned.Add(axis.Mul(normal[i] / axis.LenSqr()))
	}
	return turned.Normalize()
}

// unwrap lays a face on the side of its mesh that it most nearly faces, at its true size.
// A room's patterns follow the house instead, so that they run on from one stretch to the next.
func (in *instance) unwrap(local, placed [3]mgl64.Vec3) (u, v mgl64.Vec3) {
	if in.role != ofRoom {
		for axis := range 3 {
			stretch := in.place.Col(axis).Len()
			for i := range placed {
				placed[i][axis] = local[i][axis] * stretch
			}
		}
	}
	n := placed[1].Sub(placed[0]).Cross(placed[2].Sub(placed[0]))
	across, along := 1, 2
	if x, y, z := math.Abs(n[0]), math.Abs(n[1]), math.Abs(n[2]); z >= x && z >= y {
		along = 0
	} else if y > x {
		across = 0
	}
	return mgl64.Vec3{placed[0][across], placed[1][across], placed[2][across]}, mgl64.Vec3{placed[0][along], placed[1][along], placed[2][along]}
}

// spread interpolates values at a face's corners in perspective. It works from the corners in
// view space, so it holds for a face that was clipped.
type spread [3]mgl64.Vec3

func newSpread(seen [3]mgl64.Vec3) spread {
	first := seen[1].Cross(seen[2])
	scale := 1 / first.Dot(seen[0])
	return spread{first.Mul(scale), seen[2].Cross(seen[0]).Mul(scale), seen[0].Cross(seen[1]).Mul(scale)}
}

func (s *spread) of(a, b, c float64) plane {
	return plane{a*s[0][0] + b*s[1][0] + c*s[2][0], a*s[0][1] + b*s[1][1] + c*s[2][1], a*s[0][2] + b*s[1][2] + c*s[2][2]}
}
