package gltf

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
	"gonum.org/v1/gonum/mat"

	"rrbench/internal/sys/lists"
)

// node is a named frame within its parent's, and how it changes.
type node struct {
	fields   object
	keys     []key
	children []*node
}

// key holds from its time until the next.
type key struct {
	time   float64
	place  mgl64.Mat4
	hidden bool
}

func (n *node) child(fields object) *node {
	n.children = append(n.children, &node{fields: fields})
	return n.children[len(n.children)-1]
}

// set keeps only changes.
func (n *node) set(k key) {
	if len(n.keys) > 0 {
		last := n.keys[len(n.keys)-1]
		const roundoff = 1e-9
		if k.hidden == last.hidden && k.place.ApproxFuncEqual(last.place, func(a, b float64) bool { return math.Abs(a-b) < roundoff }) {
			return
		}
	}
	n.keys = append(n.keys, k)
}

// animation gathers the channels of all nodes.
type animation struct{ samplers, channels []object }

// store adds a node and those under it.
func (n *node) store(f *file, a *animation) int {
	if slices.ContainsFunc(n.keys, sheared) {
		n.unshear()
	}
	index := f.add("nodes", n.fields)
	poses := lists.Map(n.keys, poseOf)
	for i, path := range []string{"translation", "rotation", "scale"} {
		var times, values []float64
		for k, pose := range poses {
			if k == 0 {
				n.fields[path] = pose[i]
			}
			if k == 0 || !slices.Equal(pose[i], poses[k-1][i]) {
				times, values = append(times, n.keys[k].time), append(values, pose[i]...)
			}
		}
		if len(times) > 1 {
			a.channels = append(a.channels, object{"sampler": len(a.samplers), "target": object{"node": index, "path": path}})
			a.samplers = append(a.samplers, object{"input": f.floats(1, times), "output": f.floats(len(poses[0][i]), values), "interpolation": "STEP"})
		}
	}
	if len(n.children) > 0 {
		n.fields["children"] = lists.Map(n.children, func(child *node) int { return child.store(f, a) })
	}
	return index
}

// poseOf gives a translation, a rotation and a scale. The format hides a node by a scale of 0.
func poseOf(k key) [3][]float64 {
	x, y, z := mgl64.Extract3DScale(k.place)
	if k.place.Det() < 0 {
		x = -x
	}
	q := mgl64.Mat4ToQuat(k.place.Mul4(mgl64.Scale3D(1/x, 1/y, 1/z))).Normalize()
	if k.hidden {
		x, y, z = 0, 0, 0
	}
	short := func(values ...float64) []float64 {
		return lists.Map(values, func(v float64) float64 { return math.Round(v*1e7) / 1e7 })
	}
	return [3][]float64{short(k.place[12:15]...), short(q.V[0], q.V[1], q.V[2], q.W), short(x, y, z)}
}

// sheared is true of a door that swings on stretched furniture.
func sheared(k key) bool {
	x, y, z := k.place.Col(0).Normalize(), k.place.Col(1).Normalize(), k.place.Col(2).Normalize()
	return max(math.Abs(x.Dot(y)), math.Abs(y.Dot(z)), math.Abs(z.Dot(x))) > 1e-4
}

// unshear moves the mesh to a child that only turns, since one node cannot hold a shear.
func (n *node) unshear() {
	inner := n.child(object{"name": n.fields["name"].(string) + " mesh", "mesh": n.fields["mesh"]})
	delete(n.fields, "mesh")
	for i, k := range n.keys {
		var svd mat.SVD
		var v mat.Dense
		rows := k.place.Mat3().Transpose()
		svd.Factorize(mat.NewDense(3, 3, rows[:]), mat.SVDFull)
		svd.VTo(&v)
		turn := mgl64.Mat3(v.RawMatrix().Data) // read by columns, so transposed
		turn = turn.Mul(math.Copysign(1, turn.Det()))
		inner.set(key{time: k.time, place: turn.Mat4()})
		n.keys[i].place = k.place.Mul4(turn.Transpose().Mat4())
	}
}
