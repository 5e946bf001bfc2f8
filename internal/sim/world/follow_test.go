package world

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"rrbench/internal/core/journal"
	"rrbench/internal/sim/house"
)

func TestAWorldFollowsASimulator(t *testing.T) {
	scene := &Scene{House: house.Generate("home", 1), Things: []journal.Thing{{Category: "mug"}}}
	w := Begin(scene, 1)
	if err := w.Put(0, Target{Piece: None}); err != nil {
		t.Fatal(err)
	}
	before, lay := w.Clone(), w.State().Things[0]
	if err := w.GoToRoom(1); err != nil {
		t.Fatal(err)
	}
	plan := w.Rewind(before)
	if w.Frame() != 0 || w.Room() != 0 || w.State().Arm != nil {
		t.Fatalf("after rewinding: frame %d, room %d", w.Frame(), w.Room())
	}

	onSide := mgl64.QuatRotate(math.Pi/2, mgl64.Vec3{1, 0, 0})
	lifted := lay.At.Add(mgl64.Vec3{0, 0, 1})
	w.Follow(Moment{Frames: 10, Robot: plan.RobotAt(plan.Frames), Arm: Arm{Turn: onSide}, Things: map[int]Turned{0: {lifted, onSide}}})
	w.Hold(0)
	end, midway := w.State(), w.Timeline().At(5)
	if end.Things[0].At.Sub(lifted).Len() > 0.002 || !end.Turns[0].OrientationEqualThreshold(onSide, 1e-3) || !w.Rest(0).Held {
		t.Errorf("the held mug is at %v, turned by %v", end.Things[0], end.Turns[0])
	}
	if math.Abs(midway.Things[0].At.Z()-0.5) > 0.002 {
		t.Errorf("midway it is at %v", midway.Things[0])
	}
	if last := w.Events()[len(w.Events())-1]; last.Action != journal.Enter || last.Where.Room != 1 {
		t.Errorf("the last event is %+v", last)
	}
	broken := w.Timeline()
	broken.Arm = broken.Arm[:2]
	if w.Timeline().Check(scene) != nil || broken.Check(scene) == nil {
		t.Error("only the timeline with too few tracks must be refused")
	}
}
