package render_test

import (
	"bytes"
	"image"
	"image/jpeg"
	"math"
	"slices"
	"sync"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/paulmach/orb"
	"pgregory.net/rapid"

	"rrbench/internal/core/journal"
	"rrbench/internal/core/vocab"
	"rrbench/internal/data/recording"
	"rrbench/internal/sim/house"
	"rrbench/internal/sim/render"
	"rrbench/internal/sim/shape"
	"rrbench/internal/sim/world"
)

// stage is one piece of furniture at the origin of a square room, with the robot before it.
type stage struct {
	scene world.Scene
	state world.State
	kind  shape.Kind
}

func newStage(furniture string, categories ...string) *stage {
	kind, _ := shape.Furniture(furniture)
	floor := orb.Ring{{-2, -2}, {3, -2}, {3, 2}, {-2, 2}, {-2, -2}}
	block := house.Block{Depth: kind.Size[0], Width: kind.Size[1], Height: kind.Size[2]}
	h := &house.House{Rooms: []house.Room{{Type: "bedroom", Floor: floor}}, Furniture: []house.Piece{{Name: furniture, Blocks: []house.Block{block}}}}
	for i := range 4 {
		h.Walls = append(h.Walls, house.Wall{A: floor[i], B: floor[i+1]})
	}
	s := &stage{scene: world.Scene{House: h}, kind: kind}
	s.state = world.State{Open: []float64{0}, Things: make([]world.Pose, len(categories))}
	for _, category := range categories {
		s.scene.Things = append(s.scene.Things, journal.Thing{Category: category})
	}
	deck, _ := kind.Deck(kind.Size)
	s.lookAt(middle(deck))
	return s
}

func middle(d shape.Deck) mgl64.Vec3 {
	return mgl64.Vec3{d.Area.Center()[0], d.Area.Center()[1], d.Height}
}

// lookAt moves the first thing, and stands the robot a metre before it with its hand down.
func (s *stage) lookAt(at mgl64.Vec3) {
	s.state.Things[0].At = at
	s.state.Robot = world.Robot{At: orb.Point{at[0] + 1, at[1]}, Yaw: math.Pi, Gaze: at, Grip: 0.08, Holding: world.None, Pressing: world.None}
	s.state.Robot.Hand = s.state.Robot.Point(mgl64.Vec3{0.1, -0.3, 0.5})
}

func (s *stage) draw() *image.RGBA { return render.New(&s.scene).Draw(s.state, journal.Exo1) }

func (s *stage) patch(camera string) world.Patch {
	return render.New(&s.scene).Coverage(s.state, camera).Things[0]
}

// changed counts the pixels in an area that differ.
func changed(a, b *image.RGBA, area image.Rectangle) (n int) {
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			if a.RGBAAt(x, y) != b.RGBAAt(x, y) {
				n++
			}
		}
	}
	return n
}

func TestEveryObjectIsWellVisibleFromAMetre(t *testing.T) {
	for _, category := range vocab.Standard().Names(vocab.Object) {
		if pixels := newStage("table", category).patch(journal.Exo1).Pixels; pixels < 2*recording.Visible {
			t.Errorf("%s fills %d pixels", category, pixels)
		}
	}
}

func TestAThingShowsAtEveryCornerOfEveryDeck(t *testing.T) {
	for _, name := range vocab.Standard().Names(vocab.Surface) {
		s := newStage(name, "egg")
		deck, ok := s.kind.Deck(s.kind.Size)
		if !ok {
			continue
		}
		for _, corner := range deck.Area.Pad(-0.04).ToRing()[:4] {
			s.lookAt(mgl64.Vec3{corner[0], corner[1], deck.Height})
			if pixels := s.patch(journal.Exo1).Pixels; pixels < recording.Visible {
				t.Errorf("an egg at %v on the %s fills %d pixels", corner, name, pixels)
			}
		}
	}
}

func TestCavitiesHideThingsUntilOpened(t *testing.T) {
	for _, name := range []string{"desk", "dresser", "fridge", "side table"} {
		s := newStage(name, "vase") // taller than a drawer
		cavity, _ := s.kind.Cavity(s.kind.Size)
		s.lookAt(middle(cavity.Deck))
		if pixels := s.patch(journal.Exo1).Pixels; pixels != 0 {
			t.Errorf("%d pixels show through the shut %s", pixels, name)
		}
		s.scene.Things[0].Category, s.state.Open[0] = "egg", 1
		s.lookAt(middle(cavity.Deck).Add(mgl64.Vec3{cavity.Slide}))
		if pixels := s.patch(journal.Exo1).Pixels; pixels < recording.Visible {
			t.Errorf("an egg in the open %s fills %d pixels", name, pixels)
		}
	}
}

func TestAPressChangesTheAppliance(t *testing.T) {
	for _, category := range vocab.Standard().Names(vocab.Object) {
		if button := shape.Object(category).Button; button != nil {
			s := newStage("table", category)
			s.state.Robot.Hand, s.state.Robot.Grip = s.state.Things[0].At.Add(*button), 0
			idle := s.draw()
			s.state.Robot.Pressing = 0
			if n := changed(idle, s.draw(), idle.Rect); n < recording.Visible {
				t.Errorf("pressing the %s changes %d pixels", category, n)
			}
		}
	}
}

func TestAHeldThingShowsPastTheGripper(t *testing.T) {
	for _, category := range vocab.Standard().Names(vocab.Object) {
		s := newStage("table", category)
		robot, size := &s.state.Robot, shape.Object(category).Size
		robot.Holding, robot.Hand, robot.Grip = 0, robot.Point(mgl64.Vec3{0.45, -0.2, 1.05}), min(size[0], 0.07)
		s.state.Things[0].At = robot.Hand.Sub(mgl64.Vec3{0, 0, size[2] / 2})
		for _, camera := range []string{journal.Exo1, journal.Exo2, journal.Wrist} {
			if pixels := s.patch(camera).Pixels; pixels < recording.Visible {
				t.Errorf("a held %s fills %d pixels of %s", category, pixels, camera)
			}
		}
	}
}

func TestAThingIsDrawnWhereItsIdsAreAndCastsAShadow(t *testing.T) {
	s := newStage("washing machine", "pillow")
	s.scene.Things[0].Colour = "black"
	with, box := s.draw(), s.patch(journal.Exo1).Box
	filled := s.patch(journal.Exo1).Pixels
	s.state.Things[0].At[2] = -10
	without := s.draw()
	if outside := changed(with, without, with.Rect) - changed(with, without, box.Inset(-1)); outside < 100 {
		t.Errorf("only %d pixels darken around the pillow", outside)
	}
	if n := changed(with, without, box); n < filled {
		t.Errorf("%d pixels are drawn where the ids count %d", n, filled)
	}
}

// Twins rest on this: neither a shadow nor the order of things may give away what is out of view.
func TestThingsOutOfViewChangeNoByte(t *testing.T) {
	categories := rapid.SampledFrom(vocab.Standard().Names(vocab.Object))
	rapid.Check(t, func(t *rapid.T) {
		alone := newStage("table", "mug")
		both := newStage("table", categories.Draw(t, "category"), "mug")
		both.state.Things[1] = alone.state.Things[0]
		at, renderer := &both.state.Things[0].At, render.New(&both.scene)
		at[0], at[2] = rapid.Float64Range(-0.4, 0.4).Draw(t, "x"), rapid.SampledFrom([]float64{0, 0.75, 1.1}).Draw(t, "z")
		// Slide it out to the lamp's side until it only just leaves the picture.
		for renderer.Coverage(both.state, journal.Exo1).Things[0].Pixels > 0 {
			at[1] -= 0.1
		}
		if a := alone.draw(); !bytes.Equal(a.Pix, both.draw().Pix) {
			t.Fatalf("a thing out of view at %v changes %d pixels", at, changed(a, both.draw(), a.Rect))
		}
	})
}

func TestWallsHideAndDoorwaysShow(t *testing.T) {
	s := newStage("table", "vase")
	wall := house.Wall{A: orb.Point{0.7, 2}, B: orb.Point{0.7, -2}}
	for kind, shows := range map[house.OpeningKind]bool{house.Doorway: true, house.ClosedDoor: false, house.Window: false} {
		wall.Openings = []house.Opening{{Kind: kind, From: 1.5, To: 2.5, Top: 2.1}}
		s.scene.House.Walls = append(s.scene.House.Walls[:4], wall)
		if pixels := s.patch(journal.Exo1).Pixels; pixels > 0 != shows {
			t.Errorf("%d pixels show through a %s", pixels, kind)
		}
	}
}

func TestPalettesShareNoShadeOfAColourWord(t *testing.T) {
	for _, colour := range journal.Colours {
		s := newStage("table", "basketball")
		s.scene.Things[0].Colour = colour
		centre := s.patch(journal.Exo1).Box.Inset(35)
		var drawn []*image.RGBA
		for _, palette := range []string{"dev", "test"} {
			s.scene.House.Palette = palette
			drawn = append(drawn, s.draw())
		}
		if n, area := changed(drawn[0], drawn[1], centre), centre.Dx()*centre.Dy(); area == 0 || n < area/2 {
			t.Errorf("%s differs in %d of %d pixels", colour, n, area)
		}
	}
}

func TestFramesAreTheSameInAnyOrderAndInParallel(t *testing.T) {
	views := tour(t)[:8]
	var want [][]byte
	for _, v := range views {
		want = append(want, v.renderer.JPEG(v.state, journal.Exo1))
	}
	if size, err := jpeg.DecodeConfig(bytes.NewReader(want[0])); err != nil || size.Width != 640 || size.Height != 480 {
		t.Fatalf("got %+v, %v", size, err)
	}
	var group sync.WaitGroup
	for i, v := range slices.Backward(views) {
		group.Go(func() {
			if !bytes.Equal(v.renderer.JPEG(v.state, journal.Exo1), want[i]) {
				t.Errorf("view %d came out differently", i)
			}
		})
	}
	group.Wait()
}

func TestAnyPoseOfTheRobotCanBeDrawn(t *testing.T) {
	s := newStage("fridge", "no such object")
	s.scene.House.Rooms[0].Type = "garage"
	renderer := render.New(&s.scene)
	coordinate := rapid.OneOf(rapid.Float64Range(-3, 3), rapid.SampledFrom([]float64{0, 1.4, -0.15}))
	point := rapid.Custom(func(t *rapid.T) mgl64.Vec3 {
		return mgl64.Vec3{coordinate.Draw(t, "x"), coordinate.Draw(t, "y"), coordinate.Draw(t, "z")}
	})
	rapid.Check(t, func(t *rapid.T) {
		at := point.Draw(t, "base")
		s.state.Robot = world.Robot{At: orb.Point{at[0], at[1]}, Yaw: at[2], Gaze: point.Draw(t, "gaze"), Hand: point.Draw(t, "hand")}
		picture := renderer.Draw(s.state, rapid.SampledFrom([]string{journal.Exo1, journal.Exo2, journal.Wrist}).Draw(t, "camera"))
		if !picture.Opaque() {
			t.Fatal("some pixels were not drawn")
		}
	})
}
