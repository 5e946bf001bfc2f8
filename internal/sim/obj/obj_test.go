package obj_test

import (
	"bytes"
	"image"
	"image/png"
	"math"
	"reflect"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl64"
	"pgregory.net/rapid"

	"rrbench/internal/sim/obj"
	"rrbench/internal/sys/expect"
)

const (
	square = "mtllib the paints.mtl\nv 0 0 0\nv 2 0 0\nv 2 3 0\nv 0 3 0\nvt 0 0\nvt 1 1\nusemtl wood\nf 1/1 2/1 3/2 4/2\n"
	paints = "newmtl wood\nKd .5 .25 0\nmap_Kd maps/wood.png\nnewmtl unused\nmap_Kd C:/lost.png\n"
)

func picture(width int) string {
	var encoded bytes.Buffer
	_ = png.Encode(&encoded, image.NewGray(image.Rect(0, 0, width, 1)))
	return encoded.String()
}

func read(model, materials, texture string) (*obj.Model, error) {
	return obj.Read(fstest.MapFS{
		"in/a.obj": {Data: []byte(model)}, "in/the paints.mtl": {Data: []byte(materials)}, "in/maps/wood.png": {Data: []byte(texture)},
	}, "in/a.obj")
}

func TestAModelStandsUpAndFacesForward(t *testing.T) {
	m := expect.Value(read(square, paints, picture(2)))
	if f := m.Faces[0]; m.Size() != (mgl64.Vec3{0, 2, 3}) || f.Normal() != (mgl64.Vec3{6, 0, 0}) || f.Material.Texture == nil {
		t.Errorf("got size %v and %+v", m.Size(), f)
	}
}

func TestFilesAsExportersWriteThemReadAlike(t *testing.T) {
	want := expect.Value(read(square, paints, picture(2)))
	for name, change := range map[string]func(string) string{
		"BOM and CRLF":   func(s string) string { return "\ufeff" + strings.ReplaceAll(s, "\n", "\r\n\r\n") },
		"tabs, comments": strings.NewReplacer("v 2 0 0", "# v 1\n v\t2 0  0 1 0 0 # red").Replace,
		"from the end":   strings.NewReplacer("3/2 4/2", "-2/-1/1 \\\n -1/2/1").Replace,
		"texture paths":  strings.NewReplacer("map_Kd maps/", `MAP_KD -s 1 1 1 -clamp off .\maps\`).Replace,
	} {
		if got, err := read(change(square), change(paints), picture(2)); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v, %v", name, got, err)
		}
	}
}

func TestFaultsAreNamed(t *testing.T) {
	for saying, files := range map[string][3]string{
		`in/a.obj:10: a face refers to vertex "9", of 4`: {square + "f 1 2 9\n", paints},
		`in/a.obj:1: "NaN" is not a number`:              {"v NaN 0 0\n"},
		"has no faces":                                   {"<html>"},
		"in/other.mtl is missing":                        {"mtllib other.mtl\n"},
		"in/maps/oak.png is missing":                     {square, strings.Replace(paints, "wood.png", "oak.png", 1)},
		"../wood.png lies outside":                       {square, strings.Replace(paints, "maps/", "../../", 1)},
		"not a whole PNG or JPEG":                        {square, paints, picture(2)[:40]},
		"the limit is 8192":                              {square, paints, picture(9000)},
		"more than 500000 triangles":                     {square + "f" + strings.Repeat(" 1", obj.MaxFaces+1), paints},
	} {
		_, err := read(files[0], files[1], files[2])
		expect.Refusal(t, err, saying)
	}
}

func TestAConcavePolygonKeepsItsArea(t *testing.T) {
	const ell = "v 0 0 0\nv 3 0 0\nv 3 1 0\nv 1 1 0\nv 1 3 0\nv 0 3 0\n"
	for start := range 6 {
		area := 0.0
		for _, f := range expect.Value(read(ell+"f "+"1 2 3 4 5 6 1 2 3 4 5 6 "[2*start:][:12], "", "")).Faces {
			area += f.Normal().Len() / 2
		}
		if area != 5 {
			t.Errorf("from corner %d the area is %v", start, area)
		}
	}
}

func TestWhatIsWrittenReadsBack(t *testing.T) {
	materials := []*obj.Material{{Name: "a", Colour: mgl64.Vec3{0.5, 1, 0}, Glossy: true, Opacity: 1}, {Name: "b", Opacity: 1}}
	rapid.Check(t, func(t *rapid.T) {
		var m obj.Model
		for range rapid.IntRange(1, 9).Draw(t, "faces") {
			f := obj.Face{Material: rapid.SampledFrom(materials).Draw(t, "material")}
			for i := range 9 {
				f.Points[i/3][i%3] = float64(rapid.IntRange(-3, 3).Draw(t, "quarters")) / 4
			}
			m.Faces = append(m.Faces, f)
		}
		folder := fstest.MapFS{}
		for name, content := range m.Files("m") {
			folder[name] = &fstest.MapFile{Data: content}
		}
		if got, err := obj.Read(folder, "m.obj"); err != nil || !reflect.DeepEqual(*got, m) {
			t.Fatalf("got %+v, %v", got, err)
		}
	})
}

func FuzzRead(f *testing.F) {
	f.Add(square, paints)
	f.Add(square+"f -1//1 -2 -3 \\\n 1\n", "newmtl wood\nd .2\nmap_Kd -o 1 ../x.png\n")
	f.Fuzz(func(t *testing.T, model, materials string) {
		m, err := read(model, materials, picture(2))
		if err != nil {
			return
		}
		if size := m.Size(); len(m.Faces) == 0 || math.IsNaN(size.Len()) {
			t.Errorf("%d faces, of the size %v", len(m.Faces), size)
		}
	})
}
