package render_test

import (
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/paulmach/orb"

	"rrbench/internal/core/journal"
	"rrbench/internal/core/vocab"
	"rrbench/internal/sim/house"
	"rrbench/internal/sim/mesh"
	"rrbench/internal/sim/render"
	"rrbench/internal/sim/shape"
	"rrbench/internal/sim/world"
)

// patrol clutters a lived-in home, surveys each piece, and gives a view every few seconds.
func patrol(things int, catalog *shape.Catalog) (views []view) {
	random := rand.New(rand.NewPCG(1, 2))
	oneOf := func(words []string) string { return words[random.IntN(len(words))] }
	scene := &world.Scene{House: house.GenerateFamily("h", 1, things), Catalog: catalog}
	for range things {
		category := oneOf(slices.Concat(vocab.Standard().Names(vocab.Object), vocab.Containers))
		scene.Things = append(scene.Things, journal.Thing{Category: category, Pattern: oneOf(journal.Patterns)})
		scene.Models = append(scene.Models, oneOf(shape.Models(category)))
	}
	w, r := world.Begin(scene, 1), render.New(scene)
	for thing := range things {
		for _, piece := range random.Perm(len(scene.House.Furniture)) {
			if w.Put(thing, world.Target{Piece: piece}) == nil {
				break
			}
		}
	}
	for piece := range scene.House.Furniture {
		if w.Survey(piece, false) == nil {
			w.Scan(5 * world.FPS)
		}
	}
	for frame, timeline := 0, w.Timeline(); frame < timeline.Frames; frame += 3 * world.FPS {
		views = append(views, view{r, timeline.At(frame)})
	}
	return views
}

func newHome(furniture string, categories ...string) *stage {
	s := newStage(furniture, categories...)
	s.scene.House.LivedIn = true
	return s
}

func TestEveryShapeShowsEachPatternAndKeepsItsColour(t *testing.T) {
	for _, category := range vocab.Standard().Names(vocab.Object) {
		if !shape.Object(category).Patterned {
			continue
		}
		for _, model := range shape.Models(category) {
			s := newHome("table", category)
			s.scene.Models, s.scene.Things[0].Colour = []string{model}, "blue"
			plain, patch := s.draw(), s.patch(journal.Exo1)
			for _, pattern := range journal.Patterns {
				s.scene.Things[0].Pattern = pattern
				marked := s.draw()
				before, after := blue(plain, patch.Box), blue(marked, patch.Box)
				if after > before*19/20 || after < before/2 {
					t.Errorf("%s %s %q: %d of %d pixels stay blue", pattern, category, model, after, before)
				}
			}
		}
	}
}

func blue(picture *image.RGBA, area image.Rectangle) (n int) {
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			if c := picture.RGBAAt(x, y); int(c.B) > int(c.R)+70 {
				n++
			}
		}
	}
	return n
}

func TestALidHidesAFlatThingUntilItIsLifted(t *testing.T) {
	for _, container := range vocab.Containers {
		for _, yaw := range []float64{0, 0.8, 1.57, 2.3, 3.14, 4.4} {
			for _, side := range []float64{0.09, -0.09} {
				s, item := newHome("table", "cell phone", container), shape.Object(container)
				at := s.state.Things[0].At
				s.state.Within = []int{1, world.None}
				s.state.Things = []world.Pose{
					{At: at.Add(mgl64.Rotate3DZ(yaw).Mul3x1(mgl64.Vec3{0, side, item.Floor})), Yaw: yaw + math.Pi/2}, {At: at, Yaw: yaw},
				}
				if pixels := s.patch(journal.Exo1).Pixels; item.Lidded && pixels > 0 {
					t.Errorf("%d pixels show through the shut %s", pixels, container)
				}
				s.state.Ajar = []int{1}
				if pixels, whole := s.patch(journal.Exo1).Pixels, render.New(&s.scene).Unhidden(s.state, journal.Exo1, 0); pixels < whole*9/10 || whole == 0 {
					t.Errorf("%d of %d pixels show in the open %s at yaw %v", pixels, whole, container, yaw)
				}
			}
		}
	}
}

func TestAPersonShowsOnlyWhenPresentAndReachesTheirWork(t *testing.T) {
	s := newHome("coffee table", "egg")
	empty := s.draw()
	s.scene.People = []world.Person{{Colour: "green"}}
	s.state.People = []world.Figure{{At: orb.Point{0, -0.85}, Yaw: math.Pi / 2, Hand: s.state.Things[0].At, Holding: world.None, Pressing: world.None}}
	if n := changed(empty, s.draw(), empty.Rect); n > 0 {
		t.Errorf("somebody who is absent changes %d pixels", n)
	}
	s.state.People[0].Present = true
	if seen := render.New(&s.scene).Coverage(s.state, journal.Exo1); !seen.People[0].Box.Overlaps(seen.Things[0].Box) {
		t.Errorf("the person fills %v, and the egg in their hand %v", seen.People[0].Box, seen.Things[0].Box)
	}
}

func TestFittingsShowAndHideNextToNothing(t *testing.T) {
	bare, fitted := patrol(80, nil), patrol(80, new(shape.Catalog))
	var before, after int
	for i, v := range bare {
		seen := fitted[i].renderer.Coverage(v.state, journal.Exo1).Things
		for thing, patch := range v.renderer.Coverage(v.state, journal.Exo1).Things {
			before, after = before+patch.Pixels, after+seen[thing].Pixels
		}
	}
	if after < before*995/1000 || before == 0 {
		t.Errorf("things fill %d pixels with fittings, and %d without", after, before)
	}
	for _, name := range []string{"fitting/curtain", "fitting/socket", "fitting/switch"} {
		has := func(v view) bool {
			return slices.ContainsFunc(v.renderer.Parts(v.state), func(p render.Part) bool { return p.Name() == name })
		}
		if has(bare[0]) || !has(fitted[0]) {
			t.Errorf("only the home with imported models must have a %s", name)
		}
	}
}

func TestAPersonWithAnImportedModelHasOnlyItsParts(t *testing.T) {
	s, hand := newHome("table", "egg"), shape.Model("sock")
	s.scene.Catalog = &shape.Catalog{Assets: []shape.Asset{{ID: "somebody", Name: shape.Person, Parts: map[string]*mesh.Mesh{"hand": hand}}}}
	s.scene.People = []world.Person{{Colour: "green"}}
	s.state.People = []world.Figure{{Present: true, Hand: mgl64.Vec3{0.3, -0.2, 1}, Holding: world.None, Pressing: world.None}}
	parts := slices.DeleteFunc(render.New(&s.scene).Parts(s.state), func(p render.Part) bool { return p.Kind != render.Person })
	if len(parts) != 2 || parts[0].Mesh != hand || parts[0].Place.Det()*parts[1].Place.Det() >= 0 {
		t.Errorf("want a right and a left hand, got %d parts", len(parts))
	}
}

func TestOnlyARoomCalledBlueHasBlueWallsAtAnyHour(t *testing.T) {
	for style := range uint32(12) {
		s := newHome("table", "egg")
		h := s.scene.House
		h.Style, h.Palette = style, []string{"dev", "test"}[style%2]
		h.Rooms = append(h.Rooms, house.Room{Colour: "blue", Floor: orb.Ring{{5, 0}, {6, 0}, {6, 1}, {5, 1}, {5, 0}}})
		s.state.Hour = float64(2 * style)
		wall := image.Rect(0, 30, render.Width, 90)
		if n := blue(s.draw(), wall); n > wall.Dx()*wall.Dy()/4 {
			t.Errorf("style %d: %d pixels of another room are blue", style, n)
		}
		h.Rooms[0].Colour = "blue"
		if n := blue(s.draw(), wall); n < wall.Dx()*wall.Dy()/3 {
			t.Errorf("style %d: only %d pixels of the blue room are blue", style, n)
		}
	}
}

func TestDecorDoesNotTellARoomsType(t *testing.T) {
	s := newHome("table", "egg")
	bedroom := s.draw()
	s.scene.House.Rooms[0].Type = "kitchen"
	if n := changed(bedroom, s.draw(), bedroom.Rect); n > 0 {
		t.Errorf("%d pixels differ", n)
	}
}

func TestNoTriangleIsDroppedFromACrowd(t *testing.T) {
	const crowd = 1500 // of some 1,000 triangles each
	s := newHome("table", slices.Repeat([]string{"teddy bear"}, crowd)...)
	for i := range crowd - 1 {
		s.state.Things[i].At = mgl64.Vec3{-0.3, 0, 0.75}
	}
	s.state.Things[crowd-1].At = mgl64.Vec3{0.1, 0, 0.75}
	r := render.New(&s.scene)
	if got, want := r.Coverage(s.state, journal.Exo1).Things[crowd-1].Pixels, r.Unhidden(s.state, journal.Exo1, crowd-1); got != want || want == 0 {
		t.Errorf("the last and nearest thing fills %d of its %d pixels", got, want)
	}
}

func TestATextureLiesAsItsModelSaysAndBlursFromAfar(t *testing.T) {
	// Its upper half is blue, and its lower half has columns of black and white.
	picture := image.NewRGBA(image.Rect(0, 0, mesh.TextureSide, mesh.TextureSide))
	for i := range mesh.TextureSide * mesh.TextureSide {
		level := uint8(255 * (i % 2))
		copy(picture.Pix[4*i:], []uint8{level, level, level, 255})
		if i < mesh.TextureSide*mesh.TextureSide/2 {
			copy(picture.Pix[4*i:], []uint8{0, 0, 255})
		}
	}
	card := &mesh.Mesh{Min: mgl64.Vec3{0, -0.1, 0}, Max: mgl64.Vec3{0, 0.1, 0.2}, Patches: []mesh.Patch{{
		Paint:  mesh.Paint{Colour: "ffffff", Finish: mesh.Glow, Texture: mesh.NewTexture(picture)},
		Points: []mgl64.Vec3{{0, -0.1, 0}, {0, 0.1, 0}, {0, 0.1, 0.2}, {0, -0.1, 0.2}}, UV: []mgl64.Vec2{{0, 0}, {1, 0}, {1, 1}, {0, 1}},
		Normals: slices.Repeat([]mgl64.Vec3{{1, 0, 0}}, 4), Triangles: [][3]int32{{0, 1, 2}, {0, 2, 3}},
	}}}
	s := newHome("table", "box")
	s.scene.Catalog, s.scene.Models = &shape.Catalog{Assets: []shape.Asset{{ID: "card", Mesh: card}}}, []string{"card"}
	drawn, box := s.draw(), s.patch(journal.Exo1).Box
	for x := box.Min.X + 10; x < box.Max.X-10; x++ {
		upper, lower := drawn.RGBAAt(x, box.Min.Y+box.Dy()/4), drawn.RGBAAt(x, box.Max.Y-box.Dy()/4)
		if upper.B < 245 || upper.R > 5 || lower.G < 118 || lower.G > 135 {
			t.Fatalf("column %d is %v above and %v below", x, upper, lower)
		}
	}
}
