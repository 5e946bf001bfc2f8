package render

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
	"gonum.org/v1/gonum/spatial/r3"

	"rrbench/internal/core/journal"
	"rrbench/internal/sim/world"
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
	switch name {
	case journal.Wrist:
		back := mgl64.Rotate3DZ(robot.Yaw).Mul3x1(mgl64.Vec3{-0.27, 0.06, 0.2})
		return lookAt(robot.Hand.Add(back), robot.Hand, robot.Yaw, 65, 0.45)
	case journal.Exo2:
		return lookAt(robot.Point(mgl64.Vec3{-0.1, 0.15, 1.65}), robot.Gaze, robot.Yaw, 65, 0.55)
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
	c.aim(c.ahead.Mul(cos).Add(up.Mul(sin)), c.left)
	return c
}

// aim sets the view, from the ways into the picture and to its left.
func (c *camera) aim(depth, left mgl64.Vec3) {
	x := left.Mul(-c.focal).Add(depth.Mul(Width / 2))
	y := left.Cross(depth).Mul(c.focal).Add(depth.Mul(Height / 2))
	c.view = mgl64.Mat4FromRows(x.Vec4(-x.Dot(c.eye)), y.Vec4(-y.Dot(c.eye)), depth.Vec4(-depth.Dot(c.eye)), mgl64.Vec4{0, 0, 0, 1})
}

// A set of the sides of the view beyond which a point lies.
const (
	offLeft = 1 << iota
	offRight
	offTop
	offBottom
	tooNear
)

func outside(p r3.Vec) (sides uint8) {
	if p.X < 0 {
		sides |= offLeft
	}
	if p.X > Width*p.Z {
		sides |= offRight
	}
	if p.Y < 0 {
		sides |= offTop
	}
	if p.Y > Height*p.Z {
		sides |= offBottom
	}
	if p.Z < near {
		sides |= tooNear
	}
	return sides
}

// misses tells whether a ball lies wholly outside the view.
func (c *camera) misses(centre mgl64.Vec3, radius float64) bool {
	p := apply(&c.view, vec(&centre))
	beyond := func(offset, half float64) bool {
		return math.Abs(offset-half*p.Z)-half*p.Z > radius*math.Sqrt(c.focal*c.focal+half*half)
	}
	return beyond(p.X, Width/2) || beyond(p.Y, Height/2)
}

// Frames tells whether a point lies within a camera's picture, hidden or not.
func Frames(robot world.Robot, camera string, point mgl64.Vec3) bool {
	p := newCamera(robot, camera).view.Mul4x1(point.Vec4(1))
	return outside(r3.Vec{X: p[0], Y: p[1], Z: p[2]}) == 0
}
