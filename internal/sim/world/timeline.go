package world

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"sort"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/paulmach/orb"
)

// Timeline holds every state of a recording as keyframes, with straight lines between them.
// Values are whole millimetres and milliradians, so it reads back from JSON exactly.
type Timeline struct {
	Frames int `json:"frames"`
	// Base holds x, y and yaw. Gaze holds x, y and z from the base, and Hand those and the grip.
	Base track `json:"base"`
	Gaze track `json:"gaze"`
	Hand track `json:"hand"`
	// Contact changes in steps: the thing held, the thing pressed, and how far above its
	// underside the held thing is gripped.
	Contact track `json:"contact"`
	// Things holds x, y, z and yaw of each thing while it is not held.
	Things []track `json:"things"`
	// Open has a track for each piece, empty if it never opens.
	Open []track `json:"open"`
	// Events are missing in datasets of format 1.
	Events []Event `json:"events,omitempty"`
}

// At gives the state at a frame. Frames out of range give the first or the last state.
func (t *Timeline) At(frame int) State {
	s := State{Robot: t.robot(frame), Things: make([]Pose, len(t.Things)), Open: make([]float64, len(t.Open))}
	for i := range s.Things {
		s.Things[i] = t.pose(i, frame)
	}
	for i, open := range t.Open {
		s.Open[i] = open.at(frame)[0]
	}
	return s
}

func (t *Timeline) robot(frame int) Robot {
	base, hand, contact := t.Base.at(frame), t.Hand.at(frame), t.Contact.latest(frame)
	r := Robot{At: orb.Point{base[0], base[1]}, Yaw: base[2], Grip: hand[3], Holding: int(contact[1]), Pressing: int(contact[2])}
	r.Gaze, r.Hand = r.Point(t.Gaze.at(frame).Vec3()), r.Point(hand.Vec3())
	return r
}

func (t *Timeline) pose(thing, frame int) Pose {
	if contact := t.Contact.latest(frame); int(contact[1]) == thing {
		r := t.robot(frame)
		return Pose{At: r.Hand.Sub(mgl64.Vec3{0, 0, float64(contact[3]) / thousand}), Yaw: r.Yaw + carriedYaw}
	}
	v := t.Things[thing].at(frame)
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
	if len(t.Things) != len(scene.Things) || len(t.Open) != len(scene.House.Furniture) {
		return fmt.Errorf("the timeline has %d things and %d pieces, but its scene has %d and %d",
			len(t.Things), len(t.Open), len(scene.Things), len(scene.House.Furniture))
	}
	if t.Frames < 1 || len(t.Base) == 0 || len(t.Contact) == 0 {
		return errors.New("the timeline is empty")
	}
	for _, keys := range slices.Concat([]track{t.Base, t.Gaze, t.Hand, t.Contact}, t.Things, t.Open) {
		if !slices.IsSortedFunc(keys, func(a, b key) int { return a.frame() - b.frame() }) {
			return errors.New("the timeline's keyframes are out of order")
		}
	}
	for _, k := range t.Contact {
		if min(k[1], k[2]) < None || int(max(k[1], k[2])) >= len(t.Things) {
			return fmt.Errorf("at frame %d the gripper touches a thing that does not exist", k.frame())
		}
	}
	return nil
}

// clone shares the keys, which never change; appending to the copy reallocates.
func (t *Timeline) clone() Timeline {
	clip := func(tracks []track) []track {
		tracks = slices.Clone(tracks)
		for i := range tracks {
			tracks[i] = slices.Clip(tracks[i])
		}
		return tracks
	}
	return Timeline{t.Frames, slices.Clip(t.Base), slices.Clip(t.Gaze), slices.Clip(t.Hand), slices.Clip(t.Contact), clip(t.Things), clip(t.Open), slices.Clip(t.Events)}
}

const thousand = 1000

// key is a frame and four values in thousandths.
type key [5]int32

func newKey(frame int, v mgl64.Vec4) key {
	k := key{int32(frame)}
	for i, value := range v {
		k[i+1] = int32(math.Round(value * thousand))
	}
	return k
}

func (k key) frame() int { return int(k[0]) }

func (k key) values() mgl64.Vec4 {
	return mgl64.Vec4{float64(k[1]) / thousand, float64(k[2]) / thousand, float64(k[3]) / thousand, float64(k[4]) / thousand}
}

// track is keys in order of frame. Of several at one frame, the last holds from there on.
type track []key

func (t track) index(frame int) int {
	if n := len(t); t[n-1].frame() <= frame {
		return n - 1
	}
	return max(sort.Search(len(t), func(i int) bool { return t[i].frame() > frame })-1, 0)
}

func (t track) latest(frame int) key { return t[t.index(frame)] }

func (t track) at(frame int) mgl64.Vec4 {
	if len(t) == 0 {
		return mgl64.Vec4{}
	}
	i := t.index(frame)
	from := t[i].values()
	if i == len(t)-1 || frame <= t[i].frame() {
		return from
	}
	part := float64(frame-t[i].frame()) / float64(t[i+1].frame()-t[i].frame())
	return from.Add(t[i+1].values().Sub(from).Mul(part))
}

// glide keeps the last value until frame from, and reaches v at frame to.
func (t *track) glide(from, to int, v mgl64.Vec4) {
	last, next := key{}, newKey(to, v)
	if len(*t) > 0 {
		last = (*t)[len(*t)-1]
	}
	if len(*t) > 0 && last.values() == next.values() {
		return
	}
	if len(*t) == 0 || last.frame() < from {
		last[0] = int32(from)
		*t = append(*t, last)
	}
	*t = append(*t, next)
}
