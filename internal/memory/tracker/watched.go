package tracker

import (
	"fmt"
	"slices"

	"rrbench/internal/core/fact"
)

// watched tells what was looked at and did not happen. A reader that is told nothing of some
// time cannot know whether the robot was idle or its memory has a gap.
func (f *focus) watched(h *history) (lines []string) {
	last := h.intervals[len(h.intervals)-1]
	if last.piece == inHand {
		return nil
	}
	switch {
	case len(h.presses) > 0:
		for _, run := range f.idleRuns(h, last.piece) {
			lines = append(lines, "It was not pressed while I faced its place: "+f.pictures(run))
		}
	case f.topic.Progress && len(h.intervals) == 1:
		lines = append(lines, "It was neither held nor pressed while I saw it: "+f.pictures(f.framesOf(h.track)))
	}
	var without []int
	for _, i := range f.pieces[last.piece] {
		if v := f.views[i]; v.frame > last.last && (v.open || !last.inside) {
			without = append(without, v.frame)
		}
	}
	if len(without) > 0 {
		lines = append(lines, "After that its place was at least partly in view, and it was not reported there: "+f.pictures(without))
	}
	return lines
}

// idleRuns gives the runs of frames, from the first press on, that show an appliance's piece and no press of it.
func (s *scene) idleRuns(h *history, piece int) [][]int {
	pressed := map[int]bool{}
	for _, i := range h.track {
		pressed[s.sightings[i].frame] = s.sightings[i].pressed
	}
	runs := [][]int{nil}
	for frame := h.presses[0]; frame < len(s.frames); frame++ {
		if pressed[frame] || !slices.Contains(s.inView[frame], piece) {
			runs = append(runs, nil)
			continue
		}
		runs[len(runs)-1] = append(runs[len(runs)-1], frame)
	}
	// One frame is only the pause between two presses.
	return slices.DeleteFunc(runs, func(run []int) bool { return len(run) < 2 })
}

func (s *scene) framesOf(sightings []int) (frames []int) {
	for _, i := range sightings {
		frames = append(frames, s.sightings[i].frame)
	}
	return frames
}

// pictures gives "8 pictures, from [t=30s] to [t=82.5s]."
func (s *scene) pictures(frames []int) string {
	first, last := fact.Stamp(s.time(frames[0])), fact.Stamp(s.time(frames[len(frames)-1]))
	if len(frames) == 1 {
		return fmt.Sprintf("1 picture, at %s.", first)
	}
	return fmt.Sprintf("%d pictures, from %s to %s.", len(frames), first, last)
}
