// Package gltf writes the scene that package render draws as binary glTF 2.0, with poses by frame.
//
// The root turns the house's z up into the format's y up. Under it, each room, piece of furniture, thing,
// person, robot and camera is a named node with a rigid pose, and with its "kind" and "index" as extras.
// Its meshes are its children. One that is not drawn at a moment has a scale of 0 then.
package gltf

import (
	"cmp"
	"fmt"
	"io"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"rrbench/internal/sim/mesh"
	"rrbench/internal/sim/render"
	"rrbench/internal/sim/world"
)

// Scene gathers moments of one scene.
type Scene struct {
	// Copyright credits the makers of imported models.
	Copyright string

	scene     *world.Scene
	renderer  *render.Renderer
	file      *file
	materials map[render.Material]int
	root      node
	cameras   map[string]*node
	owners    map[render.Owner]*node
	parts     map[partID]*node
	times     []float64
}

// partID tells a part from one moment to the next. An owner may have a mesh several times.
type partID struct {
	owner render.Owner
	mesh  *mesh.Mesh
	nth   int
}

// New starts a scene that is seen by some of the robot's cameras.
func New(scene *world.Scene, cameras ...string) *Scene {
	s := &Scene{
		scene: scene, renderer: render.New(scene), file: newFile(), materials: map[render.Material]int{},
		cameras: map[string]*node{}, owners: map[render.Owner]*node{}, parts: map[partID]*node{},
	}
	s.root = node{fields: object{"name": "home"}, keys: []key{{place: mgl64.HomogRotate3DX(-math.Pi / 2)}}}
	for _, name := range cameras {
		_, angle := render.Lens(world.Robot{}, name)
		lens := object{"yfov": angle, "aspectRatio": float64(render.Width) / render.Height, "znear": render.Near, "zfar": 200}
		camera := s.file.add("cameras", object{"name": name, "type": "perspective", "perspective": lens})
		s.cameras[name] = s.root.child(object{"name": "camera " + name, "camera": camera})
	}
	return s
}

// Add adds a moment, some seconds from the start and later than any before. Hide, if not nil, takes more out of it.
func (s *Scene) Add(time float64, state world.State, hide func(render.Owner) bool) {
	s.times = append(s.times, time)
	for name, camera := range s.cameras {
		place, _ := render.Lens(state.Robot, name)
		camera.set(key{time: time, place: place})
	}
	present := map[partID]bool{}
	for _, part := range s.renderer.Parts(state) {
		id := partID{owner: part.Owner, mesh: part.Mesh}
		for present[id] {
			id.nth++
		}
		present[id] = true
		frame := s.frameOf(part.Owner, state)
		s.owner(part.Owner).set(key{time: time, place: frame})
		k := key{time, frame.Inv().Mul4(part.Place), part.ShutAway || hide != nil && hide(part.Owner)}
		if s.parts[id] == nil {
			s.parts[id] = s.newPart(id, part, k)
		}
		s.parts[id].set(k)
	}
	for id, part := range s.parts {
		if !present[id] {
			part.set(key{time, part.keys[len(part.keys)-1].place, true})
		}
	}
}

func (s *Scene) newPart(id partID, part render.Part, first key) *node {
	owner, model := s.owner(part.Owner), cmp.Or(part.Name(), "model")
	name := fmt.Sprintf("%s %d/%s", part.Kind, part.Index, model)
	if id.nth > 0 {
		name += fmt.Sprintf(" %d", id.nth+1)
	}
	n := owner.child(object{"name": name, "mesh": s.addMesh(s.renderer.Surfaces(part)), "extras": object{"model": model}})
	if first.time > s.times[0] {
		n.set(key{s.times[0], first.place, true})
	}
	return n
}

func (s *Scene) owner(o render.Owner) *node {
	if s.owners[o] == nil {
		s.owners[o] = s.root.child(object{"name": s.nameOf(o), "extras": object{"kind": o.Kind, "index": o.Index}})
	}
	return s.owners[o]
}

func (s *Scene) nameOf(o render.Owner) string {
	var name string
	switch o.Kind {
	case render.Room:
		name = s.scene.House.Rooms[o.Index].Name()
	case render.Furniture:
		name = s.scene.House.Furniture[o.Index].Name
	case render.Thing:
		name = s.scene.Things[o.Index].String()
	case render.Person:
		name = "in " + s.scene.People[o.Index].Colour
	default:
		return o.Kind
	}
	return fmt.Sprintf("%s %d %s", o.Kind, o.Index, name)
}

// frameOf is at the middle of an owner's underside, with x to its front. A room's is the house's.
func (s *Scene) frameOf(o render.Owner, state world.State) mgl64.Mat4 {
	var pose world.Pose
	switch o.Kind {
	case render.Furniture:
		block := s.scene.House.Furniture[o.Index].Blocks[0]
		pose = world.Pose{At: mgl64.Vec2(block.Centre).Vec3(0), Yaw: block.Yaw}
	case render.Thing:
		pose = state.Things[o.Index]
	case render.Person:
		pose = world.Pose{At: mgl64.Vec2(state.People[o.Index].At).Vec3(0), Yaw: state.People[o.Index].Yaw}
	case render.Robot:
		pose = world.Pose{At: mgl64.Vec2(state.Robot.At).Vec3(0), Yaw: state.Robot.Yaw}
	}
	return mgl64.Translate3D(pose.At.Elem()).Mul4(mgl64.HomogRotate3DZ(pose.Yaw))
}

// Write gives the file. Call it once, after the last moment.
func (s *Scene) Write(w io.Writer) error {
	var a animation
	s.root.store(s.file, &a)
	if len(a.channels) > 0 {
		s.file.add("animations", object{"name": "recording", "samplers": a.samplers, "channels": a.channels})
	}
	asset := object{"version": "2.0", "generator": "rrbench"}
	if s.Copyright != "" {
		asset["copyright"] = s.Copyright
	}
	return s.file.write(w, asset)
}
