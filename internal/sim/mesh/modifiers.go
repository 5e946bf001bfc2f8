package mesh

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// A modifier moves or copies what precedes it on a line: it gives a placement for each copy.
type modifier struct {
	numbers int
	copies  func(n []float64) []mgl64.Mat4
}

const maxCopies = 64

var modifiers = map[string]modifier{
	"at":    {3, func(n []float64) []mgl64.Mat4 { return []mgl64.Mat4{mgl64.Translate3D(n[0], n[1], n[2])} }},
	"scale": {3, func(n []float64) []mgl64.Mat4 { return []mgl64.Mat4{mgl64.Scale3D(n[0], n[1], n[2])} }},
	"rx":    {1, rotation(mgl64.HomogRotate3DX)},
	"ry":    {1, rotation(mgl64.HomogRotate3DY)},
	"rz":    {1, rotation(mgl64.HomogRotate3DZ)},
	// front stands up what was drawn lying down, so that it faces +x.
	"front": {0, func([]float64) []mgl64.Mat4 { return []mgl64.Mat4{mgl64.HomogRotate3DY(math.Pi / 2)} }},
	// mirror adds the image in y, and corners the images in x and y.
	"mirror":  {0, func([]float64) []mgl64.Mat4 { return reflections[:2] }},
	"corners": {0, func([]float64) []mgl64.Mat4 { return reflections }},
	"row": {4, func(n []float64) []mgl64.Mat4 {
		return series(n[0], func(i float64) mgl64.Mat4 { return mgl64.Translate3D(i*n[1], i*n[2], i*n[3]) })
	}},
	"ring": {1, func(n []float64) []mgl64.Mat4 {
		return series(n[0], func(i float64) mgl64.Mat4 { return mgl64.HomogRotate3DZ(2 * math.Pi * i / n[0]) })
	}},
}

var reflections = []mgl64.Mat4{mgl64.Ident4(), mgl64.Scale3D(1, -1, 1), mgl64.Scale3D(-1, 1, 1), mgl64.Scale3D(-1, -1, 1)}

func rotation(about func(float64) mgl64.Mat4) func([]float64) []mgl64.Mat4 {
	return func(n []float64) []mgl64.Mat4 { return []mgl64.Mat4{about(mgl64.DegToRad(n[0]))} }
}

// series stops just past maxCopies, for the parser to refuse.
func series(count float64, at func(i float64) mgl64.Mat4) (copies []mgl64.Mat4) {
	for i := 0.0; i < min(count, maxCopies+1); i++ {
		copies = append(copies, at(i))
	}
	return copies
}

// lumpy pushes points about by up to depth, in waves of the given length.
func lumpy(patches []Patch, depth, length float64) []Patch {
	return displaced(patches, func(p mgl64.Vec3) mgl64.Vec3 {
		q := p.Mul(2 * math.Pi / length)
		return p.Add(mgl64.Vec3{math.Sin(q[1] + 0.6*q[2] + 1), math.Sin(q[2] + 0.7*q[0] + 2), math.Sin(q[0] + 0.8*q[1])}.Mul(depth))
	})
}
