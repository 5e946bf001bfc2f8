package render

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/paulmach/orb"

	"rrbench/internal/sim/shape"
	"rrbench/internal/sim/world"
)

// The arm hangs on the robot's right and reaches in from that side, clear of the line of sight.
var (
	shoulder = mgl64.Vec3{0, -0.2, 0.9}
	// Wrists lead from the fingertips to the wrist, and elbows are ways for the elbow to bend.
	// The first of each is the usual one, and the others keep the arm out of walls.
	wrists = []mgl64.Vec3{{-0.25, -0.8, 0.55}, {-0.35, -0.5, 0.7}, {-0.35, -0.15, 0.8}, {-0.3, 0.3, 0.7}}
	elbows = []mgl64.Vec3{{-0.2, -1, 0.3}, {-0.2, -1, -0.6}, {-0.2, -0.4, -1}, {0, 0, -1}, {-0.3, 0.5, -1}, {0.5, 0.5, -1}, {-1, 0.5, -0.3}, {0, 1, -0.3}}
)

const (
	linkLength   = 0.42
	fingerLength = 0.09
	palmLength   = 0.1
	armRadius    = 0.035
)

func (r *Renderer) addRobot(f *frame, robot world.Robot) {
	body := standing(mgl64.Vec3{robot.At[0], robot.At[1]}, robot.Yaw)
	add := func(part string, place mgl64.Mat4) {
		f.add(instance{mesh: shape.Model("robot/" + part), place: body.Mul4(place), role: ofRobot})
	}
	add("base", mgl64.Ident4())

	hand := mgl64.TransformCoordinate(robot.Hand, body.Inv())
	// A wide grip needs longer fingers, to keep the palm clear of what it holds.
	fingers := fingerLength + robot.Grip/3
	toWrist, elbow := r.posture(robot, hand, fingers+palmLength)
	palm := along(hand.Add(toWrist.Mul(fingers)), toWrist)
	add("palm", palm)
	add("rail", stretched(palm, mgl64.Vec3{robot.Grip + 0.03, 1, 1}))
	for _, side := range []float64{1, -1} {
		add("finger", stretched(palm.Mul4(mgl64.Translate3D(side*robot.Grip/2, 0, 0)), mgl64.Vec3{side, 1, fingers}))
	}

	wrist := hand.Add(toWrist.Mul(fingers + palmLength))
	for _, link := range [][2]mgl64.Vec3{{shoulder, elbow}, {elbow, wrist}} {
		add("link", spanning(link[0], link[1]))
		add("joint", mgl64.Translate3D(link[1].Elem()))
	}
}

// posture gives the way from the fingertips to the wrist, and the place of the elbow.
func (r *Renderer) posture(robot world.Robot, hand mgl64.Vec3, length float64) (toWrist, elbow mgl64.Vec3) {
	inRoom := func(joint mgl64.Vec3) bool {
		return !r.walls.Cross(robot.At, orb.Point(robot.Point(joint).Vec2()))
	}
	for _, toWrist = range wrists {
		toWrist = toWrist.Normalize()
		if inRoom(hand.Add(toWrist.Mul(length))) {
			break
		}
	}
	wrist := hand.Add(toWrist.Mul(length))
	for _, toElbow := range elbows {
		elbow = bend(shoulder, wrist, toElbow, linkLength)
		if inRoom(elbow) && !r.walls.Cross(orb.Point(robot.Point(elbow).Vec2()), orb.Point(robot.Point(wrist).Vec2())) {
			break
		}
	}
	return toWrist, elbow
}

// along is a frame at a point with its z along a direction, and its x as nearly forward as can be.
func along(at, z mgl64.Vec3) mgl64.Mat4 {
	y := z.Cross(mgl64.Vec3{1, 1e-6, 1e-6}).Normalize()
	return mgl64.Mat4FromCols(y.Cross(z).Vec4(0), y.Vec4(0), z.Vec4(0), at.Vec4(1))
}

// spanning stretches a model that is a metre high from one point to another.
func spanning(from, to mgl64.Vec3) mgl64.Mat4 {
	span := to.Sub(from)
	return stretched(along(from, span.Normalize()), mgl64.Vec3{1, 1, span.Len()})
}

// bend places the joint between two links of one length. Beyond their reach they are straight, and stretch.
func bend(from, to, toward mgl64.Vec3, length float64) mgl64.Vec3 {
	half := to.Sub(from).Mul(0.5)
	out := half.Cross(toward).Cross(half)
	if out.Len() == 0 {
		out = up
	}
	return from.Add(half).Add(out.Normalize().Mul(math.Sqrt(max(length*length-half.LenSqr(), 0))))
}
