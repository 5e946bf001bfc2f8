package render

import (
	"slices"

	"github.com/go-gl/mathgl/mgl64"
	"gonum.org/v1/gonum/spatial/r3"

	"rrbench/internal/sim/mesh"
)

// role says what an instance is part of.
type role uint8

const (
	ofRoom role = iota
	ofRobot
	ofPiece
	ofThing
	ofPerson
)

// instance is a mesh at a place in the house.
type instance struct {
	mesh  *mesh.Mesh
	place mgl64.Mat4
	role  role
	// index is that of the room, piece, thing or person, and colour is the palette's name for its own.
	index  int
	colour string
	// pattern is printed on a thing's own colour.
	pattern string
	// backdrop marks what lies flat on a floor, wall or ceiling, and so hides nothing.
	backdrop bool
	// underPiece marks a rug, which is of the room but has the index of its piece.
	underPiece bool
	// unseen marks a thing or piece that turned out to fill no pixel.
	unseen bool
	tags   tags
	// turn takes normals into the house, and stretch is the scale of place. Only shading needs them.
	turn    mgl64.Mat4
	stretch r3.Vec
}

// frame is the working memory for one picture.
type frame struct {
	camera    camera
	screens   []screen
	instances []instance
	vertices  []vertex
	// Triangles and faces run in step. A triangle's tag is its index.
	triangles []triangle
	faces     []face
	groups    []group
	bands     bands
	shadows   shadowMap
	shaders   []shader
}

// group is the faces that one patch of one instance has in the picture.
type group struct {
	patch    *mesh.Patch
	instance int32
	tags     tags
}

// tags is a range of triangles.
type tags struct{ first, count uint32 }

func (t tags) has(s sample) bool { return uint32(s)-t.first < t.count }

// since gives the triangles from one to the latest.
func (f *frame) since(first int) tags { return tags{uint32(first), uint32(len(f.faces) - first)} }

// face tells where a triangle came from.
type face struct {
	group, corners int32
	// shader is an index, plus one, once the face has been painted.
	shader int32
}

type vertex struct {
	view    r3.Vec
	screen  point
	outside uint8
}

func (f *frame) reset(c camera, screens []screen) {
	f.camera, f.groups = c, append(f.groups[:0], group{tags: tags{count: 1}})
	f.instances, f.shaders, f.screens = f.instances[:0], f.shaders[:0], f.screens[:0]
	f.triangles, f.faces = append(f.triangles[:0], triangle{}), append(f.faces[:0], face{}) // tag 0 is the void
	for _, s := range screens {
		if s.faces(vec(&c.eye)) {
			f.screens = append(f.screens, s)
		}
	}
}

func (f *frame) add(in instance) {
	if in.mesh != nil && f.inView(&in) {
		f.instances = append(f.instances, in)
	}
}

// inView is false if an instance's box lies outside the picture or behind a wall.
func (f *frame) inView(in *instance) bool {
	var corners [8]r3.Vec
	ends, beyond := [2]mgl64.Vec3{in.mesh.Min, in.mesh.Max}, ^uint8(0)
	for i := range corners {
		corners[i] = apply(&in.place, r3.Vec{X: ends[i&1][0], Y: ends[i>>1&1][1], Z: ends[i>>2][2]})
		beyond &= outside(apply(&f.camera.view, corners[i]))
	}
	return beyond == 0 && !slices.ContainsFunc(f.screens, func(s screen) bool { return s.hides(vec(&f.camera.eye), corners[:]) })
}

func (f *frame) project(chosen func(*instance) bool) {
	for i := range f.instances {
		in := &f.instances[i]
		if !chosen(in) {
			continue
		}
		toView, flipped := f.camera.view.Mul4(in.place), in.place.Mat3().Det() < 0
		first := len(f.faces)
		for p := range in.mesh.Patches {
			f.projectPatch(group{patch: &in.mesh.Patches[p], instance: int32(i)}, &toView, flipped)
		}
		in.tags = f.since(first)
	}
}

func (f *frame) projectPatch(g group, toView *mgl64.Mat4, flipped bool) {
	points := g.patch.Points
	f.vertices = slices.Grow(f.vertices[:0], len(points))[:len(points)]
	for i := range points {
		v := &f.vertices[i]
		v.view = apply(toView, vec(&points[i]))
		v.screen, v.outside = onScreen(v.view), outside(v.view)
	}
	first, from := len(f.faces), face{group: int32(len(f.groups))}
	for i, t := range g.patch.Triangles {
		a, b, c := &f.vertices[t[0]], &f.vertices[t[1]], &f.vertices[t[2]]
		if flipped {
			b, c = c, b
		}
		from.corners = int32(i)
		switch {
		case a.outside&b.outside&c.outside != 0:
		case (a.outside|b.outside|c.outside)&tooNear != 0:
			f.emitClipped(from, [3]r3.Vec{a.view, b.view, c.view})
		case facing(&a.screen, &b.screen, &c.screen):
			f.emit(from, &a.screen, &b.screen, &c.screen)
		}
	}
	g.tags = f.since(first)
	if g.tags.count > 0 {
		f.groups = append(f.groups, g)
	}
}

// onScreen keeps the inverse of depth, which is linear across the picture.
func onScreen(p r3.Vec) point {
	inverse := 1 / p.Z
	return point{p.X * inverse, p.Y * inverse, inverse}
}

// emitClipped cuts off the part of a triangle that is too near.
func (f *frame) emitClipped(from face, corners [3]r3.Vec) {
	kept := make([]point, 0, 4)
	for i, p := range corners {
		q := corners[(i+1)%3]
		if p.Z >= near {
			kept = append(kept, onScreen(p))
		} else {
			p, q = q, p // both triangles on an edge must cut it at the same point
		}
		if p.Z >= near && q.Z < near {
			kept = append(kept, onScreen(r3.Add(p, r3.Scale((near-p.Z)/(q.Z-p.Z), r3.Sub(q, p)))))
		}
	}
	for i := 2; i < len(kept); i++ {
		if facing(&kept[0], &kept[i-1], &kept[i]) {
			f.emit(from, &kept[0], &kept[i-1], &kept[i])
		}
	}
}

func (f *frame) emit(from face, a, b, c *point) {
	n := len(f.faces)
	f.triangles, f.faces = append(f.triangles, triangle{}), append(f.faces, from)
	f.triangles[n].set(a, b, c, uint32(n))
}
