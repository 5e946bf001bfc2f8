package render

import (
	"image/color"
	"math"
	"sync"

	"github.com/go-gl/mathgl/mgl64"

	"rrbench/internal/sim/mesh"
	"rrbench/internal/sim/shape"
	"rrbench/internal/sim/world"
)

// Owner is a room, a piece of furniture, a thing, a person or the robot.
type Owner struct {
	Kind  string
	Index int
}

// The kinds of owner.
const (
	Room      = "room"
	Robot     = "robot"
	Furniture = "furniture"
	Thing     = "thing"
	Person    = "person"
)

var kinds = [...]string{ofRoom: Room, ofRobot: Robot, ofPiece: Furniture, ofThing: Thing, ofPerson: Person}

func (in *instance) owner() Owner { return Owner{kinds[in.role], in.index} }

// Part is one mesh of the scene as it is drawn, for other renderers.
type Part struct {
	Owner
	Mesh *mesh.Mesh
	// Place takes the mesh into the house.
	Place mgl64.Mat4
	// ShutAway marks a thing that is not drawn, because its drawer or container is shut.
	ShutAway bool

	in instance
}

// allSeeing takes every point to the middle of the picture, so that nothing is out of view.
var allSeeing = camera{view: mgl64.Mat4{12: Width / 2, 13: Height / 2, 14: 1, 15: 1}}

// Parts lists all that any camera could see of a state, and the things that are shut away.
func (r *Renderer) Parts(state world.State) []Part {
	f := frames.Get().(*frame)
	defer frames.Put(f)
	f.reset(allSeeing, nil)
	r.gather(f, state)
	drawn := len(f.instances)
	bare, loose := *r, state
	bare.openers, loose.Within = nil, nil
	for thing := range state.Things {
		if r.shutAway(&state, thing) {
			bare.addThing(f, &loose, thing)
		}
	}
	parts := make([]Part, len(f.instances))
	for i, in := range f.instances {
		parts[i] = Part{in.owner(), in.mesh, in.place, i >= drawn, in}
		if in.underPiece {
			parts[i].Index = r.scene.House.Furniture[in.index].Room
		}
	}
	return parts
}

var modelNames = sync.OnceValue(func() map[*mesh.Mesh]string {
	names := map[*mesh.Mesh]string{}
	for name := range shape.Names() {
		names[shape.Model(name)] = name
	}
	return names
})

// Name is that of a built-in model, such as "dresser/drawer". It is empty for an imported one.
func (p *Part) Name() string { return modelNames()[p.Mesh] }

// Lens gives a camera's frame, which looks along -z with +y up, and its vertical angle of view in radians.
func Lens(robot world.Robot, name string) (place mgl64.Mat4, angle float64) {
	c := newCamera(robot, name)
	right, back := c.left.Mul(-1), c.view.Row(2).Vec3().Mul(-1)
	return mgl64.Mat4FromCols(right.Vec4(0), back.Cross(right).Vec4(0), back.Vec4(0), c.eye.Vec4(1)), 2 * math.Atan(Height/2/c.focal)
}

// Near is the least depth that a camera sees, in metres.
const Near = near

// Mask tells whose each pixel is, row by row. Those of rooms are nobody's.
func (r *Renderer) Mask(state world.State, camera string) []Owner {
	f := r.begin(state, camera)
	defer frames.Put(f)
	mask := make([]Owner, Width*Height)
	f.bands.scan(f.triangles, centred, func(y int, row []sample) {
		for x, s := range row {
			tag := uint32(s)
			if tag == 0 {
				continue
			}
			in := &f.instances[f.groups[f.faces[tag].group].instance]
			if in.role != ofRoom {
				mask[y*Width+x] = in.owner()
			}
		}
	})
	return mask
}

// Glows gives the colours that follow the hour, by the names that surfaces have for them. Without a clock it is noon.
func Glows(hour float64) map[string]color.RGBA {
	const noon = 12
	if hour == 0 {
		hour = noon
	}
	glows := map[string]color.RGBA{}
	for name, c := range lightAt(hour).colours {
		glows[name] = c.rgba()
	}
	return glows
}
