package render

import (
	"image"
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"rrbench/internal/sim/world"
)

// Depth gives each pixel's distance along the camera's axis in millimetres, or 0 where there is nothing.
func (r *Renderer) Depth(state world.State, camera string) *image.Gray16 {
	f := r.begin(state, camera)
	defer frames.Put(f)
	f.project(func(in *instance) bool { return in.backdrop })
	depth := image.NewGray16(image.Rect(0, 0, Width, Height))
	f.bands.scan(f.triangles, centred, func(y int, samples []sample) {
		for x, s := range samples {
			if nearness := float64(s >> 32); nearness > 0 {
				depth.SetGray16(x, y, color.Gray16{Y: uint16(min(math.Round(1000*nearnessScale/nearness), math.MaxUint16))})
			}
		}
	})
	return depth
}

// Calibration gives a camera's fx, fy, cx and cy, and what takes its points to the robot's base.
func Calibration(robot world.Robot, camera string) (intrinsics [4]float64, mount [3][4]float64) {
	c := newCamera(robot, camera)
	ahead, right := c.view.Row(2).Vec3(), c.left.Mul(-1)
	offset := c.eye.Sub(mgl64.Vec3{robot.At[0], robot.At[1]})
	for column, v := range []mgl64.Vec3{right, ahead.Cross(right), ahead, offset} {
		for row, value := range mgl64.Rotate3DZ(-robot.Yaw).Mul3x1(v) {
			mount[row][column] = value
		}
	}
	return [4]float64{c.focal, c.focal, Width / 2, Height / 2}, mount
}
