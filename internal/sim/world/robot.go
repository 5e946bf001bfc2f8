package world

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// Reach is how far from the middle of its base, across the floor, the robot can work.
const Reach = 0.7

// carriedYaw turns a held thing's front to the camera, and a long one out from between the fingers.
const carriedYaw = math.Pi - 0.7

// eye is where exo1 sits: behind the middle of the base, so that it sees the arm.
var eye = mgl64.Vec3{-0.15, 0, 1.4}

// Eye is the position of the exo1 camera.
func (r Robot) Eye() mgl64.Vec3 { return r.Point(eye) }

// Point turns a position on the robot (x ahead, y to the left, z up) into one in the house.
func (r Robot) Point(local mgl64.Vec3) mgl64.Vec3 {
	return mgl64.Rotate3DZ(r.Yaw).Mul3x1(local).Add(mgl64.Vec3{r.At[0], r.At[1], 0})
}

// Local undoes Point.
func (r Robot) Local(point mgl64.Vec3) mgl64.Vec3 {
	return mgl64.Rotate3DZ(-r.Yaw).Mul3x1(point.Sub(mgl64.Vec3{r.At[0], r.At[1], 0}))
}
