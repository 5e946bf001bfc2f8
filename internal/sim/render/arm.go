package render

import (
	"github.com/go-gl/mathgl/mgl64"

	"rrbench/internal/core/journal"
	"rrbench/internal/sim/shape"
	"rrbench/internal/sim/world"
)

// addArm draws the robot with the jointed arm of a physics simulator.
func addArm(f *frame, robot world.Robot, arm *world.Arm) {
	const thickness, palm, fingers = 1.8, 0.05, 0.14
	body := standing(mgl64.Vec3{robot.At[0], robot.At[1]}, robot.Yaw)
	add := func(part string, place mgl64.Mat4, stretch mgl64.Vec3) {
		f.add(instance{mesh: shape.Model("robot/" + part), place: stretched(body.Mul4(place), stretch), role: ofRobot})
	}
	add("base", mgl64.Ident4(), mgl64.Vec3{1, 1, 1})
	for i, joint := range arm.Joints[:len(arm.Joints)-1] {
		add("link", spanning(joint, arm.Joints[i+1]), mgl64.Vec3{thickness, thickness, 1})
		add("joint", mgl64.Translate3D(joint.Elem()), mgl64.Vec3{1.5, 1.5, 1.5})
	}
	// These models point along -z and close along x.
	hand := mgl64.Translate3D(robot.Local(robot.Hand).Elem()).Mul4(arm.Turn.Mat4())
	hand = hand.Mul4(mgl64.Mat4{1: 1, 4: 1, 10: -1, 14: -fingers, 15: 1})
	add("palm", hand, mgl64.Vec3{1.1, 1.1, palm / palmLength})
	add("rail", hand, mgl64.Vec3{robot.Grip + 0.03, 1, 1})
	for _, side := range []float64{1, -1} {
		add("finger", hand.Mul4(mgl64.Translate3D(side*robot.Grip/2, 0, 0)), mgl64.Vec3{side * 0.6, 1.2, fingers / 1.08})
	}
}

// cameraOf mounts the wrist camera on the hand, if that is a simulator's.
func cameraOf(state world.State, name string) camera {
	c := newCamera(state.Robot, name)
	if name != journal.Wrist || state.Arm == nil {
		return c
	}
	hand := mgl64.Rotate3DZ(state.Robot.Yaw).Mul3(state.Arm.Turn.Mat4().Mat3())
	c.eye = state.Robot.Hand.Add(hand.Mul3x1(mgl64.Vec3{0.09, 0, -0.19}))
	c.aim(hand.Mul3x1(mgl64.Vec3{-0.3, 0, 1}).Normalize(), hand.Col(1).Mul(-1))
	return c
}
