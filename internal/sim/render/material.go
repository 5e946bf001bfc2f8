package render

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
	"gonum.org/v1/gonum/spatial/r3"

	"rrbench/internal/sim/mesh"
)

// material is a patch's paint, worked out for one instance.
type material struct {
	ready       bool
	colour, ink rgb
	pattern     string
	texture     *texture
	picture     *mesh.Texture
	// repeat is the side of the texture, in metres.
	repeat float64
	wrap   cylinder
}

func (p palette) material(patch *mesh.Patch, in *instance) material {
	paint, m := patch.Paint, material{ready: true}
	if in.pattern != "" && (paint.Colour == mesh.OwnColour || paint.Colour == mesh.OwnColour+"+") {
		paint.Colour, paint.Ink, paint.Pattern, paint.Repeat = mesh.OwnColour, inkOn(in.colour), in.pattern, patternSize(in.mesh)
		paint.Texture = nil
		if patch.Round {
			m.wrap = cylinderOf(patch)
		}
	}
	tint := p.light.on(in, paint.Finish)
	m.colour, m.picture = p.colour(paint.Colour, in).tinted(tint), paint.Texture
	if texture, ok := textures[paint.Pattern]; ok {
		m.texture, m.ink, m.repeat = texture(), p.colour(paint.Ink, in).tinted(tint), paint.Repeat
		m.pattern = paint.Pattern
	}
	return m
}

func inkOn(colour string) string {
	if colour == "white" || colour == "yellow" {
		return "black"
	}
	return "white"
}

// patternSize fits about three marks across a thing, so that they can be told apart from afar.
func patternSize(m *mesh.Mesh) float64 {
	size := m.Max.Sub(m.Min)
	middling := size[0] + size[1] + size[2] - max(size.Elem()) - min(size.Elem())
	return mgl64.Clamp(middling/3.4, 0.03, 0.06)
}

// cylinder carries a pattern around an upright round patch without a seam. The zero value covers nothing.
type cylinder struct{ x, y, radius float64 }

func cylinderOf(patch *mesh.Patch) (c cylinder) {
	share := 1 / float64(len(patch.Points))
	for _, p := range patch.Points {
		c.x, c.y = c.x+share*p[0], c.y+share*p[1]
	}
	for _, p := range patch.Points {
		c.radius = max(c.radius, math.Hypot(p[0]-c.x, p[1]-c.y))
	}
	return c
}

// covers is true of steep faces. A pattern is laid on the others from above.
func (c cylinder) covers(corners *[3]r3.Vec) bool {
	const flattest = 0.8
	return c.radius > 0 && math.Abs(normalOf(corners).Z) < flattest
}

func (c cylinder) around(spread *spread, corners *[3]r3.Vec, texels float64) (u, v plane) {
	repeats := max(math.Round(2*math.Pi*c.radius*texels/textureSide), 1)
	first := math.Atan2(corners[0].Y-c.y, corners[0].X-c.x)
	var points [3]r3.Vec
	for i, p := range corners {
		angle := first + math.Remainder(math.Atan2(p.Y-c.y, p.X-c.x)-first, 2*math.Pi)
		points[i] = r3.Vec{X: angle / (2 * math.Pi) * repeats * textureSide, Y: p.Z * texels}
	}
	along := spread.ofPoints(&points)
	return along[0], along[1]
}
