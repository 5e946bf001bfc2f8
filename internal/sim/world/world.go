package world

import (
	"errors"
	"math/rand/v2"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"rrbench/internal/core/journal"
	"rrbench/internal/sim/route"
	"rrbench/internal/sim/shape"
)

// Why a skill cannot be done. The words are fit to show to a controller.
var (
	ErrNoWay      = errors.New("there is no free way there")
	ErrNoRoom     = errors.New("there is no free spot within reach there")
	ErrOutOfReach = errors.New("it is out of reach")
	ErrShut       = errors.New("it is shut")
	ErrNoDrawer   = errors.New("it does not open")
	ErrNoButton   = errors.New("it has no button")
	ErrHandFull   = errors.New("the gripper is not empty")
	ErrHandEmpty  = errors.New("the gripper is empty")
)

// World is a robot at work in a scene. Each skill appends to its timeline and its events, and
// a skill that returns an error has changed neither. The same calls with the same seed give the
// same recording. A World is not safe for concurrent use.
type World struct {
	*layout
	scene    *Scene
	timeline Timeline
	random   rand.PCG
	// sizes is the space that each thing is given, which Pool may make more than it fills.
	sizes []mgl64.Vec3
	// rests remembers what lay under each thing when it was last measured.
	rests []measured
}

type measured struct {
	at   mgl64.Vec3
	rest *Rest
}

// away is where things are before Put, and while they are out of the house: in no camera's sight.
var away = Pose{At: mgl64.Vec3{0, 0, -10}}

// Begin starts an empty recording: set it up with Pool, Put and StandIn. The scene's house
// must not change afterwards.
func Begin(scene *Scene, seed uint64) *World {
	w := New(scene, State{
		Robot:  Robot{Holding: None, Pressing: None},
		Things: slices.Repeat([]Pose{away}, len(scene.Things)),
		Open:   make([]float64, len(scene.House.Furniture)),
	}, seed)
	_ = w.StandIn(0) // a first room without a standpoint leaves the choice to the caller
	return w
}

// Alone carries on from a moment of a recording, in its light. The people have left, with whatever they held.
func Alone(scene *Scene, state State, seed uint64) *World {
	poses := slices.Clone(state.Things)
	for _, person := range state.People {
		if person.Holding != None {
			poses[person.Holding] = away
		}
	}
	w := New(scene, state, seed)
	for thing, pose := range poses {
		w.timeline.Things[thing] = track{newKey(0, pose.values())}
	}
	if state.Hour != 0 {
		w.SetClock(state.Hour, 1)
	}
	return w
}

// New carries on from a state, which becomes frame 0.
func New(scene *Scene, state State, seed uint64) *World {
	w := &World{layout: layoutOf(scene.House), scene: scene, random: *rand.NewPCG(seed, 0x776f726c64)}
	w.rests = make([]measured, len(state.Things))
	r, grasp := state.Robot, 0.0
	if r.Holding != None {
		grasp = r.Hand.Z() - state.Things[r.Holding].At.Z()
	}
	w.timeline = Timeline{
		Frames: 1,
		Body: Body{
			Base:    track{newKey(0, mgl64.Vec4{r.At[0], r.At[1], r.Yaw})},
			Hand:    track{newKey(0, r.Local(r.Hand).Vec4(r.Grip))},
			Contact: track{contactKey(0, r.Holding, r.Pressing, grasp)},
		},
		Gaze: track{newKey(0, r.Local(r.Gaze).Vec4(0))},
		Open: make([]track, len(state.Open)),
	}
	for range scene.People {
		w.timeline.People = append(w.timeline.People, Body{Base: track{{}}, Hand: track{newKey(0, handAtSide)}, Contact: track{contactKey(0, None, None, 0)}})
	}
	for thing, container := range state.Within {
		if container != None {
			w.enclose(thing, container, state.Things[thing].relativeTo(state.Things[container]))
		}
	}
	for i, pose := range state.Things {
		w.timeline.Things = append(w.timeline.Things, track{newKey(0, pose.values())})
		w.sizes = append(w.sizes, w.item(i).Size)
	}
	for i, open := range state.Open {
		if open > 0 {
			w.timeline.Open[i] = track{newKey(0, mgl64.Vec4{open})}
		}
	}
	return w
}

func contactKey(frame, holding, pressing int, grasp float64) key {
	k := newKey(frame, mgl64.Vec4{2: grasp})
	k[1], k[2] = int32(holding), int32(pressing)
	return k
}

func (p Pose) values() mgl64.Vec4 { return p.At.Vec4(p.Yaw) }

// Pool gives each of the things the space that the largest of them needs. Their categories can
// then be swapped, and the same calls give the same spots, paths, gaze and timing.
func (w *World) Pool(things ...int) {
	var largest mgl64.Vec3
	for _, t := range things {
		for axis, length := range w.sizes[t] {
			largest[axis] = max(largest[axis], length)
		}
	}
	w.sizes = slices.Clone(w.sizes)
	for _, t := range things {
		w.sizes[t] = largest
	}
}

// Size is the space that a thing is given.
func (w *World) Size(thing int) mgl64.Vec3 { return w.sizes[thing] }

// StandIn starts the robot in the roomiest part of a room. It must come before any skill.
func (w *World) StandIn(room int) error {
	for _, p := range w.standpoints[room] {
		if w.routes.Clear(p, p, w.clutter()) {
			yaw := route.Bearing(p, w.centreOf(room))
			w.timeline.Base = track{newKey(0, mgl64.Vec4{p[0], p[1], yaw})}
			w.timeline.Gaze = track{newKey(0, ahead.Vec4(0))}
			w.timeline.Hand = track{newKey(0, w.handAtEase(ahead))}
			w.timeline.Events = []Event{{Action: journal.Start, Actor: TheRobot, Thing: None, Where: floorOf(room)}}
			return nil
		}
	}
	return ErrNoWay
}

// Clone is cheap, and the copy goes its own way.
func (w *World) Clone() *World {
	c := *w
	c.timeline, c.rests = w.timeline.clone(), slices.Clone(w.rests)
	return &c
}

// Try runs a skill of several parts, and undoes it if one fails.
func (w *World) Try(parts ...func() error) error {
	// Unlike a clone this keeps the tracks' spare room, so that undoing costs nothing however long they are.
	before, t := *w, &w.timeline
	t.Things, t.Open, t.Within, t.People = slices.Clone(t.Things), slices.Clone(t.Open), slices.Clone(t.Within), slices.Clone(t.People)
	for _, part := range parts {
		if err := part(); err != nil {
			*w = before
			return err
		}
	}
	return nil
}

// Scene is the house and its things.
func (w *World) Scene() *Scene { return w.scene }

// Frame is the latest frame.
func (w *World) Frame() int { return w.timeline.Frames - 1 }

// State is the state at the latest frame.
func (w *World) State() State { return w.timeline.At(w.Frame()) }

// Robot is the robot at the latest frame.
func (w *World) Robot() Robot { return w.timeline.robot(w.Frame()) }

// Room is where the robot is.
func (w *World) Room() int { return w.scene.House.RoomAt(w.Robot().At) }

// Rest is where a thing is.
func (w *World) Rest(thing int) Rest {
	if container := w.Container(thing); container != None {
		thing = container
	}
	if carrier, held := w.timeline.carrier(thing, w.Frame()); held {
		return w.scene.heldAt(flat(carrier.Base.at(w.Frame()).Vec3()))
	}
	at, known := w.pose(thing).At, &w.rests[thing]
	if known.rest == nil || known.at != at {
		*known = measured{at, new(w.scene.under(at, w.timeline.open(w.Frame())))}
	}
	return *known.rest
}

// Events lists what has happened. Callers must not change it.
func (w *World) Events() []Event { return slices.Clip(w.timeline.Events) }

// Timeline is the recording so far. Later skills do not change it.
func (w *World) Timeline() *Timeline {
	t := w.timeline.clone()
	return &t
}

// Wait lets frames pass in which nothing at all moves.
func (w *World) Wait(frames int) { w.timeline.Frames += max(frames, 0) }

func (w *World) pose(thing int) Pose { return w.timeline.pose(thing, w.Frame()) }

func (w *World) item(thing int) shape.Item { return w.scene.Item(thing) }

func (w *World) openness(piece int) float64 { return w.timeline.Open[piece].at(w.Frame())[0] }

func (w *World) between(low, high float64) float64 {
	return low + (high-low)*rand.New(&w.random).Float64()
}

func (w *World) oneOf(n int) int { return rand.New(&w.random).IntN(n) }
