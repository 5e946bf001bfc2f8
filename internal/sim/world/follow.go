package world

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"rrbench/internal/core/journal"
	"rrbench/internal/sim/route"
)

// A world can also follow a physics simulator. It then has a jointed arm, and things that tumble.

// Arm is a jointed arm, in the robot's own frame.
type Arm struct {
	// Joints run from its foot to its flange.
	Joints [6]mgl64.Vec3
	// Turn is that of the hand, which points along z and closes along y.
	Turn mgl64.Quat
}

// Turned is a thing that lies any way up: its lowest height, under its middle, and how it is turned.
type Turned struct {
	At   mgl64.Vec3
	Turn mgl64.Quat
}

// Moment is what a simulator has moved, some frames after the moment before.
type Moment struct {
	Frames int
	// Robot gives the base, the hand and the gaze.
	Robot  Robot
	Arm    Arm
	Things map[int]Turned
	Open   map[int]float64
}

// Follow adds a moment to the timeline. A thing that moves is no longer in its container.
func (w *World) Follow(m Moment) {
	t, r, was := &w.timeline, m.Robot, w.Robot()
	from, to := w.Frame(), w.Frame()+m.Frames
	if t.Arm == nil {
		t.Arm, t.Turns = make([]track, len(m.Arm.Joints)+1), make([]track, len(t.Things))
	}
	for thing, turned := range m.Things {
		before := w.pose(thing)
		w.takeOut(thing)
		t.Things[thing].glide(from, from, before.values())
		if len(t.Turns[thing]) == 0 {
			t.Turns[thing] = track{newKey(from, quatValues(mgl64.QuatRotate(before.Yaw, mgl64.Vec3{0, 0, 1})))}
		}
		front := turned.Turn.Rotate(mgl64.Vec3{1, 0, 0})
		t.Things[thing].glide(from, to, turned.At.Vec4(before.Yaw+route.Turn(before.Yaw, math.Atan2(front.Y(), front.X()))))
		t.Turns[thing].turn(from, to, turned.Turn)
	}
	for piece, open := range m.Open {
		t.Open[piece].glide(from, to, mgl64.Vec4{open})
	}
	t.Base.glide(from, to, mgl64.Vec4{r.At[0], r.At[1], was.Yaw + route.Turn(was.Yaw, r.Yaw)})
	t.Hand.glide(from, to, r.Local(r.Hand).Vec4(r.Grip))
	t.Gaze.glide(from, to, r.Local(r.Gaze).Vec4(0))
	t.Arm[0].turn(from, to, m.Arm.Turn)
	for i, joint := range m.Arm.Joints {
		t.Arm[i+1].glide(from, to, joint.Vec4(0))
	}
	w.Wait(m.Frames)
	if room := w.Room(); room != w.scene.House.RoomAt(was.At) {
		w.did(journal.Enter, None, floorOf(room))
	}
}

// Hold says what is in the gripper of a world that follows a simulator.
func (w *World) Hold(thing int) {
	if r := w.Robot(); thing != r.Holding || r.Pressing != None {
		w.touch(thing, None)
	}
}

// Note records that the robot has just done what an event says.
func (w *World) Note(e Event) {
	if e.Action == journal.Place || e.Action == journal.Drop {
		e.Where = w.Rest(e.Thing)
	}
	w.note(e)
}

// PutBack has a thing that was jostled lie in its container again.
func (w *World) PutBack(thing, container int) {
	if w.Container(thing) == None {
		w.enclose(thing, container, w.pose(thing).relativeTo(w.pose(container)))
	}
}

// Rewind takes back all that has happened since a clone was made, and gives it as a timeline. Random draws go on.
func (w *World) Rewind(clone *World) *Timeline {
	undone := w.Timeline()
	w.timeline = clone.timeline
	return undone
}

// RobotAt is the robot at a frame.
func (t *Timeline) RobotAt(frame int) Robot { return t.robot(frame) }

// followed adds the arm and the turns to a state.
func (t *Timeline) followed(s *State, frame int) {
	if len(t.Arm) == 0 {
		return
	}
	s.Arm, s.Turns = &Arm{Turn: t.Arm[0].quat(frame)}, map[int]mgl64.Quat{}
	for i := range s.Arm.Joints {
		s.Arm.Joints[i] = t.Arm[i+1].at(frame).Vec3()
	}
	for thing, turns := range t.Turns {
		if t.tumbles(thing, frame) && s.Container(thing) == None {
			s.Turns[thing] = turns.quat(frame)
		}
	}
}

// tumbles tells whether a simulator has moved a thing by some frame. It then has its own pose even in the gripper.
func (t *Timeline) tumbles(thing, frame int) bool {
	return len(t.Turns) > 0 && len(t.Turns[thing]) > 0 && t.Turns[thing][0].frame() <= frame
}

func quatValues(q mgl64.Quat) mgl64.Vec4 { return q.V.Vec4(q.W) }

func (t track) quat(frame int) mgl64.Quat {
	v := t.at(frame)
	return mgl64.Quat{W: v.W(), V: v.Vec3()}.Normalize()
}

// turn glides the short way round.
func (t *track) turn(from, to int, q mgl64.Quat) {
	v := quatValues(q)
	t.glide(from, to, v.Mul(math.Copysign(1, v.Dot(t.at(from)))))
}
