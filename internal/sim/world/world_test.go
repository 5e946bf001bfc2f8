package world

import (
	"encoding/json"
	"errors"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/paulmach/orb/planar"

	"rrbench/internal/core/journal"
	"rrbench/internal/core/vocab"
	"rrbench/internal/sim/house"
	"rrbench/internal/sim/route"
	"rrbench/internal/sys/expect"
)

func sceneOf(h *house.House, categories ...string) *Scene {
	scene := &Scene{House: h}
	for _, c := range categories {
		scene.Things = append(scene.Things, journal.Thing{Category: c})
	}
	return scene
}

func pieceNamed(h *house.House, name string) int {
	return slices.IndexFunc(h.Furniture, func(p house.Piece) bool { return p.Name == name })
}

// fetch takes a thing from wherever it is.
func fetch(w *World, thing int) error {
	rest := w.Rest(thing)
	if !rest.Inside {
		return errors.Join(w.GoToThing(thing), w.Pick(thing))
	}
	return errors.Join(w.Open(rest.Piece), w.GoToThing(thing), w.Pick(thing), w.Close(rest.Piece))
}

// potter sets things out at random and moves them about, with mishaps. Whatever was put
// anywhere must be measured there and be fetched again.
func potter(t testing.TB, scene *Scene, seed uint64, moves int, pooled ...int) *World {
	t.Helper()
	w, rng := Begin(scene, seed), rand.New(rand.NewPCG(seed, 1))
	w.Pool(pooled...)
	anywhere := func(thing int) Target {
		for {
			target := Target{Piece: rng.IntN(len(scene.House.Furniture)), Inside: rng.IntN(3) == 0}
			if w.Fits(thing, target) {
				return target
			}
		}
	}
	arrived := func(thing int, target Target, err error) {
		if rest := w.Rest(thing); err == nil && (rest.Piece != target.Piece || rest.Inside != target.Inside) {
			t.Fatalf("%s: the %v was put at %+v but is measured at %+v", scene.House.ID, scene.Things[thing], target, rest)
		}
	}
	for thing := range scene.Things {
		target := anywhere(thing)
		expect.NoError(t, w.Put(thing, target))
		arrived(thing, target, nil)
	}
	for range moves {
		thing := rng.IntN(len(scene.Things))
		if rng.IntN(8) == 0 && w.GoToThing(thing) == nil && w.Knock(thing) == nil {
			continue
		}
		if from := w.scene.Spot(w.Rest(thing)); fetch(w, thing) != nil {
			t.Fatalf("%s: cannot fetch the %v from %+v: %v", scene.House.ID, scene.Things[thing], from, fetch(w, thing))
		}
		for w.Robot().Holding != None {
			switch target, luck := anywhere(thing), rng.IntN(10); {
			case luck == 0:
				_ = w.Drop() // it may find nowhere to land
			case luck == 1 && !target.Inside:
				if w.Miss(target) == nil && w.Rest(thing).Piece == target.Piece {
					t.Fatal("a miss hit its target")
				}
			case target.Inside:
				expect.NoError(t, w.Open(target.Piece))
				err := w.Place(target)
				expect.NoError(t, w.Close(target.Piece))
				arrived(thing, target, err)
			default:
				arrived(thing, target, w.Place(target))
			}
		}
	}
	return w
}

// checkMotion measures every frame against the house's own geometry, not against the planner's map.
func checkMotion(t *testing.T, w *World) {
	t.Helper()
	h, timeline := w.scene.House, w.Timeline()
	solid := h.WallBoxes()
	for _, f := range w.pieces {
		solid = append(solid, f.boxes...)
	}
	solid = slices.Grow(solid, 40)
	last, entered := timeline.At(0), []int{}
	for frame := range timeline.Frames {
		s := timeline.At(frame)
		obstacles := solid
		for piece, open := range s.Open {
			if open > 0 {
				d := w.pieces[piece].drawer
				obstacles = append(obstacles, d.block.Front(d.Slide*open))
			}
		}
		for thing, pose := range s.Things {
			if pose.At.Z() == 0 && thing != s.Robot.Holding {
				obstacles = append(obstacles, w.footprint(thing, pose))
			}
		}
		for i := range obstacles {
			if d := obstacles[i].Distance(s.Robot.At); d < house.RobotRadius {
				t.Fatalf("%s, frame %d: the base is %.3f m from obstacle %d of %d", h.ID, frame, d, i, len(solid))
			}
		}
		if planar.Distance(last.Robot.At, s.Robot.At) > driveSpeed/FPS+0.002 || math.Abs(route.Turn(last.Robot.Yaw, s.Robot.Yaw)) > turnSpeed/FPS+0.002 {
			t.Fatalf("%s, frame %d: the base jumps", h.ID, frame)
		}
		if h.RoomAt(s.Robot.At) != h.RoomAt(last.Robot.At) {
			entered = append(entered, frame)
		}
		last = s
	}
	noted := []int{}
	for _, e := range w.scene.Describe(w.Events()) {
		if e.Action == journal.Enter {
			noted = append(noted, e.Frame)
		}
	}
	if !slices.Equal(entered, noted) {
		t.Errorf("%s: rooms were entered at frames %v, but noted at %v", h.ID, entered, noted)
	}
}

func someThings(seed uint64) []string {
	names := vocab.Standard().Names(vocab.Object)
	rand.New(rand.NewPCG(seed, 2)).Shuffle(len(names), func(i, j int) { names[i], names[j] = names[j], names[i] })
	return names[:12]
}

func TestRandomWorkNeverCollidesOrLosesAThing(t *testing.T) {
	for seed := range uint64(25) {
		checkMotion(t, potter(t, sceneOf(house.Generate("generated", seed), someThings(seed)...), seed, 25))
	}
}

func TestRandomWorkInRealHouses(t *testing.T) {
	houses, err := house.ReadProcTHOR(expect.Sample(t, "procthor", "houses"))
	expect.NoError(t, err)
	for i, h := range houses {
		checkMotion(t, potter(t, sceneOf(h, someThings(uint64(i))...), uint64(i), 15))
	}
}

func TestPooledThingsCanSwapCategories(t *testing.T) {
	h := house.Generate("h", 3)
	a := potter(t, sceneOf(h, "mug", "pen", "apple", "vase"), 3, 20, 0, 1, 2).Timeline()
	b := potter(t, sceneOf(h, "pen", "apple", "mug", "vase"), 3, 20, 0, 1, 2).Timeline()
	if a.Frames != b.Frames || !reflect.DeepEqual(a.Base, b.Base) || !reflect.DeepEqual(a.Gaze, b.Gaze) || !reflect.DeepEqual(a.At(a.Frames), b.At(b.Frames)) {
		t.Error("the twins differ in timing, path, gaze or final state")
	}
}

func TestGoToForgetsWhereItCameFrom(t *testing.T) {
	scene := sceneOf(house.Generate("h", 5), "mug", "pen")
	a, b := potter(t, scene, 1, 3), potter(t, scene, 2, 4)
	p := a.Standpoints(1)[0]
	expect.NoError(t, a.GoTo(p, 3), b.GoTo(p, 3-2*math.Pi))
	if a.Robot() != b.Robot() {
		t.Errorf("%+v\n%+v", a.Robot(), b.Robot())
	}
}

func TestTimelineReadsBackExactly(t *testing.T) {
	w := potter(t, sceneOf(house.Generate("h", 1), someThings(1)...), 1, 25)
	data, err := json.Marshal(w.Timeline())
	var read Timeline
	expect.NoError(t, err, json.Unmarshal(data, &read), read.Check(w.scene))
	for frame := 0; frame < read.Frames; frame += 37 {
		if !reflect.DeepEqual(read.At(frame), w.Timeline().At(frame)) {
			t.Fatalf("frame %d differs", frame)
		}
	}
	t.Logf("%d frames in %d bytes", read.Frames, len(data))
	read.Contact[0][1] = 99
	if read.Check(w.scene) == nil || new(Timeline).Check(w.scene) == nil {
		t.Error("a broken timeline passes its check")
	}
}

func TestSkillsRefuseWithoutChangingAnything(t *testing.T) {
	h := house.Generate("h", 2)
	dresser, counter := pieceNamed(h, "dresser"), pieceNamed(h, "countertop")
	w := Begin(sceneOf(h, "pen", "toaster", "apple"), 1)
	expect.NoError(t, w.Put(0, Target{Piece: dresser, Inside: true}), w.Put(1, Target{Piece: counter}), w.Put(2, Target{Piece: counter}), w.GoToThing(0))
	before := w.Timeline()
	for want, err := range map[error]error{
		ErrShut: w.Pick(0), ErrOutOfReach: w.Pick(1), ErrNoButton: w.Press(2), ErrHandEmpty: w.Miss(Target{Piece: counter}),
		ErrNoDrawer: w.Open(counter), ErrNoRoom: w.Shift(0, 1, Target{Piece: dresser, Inside: true}),
	} {
		if !errors.Is(err, want) {
			t.Errorf("got %v, want %v", err, want)
		}
	}
	if !reflect.DeepEqual(before, w.Timeline()) {
		t.Error("a refused skill changed the timeline")
	}
}

func TestAClonesWorkLeavesTheOriginalAlone(t *testing.T) {
	w := potter(t, sceneOf(house.Generate("h", 4), "mug", "pen"), 4, 2)
	c := w.Clone()
	expect.NoError(t, fetch(c, 0))
	state := c.State()
	expect.NoError(t, fetch(w, 1))
	if w.Robot().Holding != 1 || !reflect.DeepEqual(state, c.State()) {
		t.Error("a world and its clone share what they do")
	}
}

func TestNothingMovesInADwell(t *testing.T) {
	h := house.Generate("h", 6)
	w := Begin(sceneOf(h, "kettle"), 1)
	expect.NoError(t, w.Put(0, Target{Piece: pieceNamed(h, "countertop")}), w.GoToThing(0), w.Press(0))
	start, pressed := w.Frame(), w.State()
	w.Wait(200)
	expect.NoError(t, w.GoToRoom(0))
	for frame := start; frame <= start+200; frame++ {
		if !reflect.DeepEqual(w.Timeline().At(frame), pressed) {
			t.Fatalf("something moves at frame %d", frame)
		}
	}
	if pressed.Robot.Pressing != 0 || w.Robot().Pressing != None {
		t.Error("the button must be held in the dwell, and let go by the next skill")
	}
}

func TestAFullSurfaceTakesAPileOnlyWhenAsked(t *testing.T) {
	h := house.Generate("h", 0)
	basket := Target{Piece: pieceNamed(h, "laundry basket")}
	w := Begin(sceneOf(h, "shirt", "shirt", "shirt"), 1)
	expect.NoError(t, w.Put(0, basket))
	_ = w.Put(1, basket) // two may just fit
	if err := w.Put(2, basket); !errors.Is(err, ErrNoRoom) {
		t.Fatalf("three shirts side by side in a basket: %v", err)
	}
	basket.Pile = true
	expect.NoError(t, w.Put(2, basket))
	if w.Rest(2).Piece != basket.Piece || w.pose(2).At.Z() <= w.pose(0).At.Z() {
		t.Errorf("the third shirt is at %+v", w.pose(2))
	}
}

func BenchmarkTenMinutes(b *testing.B) {
	scene := sceneOf(house.Generate("h", 1), someThings(1)...)
	for seed := uint64(0); b.Loop(); seed++ {
		potter(b, scene, seed, 25)
	}
}

// A filmed recording may say that a piece is open which has no drawer here.
func TestAnOpenPieceWithoutADrawerBlocksNothing(t *testing.T) {
	scene := sceneOf(house.Generate("h", 1))
	state := Begin(scene, 1).State()
	state.Open[pieceNamed(scene.House, "bed")] = 1
	expect.NoError(t, New(scene, state, 1).Open(pieceNamed(scene.House, "fridge")))
}
