package world

import (
	"testing"

	"rrbench/internal/sim/house"
)

func TestTheHandAndWhatItCarriesMeetNoWall(t *testing.T) {
	for seed := range uint64(4) {
		scene := sceneOf(house.GenerateFamily("h", seed, 0), "mug", "baseball bat", "tray", "pan", "laptop", "tennis racket")
		w := potter(t, scene, seed, 25)
		timeline, walls := w.Timeline(), scene.House.WallBoxes()
		for frame := range timeline.Frames {
			s := timeline.At(frame)
			if walls.Cross(s.Robot.At, flat(s.Robot.Hand)) {
				t.Fatalf("house %d, frame %d: the hand is beyond a wall", seed, frame)
			}
			if held := s.Robot.Holding; held != None && walls.Overlap(w.footprint(held, s.Things[held])) {
				t.Fatalf("house %d, frame %d: the %s is in a wall", seed, frame, scene.Things[held])
			}
		}
	}
}
