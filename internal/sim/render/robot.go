package render

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"rrbench/internal/sim/shape"
	"rrbench/internal/sim/world"
)

// The arm hangs on the robot's right and reaches in from that side, clear of the line of sight.
var (
	shoulder = mgl64.Vec3{0, -0.2, 0.9}
	// toWrist leads from the fingertips to the wrist, and toElbow is the way that the elbow bends.
	toWrist = mgl64.Vec3{-0.25, -0.8, 0.55}.Normalize()
	toElbow = mgl64.Vec3{-0.2, -1, 0.3}
)

const (
	linkLength   = 0.42
	fingerLength = 0.09
	palmLength   = 0.1
)

func addRobot(f *frame, robot world.Robot) {
	body := standing(mgl64.Vec3{robot.At[0], robot.At[1]}, robot.Yaw)
	add := func(part string, place mgl64.Mat4) {
		f.add(instance{mesh: shape.Model("robot/" + part), place: body.Mul4(place), role: ofRobot})
	}
	add("base", mgl64.Ident4())

	hand := mgl64.TransformCoordinate(robot.Hand, body.Inv())
	// A wide grip needs longer fingers, to keep the palm clear of what it holds.
	fingers := fingerLength + robot.Grip/3
	palm := along(hand.Add(toWrist.Mul(fingers)), toWrist)
	add("palm", palm)
	add("rail", stretched(palm, mgl64.Vec3{robot.Grip + 0.03, 1, 1}))
	for _, side := range []float64{1, -1} {
		add("finger", stretched(palm.Mul4(mgl64.Translate3D(side*robot.Grip/2, 0, 0)), mgl64.Vec3{side, 1, fingers}))
	}

	wrist := hand.Add(toWrist.Mul(fingers + palmLength))
	elbow := bend(shoulder, wrist, toElbow, linkLength)
	for _, link := range [][2]mgl64.Vec3{{shoulder, elbow}, {elbow, wrist}} {
		add("link", spanning(link[0], link[1]))
		add("joint", mgl64.Translate3D(link[1].Elem()))
	}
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
