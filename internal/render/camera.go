package render

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"rrbench/internal/journal"
	"rrbench/internal/world"
)

var up = mgl64.Vec3{0, 0, 1}

// near is the least depth that is drawn.
const near = 0.04

// camera sees the world from eye.
type camera struct {
	eye mgl64.Vec3
	// ahead and left are level.
	ahead, left mgl64.Vec3
	// view takes a point to (x*depth, y*depth, depth), with x and y in pixels.
	view  mgl64.Mat4
	focal float64
}

func newCamera(robot world.Robot, name string) camera {
	body := bodyFrame(robot)
	switch name {
	case journal.Wrist:
		back := body.Mul4x1(mgl64.Vec4{-0.27, 0.03, 0.2, 0}).Vec3()
		return lookAt(robot.Hand.Add(back), robot.Hand, robot.Yaw, 65, 0.45)
	case journal.Exo2:
		return lookAt(apply(&body, mgl64.Vec3{-0.15, 0.2, 1.65}), robot.Gaze, robot.Yaw, 65, 0.55)
	}
	// From the back of the base, with the work below the middle, the room shows behind the work.
	return lookAt(robot.Eye(), robot.Gaze, robot.Yaw, 45, 0.58)
}

// lookAt puts the target at a given share of the way down the picture. The yaw is the heading
// for a target straight above or below.
func lookAt(eye, target mgl64.Vec3, yaw, degrees, share float64) camera {
	to := target.Sub(eye)
	level := math.Hypot(to[0], to[1])
	if level > 1e-6 {
		yaw = math.Atan2(to[1], to[0])
	}
	c := camera{eye: eye, focal: Height / 2 / math.Tan(mgl64.DegToRad(degrees/2))}
	c.ahead = mgl64.Vec3{math.Cos(yaw), math.Sin(yaw)}
	c.left = up.Cross(c.ahead)
	sin, cos := math.Sincos(math.Atan2(to[2], level) + math.Atan((share-0.5)*Height/c.focal))
	depth := c.ahead.Mul(cos).Add(up.Mul(sin))
	x := c.left.Mul(-c.focal).Add(depth.Mul(Width / 2))
	y := c.left.Cross(depth).Mul(c.focal).Add(depth.Mul(Height / 2))
	c.view = mgl64.Mat4FromRows(x.Vec4(-x.Dot(eye)), y.Vec4(-y.Dot(eye)), depth.Vec4(-depth.Dot(eye)), mgl64.Vec4{0, 0, 0, 1})
	return c
}

// A set of the sides of the view beyond which a point lies.
const (
	offLeft = 1 << iota
	offRight
	offTop
	offBottom
	tooNear
)

func outside(p mgl64.Vec3) (sides uint8) {
	if p[0] < 0 {
		sides |= offLeft
	}
	if p[0] > Width*p[2] {
		sides |= offRight
	}
	if p[1] < 0 {
		sides |= offTop
	}
	if p[1] > Height*p[2] {
		sides |= offBottom
	}
	if p[2] < near {
		sides |= tooNear
	}
	return sides
}

// apply is an affine transform, without the division of mgl64.TransformCoordinate.
func apply(m *mgl64.Mat4, p mgl64.Vec3) mgl64.Vec3 {
	x, y, z := p[0], p[1], p[2]
	return mgl64.Vec3{m[0]*x + m[4]*y + m[8]*z + m[12], m[1]*x + m[5]*y + m[9]*z + m[13], m[2]*x + m[6]*y + m[10]*z + m[14]}
}

// standing is the frame of something at a point, facing along yaw.
func standing(at mgl64.Vec3, yaw float64) mgl64.Mat4 {
	m := mgl64.HomogRotate3DZ(yaw)
	m.SetCol(3, at.Vec4(1))
	return m
}
