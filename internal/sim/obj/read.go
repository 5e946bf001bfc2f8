package obj

import (
	"fmt"
	"io/fs"
	"strconv"
	"strings"

	"github.com/go-gl/mathgl/mgl64"
)

// MaxFaces is the most triangles that a model may have.
const MaxFaces = 500_000

type reader struct {
	Model
	library
	points   []mgl64.Vec3
	uvs      []mgl64.Vec2
	material *Material
	group    string
}

// Read reads a model, and the materials and textures that its faces use. It passes over normals and curves.
func Read(folder fs.FS, name string) (*Model, error) {
	r := reader{library: library{folder: folder, materials: map[string]*Material{}, textures: map[*Material]string{}}, material: newMaterial("")}
	err := statements(folder, name, func(keyword, rest string) error {
		switch keyword {
		case "v":
			n, err := numbers(rest, 3)
			r.points = append(r.points, FromFile.Mul3x1(n))
			return err
		case "vt":
			n, err := numbers(rest, 1)
			r.uvs = append(r.uvs, mgl64.Vec2{n[0], n[1]})
			return err
		case "f":
			return r.addPolygon(fields(rest))
		case "g", "o":
			r.group = rest
		case "mtllib":
			return r.read(beside(name, rest))
		case "usemtl":
			r.material = r.named(rest)
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	if len(r.Faces) == 0 {
		return nil, fmt.Errorf("%s has no faces: is it an OBJ file?", name)
	}
	return &r.Model, r.loadTextures(r.Materials())
}

func (r *reader) addPolygon(corners []string) error {
	if len(r.Faces)+len(corners)-2 > MaxFaces {
		return fmt.Errorf("more than %d triangles: simplify the model first", MaxFaces)
	}
	points, uvs := make([]mgl64.Vec3, len(corners)), make([]mgl64.Vec2, len(corners))
	for i, corner := range corners {
		point, rest, _ := strings.Cut(corner, "/")
		uv, _, _ := strings.Cut(rest, "/")
		var err error
		points[i], err = indexed(r.points, point)
		if err == nil && uv != "" {
			uvs[i], err = indexed(r.uvs, uv)
		}
		if err != nil {
			return err
		}
	}
	for _, t := range triangulate(points) {
		r.Faces = append(r.Faces, Face{
			[3]mgl64.Vec3{points[t[0]], points[t[1]], points[t[2]]}, [3]mgl64.Vec2{uvs[t[0]], uvs[t[1]], uvs[t[2]]}, r.material, r.group,
		})
	}
	return nil
}

// indexed counts from 1, or with a minus sign from the end.
func indexed[T any](all []T, index string) (found T, err error) {
	i, err := strconv.Atoi(index)
	if i < 0 {
		i += len(all) + 1
	}
	if err != nil || i < 1 || i > len(all) {
		return found, fmt.Errorf("a face refers to vertex %.20q, of %d so far", index, len(all))
	}
	return all[i-1], nil
}

// triangulate cuts ears off a polygon, so that a concave one keeps its outline.
func triangulate(points []mgl64.Vec3) (triangles [][3]int) {
	const patience = 256 // corners; beyond that the search takes too long, and any corner is an ear
	if len(points) == 3 {
		return [][3]int{{0, 1, 2}}
	}
	var normal mgl64.Vec3
	left := make([]int, len(points))
	for i, p := range points {
		left[i] = i
		normal = normal.Add(p.Cross(points[(i+1)%len(points)]))
	}
	turns := func(a, b, c int) bool {
		return points[b].Sub(points[a]).Cross(points[c].Sub(points[a])).Dot(normal) > 0
	}
	corner := func(i int) [3]int { return [3]int{left[(i+len(left)-1)%len(left)], left[i], left[(i+1)%len(left)]} }
	isEar := func(t [3]int) bool {
		for _, p := range left {
			if p != t[0] && p != t[1] && p != t[2] && turns(t[0], t[1], p) && turns(t[1], t[2], p) && turns(t[2], t[0], p) {
				return false
			}
		}
		return turns(t[0], t[1], t[2])
	}
	for len(left) >= 3 {
		ear := len(left) - 1
		for len(left) > 3 && len(points) <= patience && ear > 0 && !isEar(corner(ear)) {
			ear--
		}
		triangles = append(triangles, corner(ear))
		left = append(left[:ear], left[ear+1:]...)
	}
	return triangles
}
