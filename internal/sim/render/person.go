package render

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"rrbench/internal/sim/mesh"
	"rrbench/internal/sim/shape"
	"rrbench/internal/sim/world"
)

// The measures of a person of middling height, in metres.
const (
	hipHeight   = 0.93
	ankleHeight = 0.08
	legLink     = 0.428
	armLink     = 0.29
	// handLength leads from the wrist to where the hand grips.
	handLength = 0.12
	// paceLength is two steps.
	paceLength = 1.3
)

var hairstyles = []string{"short", "long", "bun", "curly"}

// physique is what a person's style decides of their shape.
type physique struct {
	height, girth float64
	hair          string
}

func physiqueOf(style uint32) physique {
	n := scramble(style)
	return physique{0.94 + 0.12*float64(n&255)/255, 0.9 + 0.25*float64(n>>8&255)/255, hairstyles[int(n>>16)%len(hairstyles)]}
}

// addPerson poses a person in a frame of their own, in which they are of middling height.
func (r *Renderer) addPerson(f *frame, index int, figure world.Figure) {
	if !figure.Present {
		return
	}
	person := r.scene.People[index]
	own, imported := physiqueOf(person.Style), r.bodyOf(person)
	body := stretched(standing(mgl64.Vec3{figure.At[0], figure.At[1]}, figure.Yaw), mgl64.Vec3{own.height, own.height, own.height})
	add := func(part string, place mgl64.Mat4) {
		m := shape.Model("person/" + part)
		if imported != nil {
			m = imported[part]
		}
		f.add(instance{mesh: m, place: body.Mul4(place), role: ofPerson, index: index, colour: person.Colour})
	}
	// Imported limbs are right ones, and built-in ones serve for either side.
	sided := func(side float64) float64 {
		if imported == nil {
			return 1
		}
		return -side
	}
	limb := func(upper, lower, joint string, side float64, from, middle, to mgl64.Vec3) {
		stout := mgl64.Vec3{own.girth, own.girth * sided(side), 1}
		add(upper, stretched(spanning(from, middle), stout))
		add(lower, stretched(spanning(middle, to), stout))
		add(joint, stretched(mgl64.Translate3D(middle.Elem()), mgl64.Vec3{own.girth, own.girth, own.girth}))
	}
	arm := func(shoulder, grip mgl64.Vec3, side float64) {
		out := mgl64.Vec3{-1, 0.5 * side, -0.3}
		elbow := bend(shoulder, grip, out, armLink+handLength/2)
		wrist := grip.Add(elbow.Sub(grip).Normalize().Mul(handLength))
		limb("upper arm", "forearm", "elbow", side, shoulder, bend(shoulder, wrist, out, armLink), wrist)
		add("hand", stretched(along(wrist, grip.Sub(wrist).Normalize()), mgl64.Vec3{1, -side, 1}))
	}

	grip, swing := mgl64.TransformCoordinate(figure.Hand, body.Inv()), swingOf(figure)
	hips, trunk := stoop(grip)
	hips[2] -= 0.035 * math.Abs(swing)
	trunk = mgl64.Translate3D(hips.Elem()).Mul4(trunk)
	add("trunk", stretched(trunk, mgl64.Vec3{own.girth, (1 + own.girth) / 2, 1}))
	add("head", trunk)
	add("hair/"+own.hair, trunk)
	arm(mgl64.TransformCoordinate(shape.RightShoulder, trunk), grip, -1)
	left := mgl64.TransformCoordinate(mgl64.Vec3{0, -shape.RightShoulder[1], shape.RightShoulder[2]}, trunk)
	arm(left, mgl64.Vec3{min(left[0], 0.1) + 0.04 - 0.2*swing, 0.25, max(left[2]-0.66, 0.4)}, 1)
	for _, side := range []float64{1, -1} {
		hip, ankle := hips.Add(mgl64.Vec3{0, 0.085 * side}), mgl64.Vec3{0.26 * swing * side, 0.1 * side, ankleHeight}
		limb("thigh", "shin", "knee", side, hip, bend(hip, ankle, mgl64.Vec3{1, 0.15 * side}, legLink), ankle)
		add("shoe", stretched(mgl64.Translate3D(ankle[0], ankle[1], 0), mgl64.Vec3{1, sided(side), 1}))
	}
}

// bodyOf gives the parts of a person's imported model, or nil.
func (r *Renderer) bodyOf(person world.Person) map[string]*mesh.Mesh {
	if len(r.bodies) == 0 {
		return nil
	}
	return r.bodies[int(scramble(person.Style)>>24)%len(r.bodies)].Parts
}

// swingOf is how far the left foot is ahead, from -1 to 1. A state has no time, so it follows from the place.
func swingOf(figure world.Figure) float64 {
	if !figure.Walking {
		return 0
	}
	sin, cos := math.Sincos(figure.Yaw)
	return math.Sin(2 * math.Pi * (figure.At[0]*cos + figure.At[1]*sin) / paceLength)
}

// stoop bends the back, and for low work the knees, just enough for the right hand to reach a point.
func stoop(grip mgl64.Vec3) (hips mgl64.Vec3, turn mgl64.Mat4) {
	const steps, reach = 50, 2*armLink + handLength - 0.01
	crouch := mgl64.Clamp(0.85-grip[2], 0, 0.55)
	for step := range steps + 1 {
		part := float64(step) / steps
		hips = mgl64.Vec3{-0.25 * crouch * part, 0, hipHeight - crouch*part}
		turn = mgl64.HomogRotate3DY(1.05 * part).Mul4(mgl64.HomogRotate3DZ(0.5 * part))
		if hips.Add(mgl64.TransformCoordinate(shape.RightShoulder, turn)).Sub(grip).Len() <= reach {
			break
		}
	}
	return hips, turn
}
