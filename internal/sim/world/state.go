// Package world is a kinematic robot in a house: its state, its skills and its timeline.
// Coordinates are those of package house.
package world

import (
	"image"
	"maps"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/paulmach/orb"

	"rrbench/internal/core/journal"
	"rrbench/internal/sim/house"
	"rrbench/internal/sim/shape"
)

// FPS is the number of frames, and of steps, in a second.
const FPS = 25

// None stands for no thing, and for no piece of furniture.
const None = -1

// Scene is what never changes in a recording. A thing's or a person's id is its index.
type Scene struct {
	House  *house.House
	Things []journal.Thing
	// Models names the shape of each thing. Without one, a thing has its category's usual shape.
	Models []string
	People []Person
	// Catalog has the imported models that things and furniture name, and is nil without any.
	Catalog *shape.Catalog
}

// Item is the shape of a thing's category.
func (s *Scene) Item(thing int) shape.Item { return s.Catalog.Object(s.Things[thing].Category) }

// Model names the shape of a thing.
func (s *Scene) Model(thing int) string {
	if thing >= len(s.Models) {
		return ""
	}
	return s.Models[thing]
}

// Imported lists the ids of the models in it that are not built in.
func (s *Scene) Imported() (ids []string) {
	for i, thing := range s.Things {
		if model := s.Model(i); model != "" && !slices.Contains(shape.Models(thing.Category), model) {
			ids = append(ids, model)
		}
	}
	for _, piece := range s.House.Furniture {
		if piece.Model != "" {
			ids = append(ids, piece.Model)
		}
	}
	if len(s.People) > 0 { // a person's style chooses among all of these
		for _, body := range s.Catalog.Named(shape.Person) {
			ids = append(ids, body.ID)
		}
	}
	return ids
}

// Person is somebody who lives in the house. No two there wear the same colour.
type Person struct {
	// Colour is that of their clothes, and Style seeds the rest of their look.
	Colour string `json:"colour"`
	Style  uint32 `json:"style"`
}

// State is all that a frame needs beside its Scene.
type State struct {
	Robot Robot
	// Things has a pose for each thing of the scene, the held one included.
	Things []Pose
	// Open runs from 0 (shut) to 1 for each piece of the house.
	Open []float64
	// People has a figure for each person of the scene.
	People []Figure
	// Within gives the container of each thing, or None. It is empty if nothing is ever in one.
	Within []int
	// Ajar lists the containers whose lids are open.
	Ajar []int
	// Hour is the time of day, from 0 to 24. It is 0 without a clock.
	Hour float64
	// Arm is nil unless a simulator moves the robot, and Turns then has the things that it has moved.
	Arm   *Arm
	Turns map[int]mgl64.Quat
}

// Equal states give equal pictures.
func (s State) Equal(other State) bool {
	return s.Robot == other.Robot && s.Hour == other.Hour && slices.Equal(s.Things, other.Things) &&
		slices.Equal(s.Open, other.Open) && slices.Equal(s.People, other.People) && slices.Equal(s.Ajar, other.Ajar) &&
		s.Arm == other.Arm && maps.Equal(s.Turns, other.Turns)
}

// Container is the thing that a thing lies in, or None.
func (s State) Container(thing int) int {
	if len(s.Within) == 0 {
		return None
	}
	return s.Within[thing]
}

// Figure is a person at one moment. One who is not present is out of every camera's sight, with
// whatever they hold.
type Figure struct {
	Present, Walking bool
	At               orb.Point
	Yaw              float64
	// Hand is where the right hand grips.
	Hand              mgl64.Vec3
	Holding, Pressing int
}

// Pose places a thing by the middle of its underside.
type Pose struct {
	At  mgl64.Vec3 `json:"at"`
	Yaw float64    `json:"yaw"`
}

// Ground is the point of the floor under it.
func (p Pose) Ground() orb.Point { return flat(p.At) }

// Robot is a round base with a camera mast, an arm and a two-fingered gripper.
type Robot struct {
	At  orb.Point `json:"at"`
	Yaw float64   `json:"yaw"`
	// Gaze is the point at which the exo cameras aim.
	Gaze mgl64.Vec3 `json:"gaze"`
	// Hand is the point between the fingertips, and Grip the gap between them.
	Hand mgl64.Vec3 `json:"hand"`
	Grip float64    `json:"grip"`
	// Holding is the thing in the gripper, and Pressing the one whose button is held down.
	Holding  int `json:"holding"`
	Pressing int `json:"pressing"`
}

// Coverage tells how much of one frame is filled by each thing, piece and person.
type Coverage struct {
	Things, Pieces, People []Patch
}

// Patch is a count of pixels and the box around them.
type Patch struct {
	Pixels int
	Box    image.Rectangle
}
