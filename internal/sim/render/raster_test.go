package render

import (
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"rrbench/internal/sim/mesh"
	"rrbench/internal/sim/shape"
)

func TestTrianglesOnAnEdgeLeaveNoGapAndDoNotOverlap(t *testing.T) {
	const side = 16
	rapid.Check(t, func(t *rapid.T) {
		inside := rapid.OneOf(rapid.Float64Range(0.1, side-0.1), rapid.SampledFrom([]float64{3.5, 8, 8.125}))
		hub := point{inside.Draw(t, "x"), inside.Draw(t, "y"), 1}
		corners := []point{{0, 0, 1}, {0, side, 1}, {side, side, 1}, {side, 0, 1}}
		hits := make([]int, 4*side*side)
		for i := range corners {
			var fan triangle
			fan.set(&hub, &corners[i], &corners[(i+1)%4], 1)
			g := grid{make([]sample, len(hits)), side, 0, 4 * side, rotated}
			g.fill(&fan)
			for j, s := range g.samples {
				hits[j] += int(uint32(s))
			}
		}
		for j, n := range hits {
			if n != 1 {
				t.Fatalf("sample %d is covered %d times", j, n)
			}
		}
	})
}

func TestEdgesAreBlended(t *testing.T) {
	f := &frame{faces: []face{{}, {group: 1, shader: 1}, {group: 2, shader: 2}}}
	for _, colour := range []rgb{0, white} {
		f.shaders = append(f.shaders, shader{one: plane{origin: 1}, brightness: plane{origin: 1}, colour: colour})
	}
	const dark, light = 1, 2
	p := painter{frame: f}
	if got, want := p.blend([4]uint32{dark, light, dark, dark}, 0, 0), newRGB(63, 63, 63); got != want {
		t.Errorf("a pixel that is a quarter white is %x, want %x", got, want)
	}
}

func TestEveryPaintOfEveryModelIsKnown(t *testing.T) {
	known := func(word string) bool {
		name, _ := splitSteps(word)
		_, named := swatches()[name]
		_, hex := parseRGB(name)
		return named || hex || name == mesh.OwnColour
	}
	for name := range shape.Names() {
		for _, patch := range shape.Model(name).Patches {
			if p := patch.Paint; !known(p.Colour) || p.Pattern != "" && (!known(p.Ink) || patterns[p.Pattern] == nil) {
				t.Errorf("%s is painted %+v", name, p)
			}
			for _, n := range patch.Normals {
				if math.IsNaN(n.Len()) {
					t.Fatalf("%s has a broken normal", name)
				}
			}
		}
	}
}

func TestWideSpansMatchPlainOnes(t *testing.T) {
	if !hasWide {
		t.Skip("this processor fills spans one sample at a time")
	}
	const nearestDrawn = nearnessScale / near
	nearness := rapid.Int64Range(1<<20, nearestDrawn)
	rapid.Check(t, func(t *rapid.T) {
		want := rapid.SliceOfN(rapid.Uint64Range(0, nearestDrawn<<32), 6, 40).Draw(t, "samples")
		from, to, n := nearness.Draw(t, "from"), nearness.Draw(t, "to"), len(want)
		s, step, got := sample(from)<<32|7, sample((to-from)/int64(n))<<32, slices.Clone(want)
		nearest(want[1:n-1], s, step)
		nearestWide(got[1:n-1], s, step)
		if !slices.Equal(got, want) {
			t.Fatalf("got %x, want %x", got, want)
		}
	})
}
