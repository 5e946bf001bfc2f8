package asset

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"rrbench/internal/sim/mesh"
	"rrbench/internal/sim/obj"
	"rrbench/internal/sim/shape"
	"rrbench/internal/sys/lists"
)

// mannequinPrefix starts the names of the groups of a jointed figure in Sweet Home 3D.
const mannequinPrefix = "sweethome3d_mannequin_"

// bodyPart says which of a mannequin's groups stand in for one part of the built-in person.
// Only the right side is kept, and is mirrored when drawn.
type bodyPart struct {
	name   string
	groups []string
	faces  int
}

var bodyParts = []bodyPart{
	{"trunk", []string{"pelvis", "abdomen", "chest"}, 1200},
	{"head", []string{"head"}, 1600},
	{"upper arm", []string{"right_shoulder", "right_arm"}, 300},
	{"forearm", []string{"right_forearm"}, 200},
	{"hand", []string{"right_wrist", "right_hand"}, 500},
	{"thigh", []string{"right_hip", "right_thigh"}, 250},
	{"knee", []string{"right_knee"}, 100},
	{"shin", []string{"right_leg"}, 200},
	{"shoe", []string{"right_foot"}, 400},
}

// skeleton has the middles of a mannequin's pelvis, and of the joints on its right side.
type skeleton struct{ pelvis, shoulder, elbow, wrist, fingers, hip, knee, ankle mgl64.Vec3 }

// cutUp simplifies an upright mannequin, and gives each part the name and the frame that the built-in person's has.
func cutUp(m *obj.Model) error {
	joints, err := skeletonOf(m)
	if err != nil {
		return err
	}
	var kept []obj.Face
	for _, p := range bodyParts {
		part := mannequinGroups(m, p.groups...)
		simplify(part, p.faces)
		if len(part.Faces) == 0 || len(part.Faces) > 2*p.faces {
			return fmt.Errorf("its %s is missing, or cannot be simplified to %d triangles", p.name, p.faces)
		}
		for _, f := range part.Faces {
			f.Group = p.name
			kept = append(kept, f)
		}
	}
	m.Faces = kept
	closeBacks(m)
	frames := joints.frames()
	for i := range m.Faces {
		f := &m.Faces[i]
		for corner, p := range f.Points {
			f.Points[corner] = mgl64.TransformCoordinate(p, frames[f.Group])
		}
	}
	dress(m)
	return nil
}

// dress keeps clothes of one colour from looking painted on: the trousers are a shade darker, and the top hangs loose.
func dress(m *obj.Model) {
	isCloth := func(f obj.Face) bool { return strings.HasPrefix(f.Material.Name, ownPrefix) }
	trousers := map[*obj.Material]bool{}
	for _, f := range m.Faces {
		if isCloth(f) && (f.Group == "thigh" || f.Group == "shin") {
			trousers[f.Material], f.Material.Colour = true, mgl64.Vec3{0.8, 0.8, 0.8}
		}
	}
	for i, f := range m.Faces {
		if isCloth(f) && f.Group == "trunk" && !trousers[f.Material] {
			for corner, p := range f.Points {
				m.Faces[i].Points[corner] = loosened(p)
			}
		}
	}
}

// loosened moves a point of the trunk towards an upright oval. A root of its radius keeps inner layers inside.
func loosened(p mgl64.Vec3) mgl64.Vec3 {
	const deep, wide, ahead, shoulders, taper = 0.125, 0.175, 0.015, 0.48, 0.14
	radius := math.Hypot((p[0]-ahead)/deep, p[1]/wide)
	out := math.Pow(mgl64.Clamp(radius, 0.01, 1), -0.75*mgl64.Clamp((shoulders-p[2])/taper, 0, 1))
	return mgl64.Vec3{ahead + (p[0]-ahead)*out, p[1] * out, p[2]}
}

func mannequinGroups(m *obj.Model, names ...string) *obj.Model {
	return &obj.Model{Faces: lists.Where(m.Faces, func(f obj.Face) bool {
		name, ok := strings.CutPrefix(f.Group, mannequinPrefix)
		return ok && slices.ContainsFunc(names, func(start string) bool { return strings.HasPrefix(name, start) })
	})}
}

func skeletonOf(m *obj.Model) (s skeleton, err error) {
	middle := func(name string) mgl64.Vec3 {
		group := mannequinGroups(m, name)
		if len(group.Faces) == 0 {
			err = fmt.Errorf("a person must be a jointed mannequin, and it has no group %s%s", mannequinPrefix, name)
		}
		low, high := group.Bounds()
		return low.Add(high).Mul(0.5)
	}
	s = skeleton{
		middle("pelvis"), middle("right_shoulder"), middle("right_elbow"), middle("right_wrist"), middle("right_hand"),
		middle("right_hip"), middle("right_knee"), middle("right_ankle"),
	}
	upright := falling(s.shoulder, s.elbow, s.wrist, s.fingers) && falling(s.shoulder, s.hip, s.knee, s.ankle)
	if err == nil && (!upright || s.shoulder[1] >= s.pelvis[1]) {
		err = errors.New("a person must stand upright, face forward and have their arms down")
	}
	return s, err
}

// falling tells whether each joint is below the one before.
func falling(joints ...mgl64.Vec3) bool {
	for i := 1; i < len(joints); i++ {
		if joints[i][2] >= joints[i-1][2] {
			return false
		}
	}
	return true
}

// frames take each part from its place in the mannequin to its own frame, in which the shoulders are where the built-in person's are.
func (s skeleton) frames() map[string]mgl64.Mat4 {
	wide, tall := shape.RightShoulder[1]/(s.shoulder[1]-s.pelvis[1]), shape.RightShoulder[2]/(s.shoulder[2]-s.hip[2])
	from := func(origin mgl64.Vec3, long float64) mgl64.Mat4 {
		return mgl64.Scale3D(wide, wide, long).Mul4(mgl64.Translate3D(origin.Mul(-1).Elem()))
	}
	// A bone has z along it and x to the front.
	bone := func(start, end mgl64.Vec3, long float64) mgl64.Mat4 {
		z := end.Sub(start).Normalize()
		y := z.Cross(mgl64.Vec3{1, 0, 0}).Normalize()
		return mgl64.Scale3D(wide, wide, long).Mul4(mgl64.Mat3FromRows(y.Cross(z), y, z).Mat4()).Mul4(mgl64.Translate3D(start.Mul(-1).Elem()))
	}
	limb := func(start, end mgl64.Vec3) mgl64.Mat4 { return bone(start, end, 1/end.Sub(start).Len()) }
	trunk := from(mgl64.Vec3{s.hip[0], s.pelvis[1], s.hip[2]}, tall)
	return map[string]mgl64.Mat4{
		"trunk": trunk, "head": trunk,
		"upper arm": limb(s.shoulder, s.elbow), "forearm": limb(s.elbow, s.wrist), "hand": bone(s.wrist, s.fingers, wide),
		"thigh": limb(s.hip, s.knee), "knee": from(s.knee, wide), "shin": limb(s.knee, s.ankle),
		"shoe": from(s.ankle.Vec2().Vec3(0), tall),
	}
}

// partsOf gives the meshes of a stored person.
func partsOf(m *obj.Model) map[string]*mesh.Mesh {
	parts := map[string]*mesh.Mesh{}
	for _, p := range bodyParts {
		parts[p.name] = meshOf(&obj.Model{Faces: lists.Where(m.Faces, func(f obj.Face) bool { return f.Group == p.name })})
	}
	return parts
}
