package shape_test

import (
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"rrbench/internal/core/journal"
	"rrbench/internal/core/vocab"
	"rrbench/internal/sim/mesh"
	"rrbench/internal/sim/shape"
)

func TestEveryShapeOfEveryObjectIsOfItsSize(t *testing.T) {
	const slack = 0.005
	for _, name := range append(vocab.Standard().Names(vocab.Object), vocab.Containers...) {
		item := shape.Object(name)
		for _, variant := range append(shape.Models(name), shape.LivedIn) {
			m := shape.Variant(name, variant)
			if m == nil {
				t.Fatalf("%s has no model", name)
			}
			reach := mgl64.Vec3{2 * max(m.Max[0], -m.Min[0]), 2 * max(m.Max[1], -m.Min[1]), m.Max[2]}
			if excess := reach.Sub(item.Size); max(excess.Elem()) > 2*slack || reach.Len() < 0.7*item.Size.Len() || variant == "" && reach.Len() < 0.8*item.Size.Len() || mgl64.Abs(m.Min[2]) > slack {
				t.Errorf("%s %q spans %.3f to %.3f, but its size is %.3f", name, variant, m.Min, m.Max, item.Size)
			}
		}
		for _, colour := range item.Colours {
			if !slices.Contains(journal.Colours, colour) {
				t.Errorf("%s comes in %q", name, colour)
			}
		}
	}
}

func TestButtonsAreWhereTheTableSays(t *testing.T) {
	for _, name := range vocab.Standard().Names(vocab.Object) {
		if button := shape.Object(name).Button; button != nil {
			touches := func(p mesh.Patch) bool {
				return slices.ContainsFunc(p.Points, func(q mgl64.Vec3) bool { return q.Sub(*button).Len() < 0.015 })
			}
			if !slices.ContainsFunc(shape.Model(name+"/pressed").Patches, touches) {
				t.Errorf("the %s has no button at %v", name, *button)
			}
		}
	}
}

// highest is the height of the highest face at a point that is not above a limit.
func highest(m *mesh.Mesh, x, y, limit float64) (top float64) {
	for _, patch := range m.Patches {
		for _, t := range patch.Triangles {
			a, b, c := patch.Points[t[0]], patch.Points[t[1]], patch.Points[t[2]]
			weights := mgl64.Mat3FromCols(a.Vec2().Vec3(1), b.Vec2().Vec3(1), c.Vec2().Vec3(1)).Inv().Mul3x1(mgl64.Vec3{x, y, 1})
			if z := weights.Dot(mgl64.Vec3{a[2], b[2], c[2]}); min(weights.Elem()) >= 0 && z <= limit {
				top = max(top, z)
			}
		}
	}
	return top
}

func TestThingsNeitherFloatNorSink(t *testing.T) {
	check := func(model string, deck shape.Deck, clear float64) {
		inner := deck.Area.Pad(-0.041)
		for _, p := range append(inner.ToRing(), inner.Center()) {
			if top := highest(shape.Model(model), p[0]+1e-4, p[1]+2e-4, deck.Height+clear); mgl64.Abs(top-deck.Height) > 0.006 {
				t.Errorf("%s: at %.2f the model is %.3f high, and the deck %.3f", model, p, top, deck.Height)
			}
		}
	}
	for _, name := range vocab.Standard().Names(vocab.Surface) {
		kind, known := shape.Furniture(name)
		deck, hasDeck := kind.Deck(kind.Size)
		cavity, opens := kind.Cavity(kind.Size)
		if name != vocab.Floor && (!known || !hasDeck && !opens) {
			t.Errorf("nothing can rest on or in the %s", name)
		}
		if hasDeck {
			check(name, deck, 0.1)
		}
		if opens {
			check(name+"/drawer", cavity.Deck, cavity.Headroom)
		}
	}
}

func TestEveryRoomHasFixturesOutsideTheVocabulary(t *testing.T) {
	for _, room := range vocab.Standard().Names(vocab.Room) {
		if len(shape.Fixtures(room)) == 0 {
			t.Errorf("a %s has no fixture", room)
		}
		for _, fixture := range shape.Fixtures(room) {
			if shape.Model(fixture.Name) == nil || len(vocab.Standard().Mentions(fixture.Name)) > 0 {
				t.Errorf("%s needs a model, and a name of its own", fixture.Name)
			}
		}
	}
}
