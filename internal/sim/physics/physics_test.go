package physics_test

import (
	"encoding/json"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/paulmach/orb"

	"rrbench/internal/core/journal"
	"rrbench/internal/sim/house"
	"rrbench/internal/sim/physics"
	"rrbench/internal/sim/physics/physicstest"
	"rrbench/internal/sim/render"
	"rrbench/internal/sim/shape"
	"rrbench/internal/sim/world"
	"rrbench/internal/sys/expect"
)

const tableHeight = 0.75

func simulator(t *testing.T) *physics.Simulator {
	s := &physics.Simulator{Settings: physicstest.Settings(t)}
	t.Cleanup(s.Close)
	return s
}

// before has the robot face one thing, at some height over a table whose near edge is at x = 1.55.
func before(t *testing.T, s *physics.Simulator, category string, at mgl64.Vec3, holding int) *world.World {
	scene := &world.Scene{Things: []journal.Thing{{Category: category}}, House: &house.House{
		Palette: "dev", Rooms: []house.Room{{Type: "kitchen", Floor: orb.Ring{{0, 0}, {4, 0}, {4, 4}, {0, 4}, {0, 0}}}},
		Furniture: []house.Piece{{Name: "table", Blocks: []house.Block{{Centre: orb.Point{2, 2}, Yaw: math.Pi, Depth: 0.9, Width: 1.5, Height: tableHeight}}}},
	}}
	robot := world.Robot{At: orb.Point{1.13, 2}, Gaze: at, Hand: at, Holding: holding, Pressing: world.None}
	w := world.New(scene, world.State{Robot: robot, Things: []world.Pose{{At: at, Yaw: math.Pi}}, Open: []float64{0}}, 1)
	expect.NoError(t, s.Begin(t.Context(), w, render.New(scene)))
	return w
}

var onTable = mgl64.Vec3{1.8, 2, tableHeight}

func TestTheFoldedArmHidesNoWork(t *testing.T) {
	s := simulator(t)
	for _, at := range []mgl64.Vec3{onTable, {1.7, 2, 0}} {
		w := before(t, s, "bowl", at, world.None)
		r := render.New(w.Scene())
		shown, whole := r.Coverage(w.State(), journal.Exo1).Things[0].Pixels, r.Unhidden(w.State(), journal.Exo1, 0)
		if shown == 0 || shown < whole*9/10 {
			t.Errorf("at %v, %d of its %d pixels show", at, shown, whole)
		}
	}
}

func TestThingsFallAndTumble(t *testing.T) {
	s := simulator(t)
	for at, want := range map[mgl64.Vec3]float64{onTable: tableHeight, {1.8, 2, 0.8}: tableHeight, {1.535, 2, tableHeight}: 0} {
		w := before(t, s, "wine bottle", at, world.None)
		expect.NoError(t, s.Settle(t.Context()))
		var stored world.Timeline
		expect.NoError(t, json.Unmarshal(expect.Value(json.Marshal(w.Timeline())), &stored), stored.Check(w.Scene()))
		end := stored.At(w.Frame())
		toppled := end.Turns[0].Rotate(mgl64.Vec3{0, 0, 1}).Z() < 0.5
		if math.Abs(end.Things[0].At.Z()-want) > 0.003 || toppled != (want == 0) {
			t.Errorf("from %v it came to %v, turned by %v", at, end.Things[0], end.Turns[0])
		}
	}
}

// spin turns on the spot, by some radians a frame.
func spin(w *world.World, speed float64) (path []world.Robot) {
	for r := w.Robot(); len(path) < 50; path = append(path, r) {
		r.Yaw += speed
	}
	return path
}

func TestThingsOfEveryShapeAreLiftedCarriedAndSetDown(t *testing.T) {
	s := simulator(t)
	for _, category := range []string{"CD", "basketball", "egg", "laptop", "microwave", "plunger", "tennis racket"} {
		w := before(t, s, category, onTable, world.None)
		picked := expect.Value(s.Pick(t.Context(), 0))
		if !picked || w.State().Things[0].At.Z() < tableHeight+0.1 || !expect.Value(s.Drive(t.Context(), spin(w, 2*math.Pi/50))) {
			t.Errorf("the %s was not lifted, or not carried", category)
			continue
		}
		to := world.Pose{At: mgl64.Vec3{1.75, 2.2, tableHeight}}
		expect.Value(s.Place(t.Context(), to, w.Scene().On(0)))
		if at := w.State().Things[0].At; at.Sub(to.At).Len() > 0.04 || w.Rest(0).Held {
			t.Errorf("the %s came to rest at %v", category, at)
		}
	}
}

func TestOnlyFrictionHoldsALoad(t *testing.T) {
	s := simulator(t)
	for speed, stays := range map[float64]bool{0.07: true, 1.5: false} {
		w := before(t, s, "safe", onTable, 0)
		if expect.Value(s.Drive(t.Context(), spin(w, speed))) != stays || w.Rest(0).Held != stays {
			t.Errorf("at %g radians a frame it is at %+v", speed, w.Rest(0))
		}
	}
}

func TestEveryButtonIsPressedAndItsApplianceStays(t *testing.T) {
	s := simulator(t)
	for name := range shape.Names() {
		if !shape.BuiltIn(name) || shape.Object(name).Button == nil {
			continue
		}
		w := before(t, s, name, onTable, world.None)
		if !expect.Value(s.Press(t.Context(), 0)) || w.State().Things[0].At.Sub(onTable).Len() > 0.02 {
			t.Errorf("the %s was not pressed, or moved to %v", name, w.State().Things[0])
		}
	}
}
