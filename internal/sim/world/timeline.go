package world

import (
	"errors"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/paulmach/orb"
)

// Timeline holds every state of a recording as keyframes, with straight lines between them.
// Values are whole millimetres and milliradians, so it reads back from JSON exactly.
type Timeline struct {
	Frames int `json:"frames"`
	// Body is the robot's, and Gaze holds x, y and z from its base.
	Body
	Gaze   track  `json:"gaze"`
	People []Body `json:"people,omitempty"`
	// Things holds x, y, z and yaw of each thing while it is neither held nor in a container.
	Things []track `json:"things"`
	// Open has a track for each piece, empty if it never opens.
	Open []track `json:"open"`
	// Within changes in steps for each thing: its container, and its y, z and yaw there.
	Within []track `json:"within,omitempty"`
	// Lid changes in steps: the container that is open.
	Lid track `json:"lid,omitempty"`
	// Hour holds the time of day.
	Hour track `json:"hour,omitempty"`
	// Arm and Turns come from a simulator: the hand's quaternion and then each joint, and a quaternion for each thing.
	Arm   []track `json:"arm,omitempty"`
	Turns []track `json:"turns,omitempty"`
	// Events are missing in datasets of format 1.
	Events []Event `json:"events,omitempty"`
}

// Body is how the robot or a person moves.
type Body struct {
	// Base holds x, y and yaw, and for a person 1 while they are present.
	Base track `json:"base"`
	// Hand holds x, y and z from the base, and the grip.
	Hand track `json:"hand"`
	// Contact changes in steps: the thing held, the thing pressed, how far above its
	// underside the held thing is gripped, and how far it is turned from the way that things are carried.
	Contact track `json:"contact"`
}

// At gives the state at a frame. Frames out of range give the first or the last state.
func (t *Timeline) At(frame int) State {
	s := State{Robot: t.robot(frame), Things: make([]Pose, len(t.Things)), Open: t.open(frame), Hour: t.Hour.at(frame)[0]}
	for i := range s.Things {
		s.Things[i] = t.Things[i].pose(frame)
	}
	if held := s.Robot.Holding; held != None {
		s.Things[held] = t.pose(held, frame)
	}
	for i := range t.People {
		person := t.People[i].figure(frame)
		if person.Holding != None {
			s.Things[person.Holding] = t.pose(person.Holding, frame)
		}
		s.People = append(s.People, person)
	}
	for thing, within := range t.Within {
		s.Within = append(s.Within, within.step(frame))
		if s.Within[thing] != None {
			s.Things[thing] = t.pose(thing, frame)
		}
	}
	if ajar := t.Lid.step(frame); ajar != None {
		s.Ajar = []int{ajar}
	}
	t.followed(&s, frame)
	return s
}

func (t *Timeline) open(frame int) []float64 {
	open := make([]float64, len(t.Open))
	for i := range open {
		open[i] = t.Open[i].at(frame)[0]
	}
	return open
}

func (t *Timeline) robot(frame int) Robot {
	r := t.at(frame)
	r.Gaze = r.Point(t.Gaze.at(frame).Vec3())
	return r
}

func (b *Body) at(frame int) Robot {
	base, hand, contact := b.Base.at(frame), b.Hand.at(frame), b.Contact.latest(frame)
	r := Robot{At: orb.Point{base[0], base[1]}, Yaw: base[2], Grip: hand[3], Holding: int(contact[1]), Pressing: int(contact[2])}
	r.Hand = r.Point(hand.Vec3())
	return r
}

func (b *Body) figure(frame int) Figure {
	r, present := b.at(frame), b.Base.at(frame)[3] == 1
	walking := present && flat(b.Base.at(frame-1).Vec3()) != r.At
	return Figure{Present: present, Walking: walking, At: r.At, Yaw: r.Yaw, Hand: r.Hand, Holding: r.Holding, Pressing: r.Pressing}
}

// carrier finds who holds a thing.
func (t *Timeline) carrier(thing, frame int) (*Body, bool) {
	for i := range t.People {
		if t.People[i].Contact.step(frame) == thing {
			return &t.People[i], true
		}
	}
	return &t.Body, int(t.Contact.latest(frame)[1]) == thing
}

func (t *Timeline) pose(thing, frame int) Pose {
	if len(t.Within) > 0 && t.Within[thing].step(frame) != None {
		k := t.Within[thing].latest(frame)
		container, local := t.pose(int(k[1]), frame), k.values()
		if container == away {
			return away
		}
		return Pose{container.At.Add(mgl64.Rotate3DZ(container.Yaw).Mul3x1(mgl64.Vec3{0, local[1], local[2]})), container.Yaw + local[3]}
	}
	carrier, held := t.carrier(thing, frame)
	switch {
	case !held || t.tumbles(thing, frame):
		return t.Things[thing].pose(frame)
	case carrier != &t.Body && !carrier.figure(frame).Present:
		return away
	}
	r, contact := carrier.at(frame), carrier.Contact.latest(frame).values()
	return Pose{At: r.Hand.Sub(mgl64.Vec3{0, 0, contact[2]}), Yaw: r.Yaw + carriedYaw + contact[3]}
}

func (t track) pose(frame int) Pose {
	v := t.at(frame)
	return Pose{At: v.Vec3(), Yaw: v[3]}
}

// Path lists the points between which the base moves in straight lines.
func (t *Timeline) Path() []orb.Point {
	points := make([]orb.Point, len(t.Base))
	for i, k := range t.Base {
		points[i] = flat(k.values().Vec3())
	}
	return slices.Compact(points)
}

// Check tells whether a timeline read from a file can be played in a scene.
func (t *Timeline) Check(scene *Scene) error {
	if len(t.Things) != len(scene.Things) || len(t.Open) != len(scene.House.Furniture) || len(t.People) != len(scene.People) {
		return fmt.Errorf("the timeline has %d things, %d pieces and %d people, but its scene has %d, %d and %d",
			len(t.Things), len(t.Open), len(t.People), len(scene.Things), len(scene.House.Furniture), len(scene.People))
	}
	tracks := slices.Concat([]track{t.Gaze, t.Lid, t.Hour}, t.Things, t.Open, t.Within, t.Arm, t.Turns)
	if len(t.Arm)+len(t.Turns) > 0 && (len(t.Arm) != len(Arm{}.Joints)+1 || len(t.Turns) != len(t.Things)) {
		return errors.New(`the timeline has too few or too many tracks under "arm" or "turns"`)
	}
	for _, b := range append([]Body{t.Body}, t.People...) {
		if t.Frames < 1 || len(b.Base) == 0 || len(b.Contact) == 0 {
			return errors.New("the timeline is empty")
		}
		for _, k := range b.Contact {
			if !t.has(k[1]) || !t.has(k[2]) {
				return fmt.Errorf("at frame %d the gripper touches a thing that does not exist", k.frame())
			}
		}
		tracks = append(tracks, b.Base, b.Hand, b.Contact)
	}
	for _, keys := range tracks {
		if !slices.IsSortedFunc(keys, func(a, b key) int { return a.frame() - b.frame() }) {
			return errors.New("the timeline's keyframes are out of order")
		}
	}
	if i := slices.IndexFunc(t.Events, func(e Event) bool { return !scene.holds(e) }); i >= 0 {
		return fmt.Errorf("event %d names a room, piece, thing or person that does not exist", i+1)
	}
	return t.checkContainers()
}

func (t *Timeline) checkContainers() error {
	if len(t.Within) != 0 && len(t.Within) != len(t.Things) {
		return fmt.Errorf(`the timeline has %d things, but %d tracks under "within"`, len(t.Things), len(t.Within))
	}
	for _, k := range slices.Concat(t.Lid, slices.Concat(t.Within...)) {
		if !t.has(k[1]) || k[1] != None && len(t.Within) > 0 && len(t.Within[k[1]]) > 0 {
			return fmt.Errorf("at frame %d a container does not exist, or lies in another", k.frame())
		}
	}
	return nil
}

func (t *Timeline) has(thing int32) bool { return None <= thing && int(thing) < len(t.Things) }

// clone shares the keys, which never change.
func (t *Timeline) clone() Timeline {
	c := Timeline{
		Frames: t.Frames, Body: t.Body.clone(), Gaze: slices.Clip(t.Gaze), Things: clipped(t.Things), Open: clipped(t.Open),
		Within: clipped(t.Within), Lid: slices.Clip(t.Lid), Hour: slices.Clip(t.Hour), Events: slices.Clip(t.Events),
		Arm: clipped(t.Arm), Turns: clipped(t.Turns),
	}
	for _, person := range t.People {
		c.People = append(c.People, person.clone())
	}
	return c
}

func (b Body) clone() Body {
	return Body{slices.Clip(b.Base), slices.Clip(b.Hand), slices.Clip(b.Contact)}
}
