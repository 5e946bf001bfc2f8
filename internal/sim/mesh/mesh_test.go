package mesh_test

import (
	"math"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"rrbench/internal/sim/mesh"
)

func build(text string) (*mesh.Mesh, error) {
	library := mesh.Library{}
	if err := library.Add("test.txt", "= it\n"+text); err != nil {
		return nil, err
	}
	return library.Build("it")
}

// volume, in cubic centimetres, is right only if the mesh is closed and faces outwards.
func volume(m *mesh.Mesh) (sum float64) {
	apex := mgl64.Vec3{0.3, -0.2, 0.1}
	for _, p := range m.Patches {
		for _, t := range p.Triangles {
			sum += p.Points[t[0]].Sub(apex).Dot(p.Points[t[1]].Sub(apex).Cross(p.Points[t[2]].Sub(apex))) / 6
		}
	}
	return sum * 1e6
}

var volumes = map[string]float64{
	"box red 0 2 0 3 0 4":                                            24,
	"pad red 0 20 0 30 0 40 1":                                       24000,
	"ball red 1 2 3 10 10 20":                                        4.0 / 3 * math.Pi * 2000,
	"lathe red 0 0 10 0 10 5 0 5":                                    math.Pi * 500,
	"hoop red 20 3":                                                  2 * math.Pi * 20 * math.Pi * 9,
	"rod red 3 0 0 0 0 6 8":                                          math.Pi * 90,
	"wire red 3 0 0 0 5 0 0 10 0 0":                                  math.Pi * 90,
	"slab red 0 2 0 0 0 4 2 4 2 2 4 2 4 0":                           24,
	"box red 0 1 1 2 0 1 mirror row 3 2 0 0 front":                   6,
	"box red 5 6 5 6 0 1 corners ring 3 rx 20":                       12,
	"{\nbox red/blue:dots:2! 0 1 0 1 0 1\n} scale -2 1 1":            2,
	"use a_part at 1 1 1\n# note\n\n= a part\r\nbox red 0 1 0 1 0 5": 5,
}

func TestSolidsAreClosedAndOfTheRightSize(t *testing.T) {
	for text, want := range volumes {
		m, err := build(text)
		if err != nil {
			t.Fatal(err)
		}
		if got := volume(m); math.Abs(got/want-1) > 0.06 {
			t.Errorf("%q holds %.1f, want %.1f", text, got, want)
		}
	}
}

func TestFittedKeepsProportionsAndStandsOnTheOrigin(t *testing.T) {
	m, err := build("box red 10 12 10 14 10 11")
	if err != nil {
		t.Fatal(err)
	}
	m = m.Fitted(mgl64.Vec3{1, 1, 1})
	if m.Min.Sub(mgl64.Vec3{-0.25, -0.5, 0}).Len()+m.Max.Sub(mgl64.Vec3{0.25, 0.5, 0.25}).Len() > 1e-9 {
		t.Errorf("it spans %v to %v", m.Min, m.Max)
	}
}

var mistakes = map[string]string{
	"cube red 1":                         `test.txt:2: "cube" is not a solid`,
	"disc red 1\nbox red 1 2":            "test.txt:3: box cannot take 2 numbers",
	"disc red/blue 1":                    "is not a paint",
	"disc red 1 at 1":                    "is not a modifier",
	"disc red NaN":                       "cannot take 0 numbers",
	"disc red 1 ring 999":                "too many",
	"disc red 1 ring 60 ring 60 ring 60": "too many",
	"use it":                             "nested more than 8 deep",
	"use other":                          `no model is named "other"`,
	"{":                                  "never closed",
	"}":                                  "cannot stand alone",
	"disc red 1\n= it":                   "defined twice",
}

func TestMistakesAreNamed(t *testing.T) {
	for text, want := range mistakes {
		if _, err := build(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %v, want %q", text, err, want)
		}
	}
}

func FuzzBuild(f *testing.F) {
	for text := range volumes {
		f.Add(text)
	}
	for text := range mistakes {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		m, err := build(text)
		if err != nil {
			return
		}
		for _, p := range m.Patches {
			for _, corners := range p.Triangles {
				if int(max(corners[0], corners[1], corners[2])) >= min(len(p.Points), len(p.Normals)) {
					t.Fatal("a triangle has a corner that does not exist")
				}
			}
		}
	})
}
