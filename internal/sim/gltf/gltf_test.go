package gltf_test

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"rrbench/internal/core/journal"
	"rrbench/internal/sim/gltf"
	"rrbench/internal/sim/house"
	"rrbench/internal/sim/render"
	"rrbench/internal/sim/world"
	"rrbench/internal/sys/expect"
)

// document reads back what places the nodes, by the format's rules.
type document struct {
	Nodes []struct {
		Name                         string
		Mesh                         *int
		Children                     []int
		Translation, Rotation, Scale []float64
	}
	Accessors   []struct{ BufferView, Count int }
	BufferViews []struct{ ByteOffset, ByteLength int }
	Animations  []struct {
		Samplers []struct{ Input, Output int }
		Channels []struct {
			Sampler int
			Target  struct {
				Node int
				Path string
			}
		}
	}
	buffer []byte
}

func read(t *testing.T, file []byte) *document {
	end := 20 + binary.LittleEndian.Uint32(file[12:])
	if string(file[:4]) != "glTF" || int(binary.LittleEndian.Uint32(file[8:])) != len(file) || end%4 != 0 {
		t.Fatal("the header is wrong")
	}
	d := &document{buffer: file[end+8:]}
	expect.NoError(t, json.Unmarshal(file[20:end], d))
	return d
}

func (d *document) floats(accessor int) (values []float64) {
	view := d.BufferViews[d.Accessors[accessor].BufferView]
	for word := range slices.Chunk(d.buffer[view.ByteOffset:][:view.ByteLength], 4) {
		values = append(values, float64(math.Float32frombits(binary.LittleEndian.Uint32(word))))
	}
	return values
}

func (d *document) seek(time float64) {
	for _, c := range d.Animations[0].Channels {
		sampler, node := d.Animations[0].Samplers[c.Sampler], &d.Nodes[c.Target.Node]
		value := map[string][]float64{"translation": node.Translation, "rotation": node.Rotation, "scale": node.Scale}[c.Target.Path]
		for k, start := range d.floats(sampler.Input) {
			if k == 0 || start <= time {
				copy(value, d.floats(sampler.Output)[k*len(value):])
			}
		}
	}
}

// shown lists where the meshes under a node are.
func (d *document) shown(index int, parent mgl64.Mat4) (places []mgl64.Mat4) {
	n := d.Nodes[index]
	turn := mgl64.Quat{W: n.Rotation[3], V: mgl64.Vec3(n.Rotation[:3])}
	place := parent.Mul4(mgl64.Translate3D(mgl64.Vec3(n.Translation).Elem())).Mul4(turn.Mat4()).Mul4(mgl64.Scale3D(mgl64.Vec3(n.Scale).Elem()))
	if n.Mesh != nil && place.Det() != 0 {
		places = append(places, place)
	}
	for _, child := range n.Children {
		places = append(places, d.shown(child, place)...)
	}
	return places
}

func TestEveryPartIsWhereItIsDrawn(t *testing.T) {
	h := house.GenerateFamily("home", 3, 60)
	fridge := slices.IndexFunc(h.Furniture, func(p house.Piece) bool { return p.Name == "fridge" })
	h.Furniture[fridge].Blocks[0].Width *= 1.3 // so that its doors are sheared
	scene := &world.Scene{House: h, Things: []journal.Thing{{Category: "mug", Colour: "red", Pattern: "striped"}}, People: []world.Person{{Colour: "green"}}}
	var states []world.State
	for step, present := range []bool{false, true, true, false} {
		at := float64(step)
		state := world.State{
			Robot:  world.Robot{At: [2]float64{at, 1}, Yaw: at, Hand: mgl64.Vec3{at + 0.4, 1, 0.9}, Gaze: mgl64.Vec3{5, 5, 1}, Grip: 0.05, Holding: world.None, Pressing: world.None},
			Things: []world.Pose{{At: mgl64.Vec3{1, at, 0.7}, Yaw: 2 * at}},
			People: []world.Figure{{Present: present, At: [2]float64{2, at}, Hand: mgl64.Vec3{2.3, at, 0.3 * at}, Holding: world.None, Pressing: world.None}},
			Open:   slices.Repeat([]float64{math.Mod(0.3*at, 0.9)}, len(h.Furniture)),
		}
		states = append(states, state)
	}
	out := gltf.New(scene, journal.Exo1)
	for second, state := range states {
		out.Add(float64(second), state, nil)
	}
	var file bytes.Buffer
	expect.NoError(t, out.Write(&file))
	d := read(t, file.Bytes())

	for second, state := range states {
		d.seek(float64(second))
		places, parts := d.shown(0, mgl64.HomogRotate3DX(math.Pi/2)), render.New(scene).Parts(state)
		if len(places) != len(parts) {
			t.Errorf("second %d shows %d meshes, want %d", second, len(places), len(parts))
		}
		for _, part := range parts {
			near := func(m mgl64.Mat4) bool {
				return m.ApproxFuncEqual(part.Place, func(a, b float64) bool { return math.Abs(a-b) < 1e-4 })
			}
			if !slices.ContainsFunc(places, near) {
				t.Errorf("second %d has nothing at the place of %s", second, part.Name())
			}
		}
	}
	var names strings.Builder
	for _, n := range d.Nodes {
		names.WriteString(n.Name + "\n")
	}
	for _, name := range []string{"\nrobot\n", "camera exo1", "thing 0 striped red mug", "person 0 in green", "/drawer\n", "fridge/door mesh"} {
		if !strings.Contains(names.String(), name) {
			t.Errorf("no node is named %q", name)
		}
	}
}
