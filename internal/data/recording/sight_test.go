package recording

import (
	"slices"
	"testing"

	"rrbench/internal/core/fact"
	"rrbench/internal/core/journal"
	"rrbench/internal/sim/house"
	"rrbench/internal/sim/world"
)

// watched is a recording in which everything is in plain sight.
type watched struct{ Recording }

func (watched) Coverage(string, int) (world.Coverage, error) {
	return world.Coverage{Things: []world.Patch{{Pixels: Visible}}, Pieces: make([]world.Patch, 1000)}, nil
}

func TestAFallingThingIsSeenToRestOnNothing(t *testing.T) {
	scene := &world.Scene{House: house.Generate("h", 1), Things: []journal.Thing{{Category: "mug"}}}
	w := world.Begin(scene, 1)
	counter := slices.IndexFunc(scene.House.Furniture, func(p house.Piece) bool { return p.Name == "countertop" })
	for _, err := range []error{w.Put(0, world.Target{Piece: counter}), w.StandIn(0), w.GoToThing(0), w.Knock(0)} {
		if err != nil {
			t.Fatal(err)
		}
	}
	timeline, events := w.Timeline(), w.Scene().Describe(w.Events())
	r := watched{NewDrawn(&journal.Journal{FPS: world.FPS, Frames: timeline.Frames, Cameras: []string{journal.Exo1}}, scene, timeline)}
	landing := events[len(events)-1].Frame
	for frame, want := range map[int]bool{0: true, landing - 10: false, landing - 3: false, landing: true} {
		sight, err := Sight(r, journal.Exo1, frame)
		if rests := len(fact.Only(sight.Facts(0), fact.See)) > 0; err != nil || rests != want {
			t.Errorf("at frame %d, with the landing at %d: %+v, %v", frame, landing, sight, err)
		}
	}
}
