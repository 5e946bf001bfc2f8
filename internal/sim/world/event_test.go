package world

import (
	"testing"

	"rrbench/internal/core/journal"
	"rrbench/internal/sim/house"
)

func TestIdenticalThingsDifferOnlyInTheirIDs(t *testing.T) {
	mug := journal.Thing{Category: "mug", Colour: "red"}
	scene := &Scene{House: house.Generate("h", 1), Things: []journal.Thing{mug, mug}, People: []Person{{Colour: "green"}}}
	w := Begin(scene, 1)
	for thing := range scene.Things {
		for piece := 0; w.Shift(0, thing, Target{Piece: piece}) != nil; piece++ {
		}
	}
	events := w.Events()[1:]
	for thing, e := range scene.Describe(events) {
		if events[thing].Thing != thing || e.Thing != mug || e.Actor != "person in green" || e.Own() {
			t.Errorf("the move of mug %d is %+v, described as %+v", thing, events[thing], e)
		}
	}
}
