package asset

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"rrbench/internal/sim/obj"
)

// spot is what a cell of a view shows: the nearest face, and how near it is. Without one the face is -1.
type spot struct {
	face     int
	nearness float64
}

// view draws both sides of every face without perspective, row by row. The transform takes a point to its column, row and nearness.
func view(m *obj.Model, transform mgl64.Mat4, columns, rows int) []spot {
	spots := make([]spot, columns*rows)
	for i := range spots {
		spots[i] = spot{-1, math.Inf(-1)}
	}
	for face := range m.Faces {
		var p [3]mgl64.Vec3
		for i, point := range m.Faces[face].Points {
			p[i] = transform.Mul4x1(point.Vec4(1)).Vec3()
		}
		u, v := p[1].Sub(p[0]), p[2].Sub(p[0])
		area := u[0]*v[1] - u[1]*v[0]
		for row := max(int(min(p[0][1], p[1][1], p[2][1])), 0); row <= min(int(max(p[0][1], p[1][1], p[2][1])), rows-1); row++ {
			for column := max(int(min(p[0][0], p[1][0], p[2][0])), 0); column <= min(int(max(p[0][0], p[1][0], p[2][0])), columns-1); column++ {
				const slack = 1e-9 // leaves no crack between faces
				x, y := float64(column)+0.5-p[0][0], float64(row)+0.5-p[0][1]
				s, t := (x*v[1]-y*v[0])/area, (y*u[0]-x*u[1])/area
				nearness, at := p[0][2]+s*u[2]+t*v[2], &spots[row*columns+column]
				if s >= -slack && t >= -slack && s+t <= 1+slack && nearness > at.nearness {
					*at = spot{face, nearness}
				}
			}
		}
	}
	return spots
}

// exposure counts the cells in which each face shows its front and its back, from all around and above.
func exposure(m *obj.Model) (front, back []int) {
	const side, views = 160, 12
	front, back = make([]int, len(m.Faces)), make([]int, len(m.Faces))
	size := m.Size()
	centre, scale := mgl64.Vec3{0, 0, size[2] / 2}, side/size.Len()
	for i := range views {
		eye := mgl64.SphericalToCartesian(1, []float64{1.4, 1, 0.6}[i%3], 0.2+2*math.Pi*float64(i)/views)
		transform := mgl64.Translate3D(side/2, side/2, 0).Mul4(mgl64.Scale3D(scale, scale, 1)).Mul4(mgl64.LookAtV(centre.Add(eye), centre, mgl64.Vec3{0, 0, 1}))
		for _, s := range view(m, transform, side, side) {
			switch {
			case s.face < 0:
			case m.Faces[s.face].Normal().Dot(eye) > 0:
				front[s.face]++
			default:
				back[s.face]++
			}
		}
	}
	return front, back
}

// closeBacks doubles each face whose back shows, since the renderer draws only fronts.
func closeBacks(m *obj.Model) {
	_, back := exposure(m)
	for face, cells := range back {
		if cells > 0 {
			m.Faces = append(m.Faces, m.Faces[face].Flipped())
		}
	}
}

// shares counts the cells in which each material shows.
func shares(m *obj.Model) map[*obj.Material]int {
	front, back := exposure(m)
	shares := map[*obj.Material]int{}
	for face := range front {
		shares[m.Faces[face].Material] += front[face] + back[face]
	}
	return shares
}
