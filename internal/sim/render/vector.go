package render

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
	"gonum.org/v1/gonum/spatial/r3"
)

// Whatever is done for every vertex uses r3.Vec: Go keeps a struct in registers, but not an array.

func vec(p *mgl64.Vec3) r3.Vec { return r3.Vec{X: p[0], Y: p[1], Z: p[2]} }

// apply is an affine transform.
func apply(m *mgl64.Mat4, p r3.Vec) r3.Vec {
	return r3.Vec{X: m[0]*p.X + m[4]*p.Y + m[8]*p.Z + m[12], Y: m[1]*p.X + m[5]*p.Y + m[9]*p.Z + m[13], Z: m[2]*p.X + m[6]*p.Y + m[10]*p.Z + m[14]}
}

// unit is r3.Unit without its slow guard against overflow.
func unit(p r3.Vec) r3.Vec { return r3.Scale(1/math.Sqrt(r3.Norm2(p)+1e-30), p) }

// across is the normal of a triangle, as long as twice its area.
func across(corners *[3]r3.Vec) r3.Vec {
	return r3.Cross(r3.Sub(corners[1], corners[0]), r3.Sub(corners[2], corners[0]))
}

func normalOf(corners *[3]r3.Vec) r3.Vec { return unit(across(corners)) }

// standing is the frame of something at a point, facing along yaw.
func standing(at mgl64.Vec3, yaw float64) mgl64.Mat4 {
	m := mgl64.HomogRotate3DZ(yaw)
	m.SetCol(3, at.Vec4(1))
	return m
}

func stretched(frame mgl64.Mat4, by mgl64.Vec3) mgl64.Mat4 {
	return frame.Mul4(mgl64.Scale3D(by.Elem()))
}
