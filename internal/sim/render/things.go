package render

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"rrbench/internal/sim/mesh"
	"rrbench/internal/sim/shape"
	"rrbench/internal/sim/world"
)

// model gives one shape of a thing or piece. Its usual shape may differ in a lived-in home.
func (r *Renderer) model(name, variant string) *mesh.Mesh {
	if imported, ok := r.scene.Catalog.Asset(variant); ok {
		return imported.Mesh
	}
	if variant == "" && r.scene.House.LivedIn {
		variant = shape.LivedIn
	}
	return shape.Variant(name, variant)
}

func (r *Renderer) addThing(f *frame, state *world.State, i int) {
	// No thing reaches further than this from its pose. Most are ruled out before their shape is looked up.
	const radius = 1.25 * shape.LongestThing
	pose := state.Things[i]
	if pose.At[2] < -radius || f.camera.misses(pose.At, radius) {
		return
	}
	thing, item := r.scene.Things[i], r.scene.Item(i)
	in := instance{
		mesh: cmp.Or(r.model(thing.Category, r.scene.Model(i)), shape.Model(plainModel)), place: standing(pose.At, pose.Yaw),
		role: ofThing, index: i, colour: cmp.Or(thing.Colour, item.Colours[0]),
	}
	if item.Patterned {
		in.pattern = thing.Pattern
	}
	if turn, ok := state.Turns[i]; ok {
		in.place = mgl64.Translate3D(pose.At.Elem()).Mul4(in.mesh.Resting(turn))
	}
	if item.Lidded && slices.Contains(state.Ajar, i) {
		in.mesh, in.place = shape.Model(thing.Category+openPart), standing(pose.At, facingRobot(pose, state.Robot))
	}
	if !f.inView(&in) || r.shutAway(state, i) {
		return
	}
	f.instances = append(f.instances, in)
	if item.Button != nil {
		part := idlePart
		if pressed(state, i) {
			part = pressedPart
		}
		in.mesh = shape.Model(thing.Category + part)
		f.add(in)
	}
}

// facingRobot turns a container so that its lid opens away from the robot. Front and back are alike.
func facingRobot(pose world.Pose, robot world.Robot) float64 {
	if mgl64.Rotate3DZ(pose.Yaw).Col(0).Dot(robot.Eye().Sub(pose.At)) < 0 {
		return pose.Yaw + math.Pi
	}
	return pose.Yaw
}

func pressed(state *world.State, thing int) bool {
	return state.Robot.Pressing == thing || slices.ContainsFunc(state.People, func(p world.Figure) bool { return p.Present && p.Pressing == thing })
}

// shutAway keeps even a thing too big for its drawer or container out of sight.
func (r *Renderer) shutAway(state *world.State, thing int) bool {
	if container := state.Container(thing); container != world.None {
		if r.scene.Item(container).Lidded && !slices.Contains(state.Ajar, container) {
			return true
		}
		thing = container
	}
	for i := range r.openers {
		if o := &r.openers[i]; o.openness(state) == 0 && o.encloses(state.Things[thing].At) {
			return true
		}
	}
	return false
}
