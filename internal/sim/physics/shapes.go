package physics

import (
	"math"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/paulmach/orb"

	"rrbench/internal/sim/house"
	"rrbench/internal/sim/mesh"
	"rrbench/internal/sim/render"
	"rrbench/internal/sim/route"
	"rrbench/internal/sim/world"
)

// solid holds x, y and z of some points, and stands for their convex hull.
type solid []float32

func (s solid) with(place mgl64.Mat4, points ...mgl64.Vec3) solid {
	for _, p := range points {
		p = mgl64.TransformCoordinate(p, place)
		s = append(s, float32(p[0]), float32(p[1]), float32(p[2]))
	}
	return s
}

// prism stands on a box.
func prism(box route.Box, height float64) (s solid) {
	for _, corner := range box.Corners() {
		s = s.with(mgl64.Ident4(), mgl64.Vec3{corner[0], corner[1], 0}, mgl64.Vec3{corner[0], corner[1], height})
	}
	return s
}

// hull is one solid around a whole mesh.
func hull(m *mesh.Mesh) (s solid) {
	for _, patch := range m.Patches {
		s = s.with(mgl64.Ident4(), patch.Points...)
	}
	return s
}

// solids gives those that a built-in model is made of, without what is only painted on.
func solids(m *mesh.Mesh, place mgl64.Mat4) (all []solid) {
	var points []mgl64.Vec3
	for i, patch := range m.Patches {
		points = append(points, patch.Points...)
		if i+1 < len(m.Patches) && m.Patches[i+1].Joined {
			continue
		}
		if thick(points) {
			all = append(all, solid{}.with(place, points...))
		}
		points = nil
	}
	return all
}

// thick tells whether some points reach more than a millimetre off a line, and off a plane.
func thick(points []mgl64.Vec3) bool {
	const least = 0.0011
	points = slices.Clone(points)
	for i := range slices.Backward(points) {
		points[i] = points[i].Sub(points[0])
	}
	for range 3 {
		furthest := slices.MaxFunc(points, func(a, b mgl64.Vec3) int { return int(math.Copysign(1, a.Len()-b.Len())) })
		if furthest.Len() < least {
			return false
		}
		along := furthest.Normalize()
		for i, p := range points {
			points[i] = p.Sub(along.Mul(p.Dot(along)))
		}
	}
	return true
}

// shapes are those of a scene as it is drawn.
type shapes struct {
	walls  route.Boxes
	pieces []piece
	// things has no mesh for one that is out of the house.
	things []*mesh.Mesh
}

func shapesOf(scene *world.Scene, renderer *render.Renderer, state world.State) shapes {
	h := scene.House
	s := shapes{walls: h.WallBoxes(), things: make([]*mesh.Mesh, len(scene.Things))}
	for i, p := range h.Furniture {
		s.pieces = append(s.pieces, bare(i, p))
	}
	state.Open, state.Ajar = make([]float64, len(h.Furniture)), nil
	for _, part := range renderer.Parts(state) {
		switch name := part.Name(); {
		case part.Kind == render.Thing && s.things[part.Index] == nil:
			s.things[part.Index] = part.Mesh
		case part.Kind != render.Furniture || name == "" || strings.HasSuffix(name, "/door"):
		case strings.HasSuffix(name, "/drawer"):
			s.pieces[part.Index].Drawer.Solids = solids(part.Mesh, part.Place)
		default:
			s.pieces[part.Index].Solids = append(s.pieces[part.Index].Solids, solids(part.Mesh, part.Place)...)
		}
	}
	return s
}

// bare is a piece without its built-in models. An imported one is a box up to where things rest.
func bare(index int, p house.Piece) piece {
	made := piece{ID: index, Solids: []solid{}}
	for _, block := range p.Blocks {
		if p.Model != "" {
			height := block.Height
			if deck, ok := p.Kind().Deck(block.Size()); ok {
				height = deck.Height
			}
			made.Solids = append(made.Solids, prism(block.Box(), height))
		}
		if cavity, ok := p.Kind().Cavity(block.Size()); ok {
			made.Drawer = &drawer{
				Solids: []solid{},
				Handle: mgl64.Vec2(block.Point(orb.Point(cavity.Handle.Vec2()))).Vec3(cavity.Handle.Z()),
				Slide:  mgl64.Rotate3DZ(block.Yaw).Col(0).Mul(cavity.Slide),
			}
		}
	}
	return made
}
