package journal

import (
	"testing"

	"pgregory.net/rapid"
)

func TestTheClockJumpsOverTheNight(t *testing.T) {
	j := Journal{FPS: 25, Frames: 3000, Days: []Day{{0, 18 * Hour}, {1500, FullDay + 7.5*Hour}}}
	for frame, want := range map[int]string{0: "Mon 18:00:00", 1499: "Mon 18:00:59", 1500: "Tue 07:30:00", 2999: "Tue 07:30:59"} {
		if got := FormatClock(j.Clock(frame)); got != want {
			t.Errorf("frame %d is at %s, want %s", frame, got, want)
		}
	}
	if got := FormatClock(j.Clocked([]Utterance{{T: 70}})[0].T); got != "Tue 07:30:10" {
		t.Errorf("what was said 70 s in is at %s", got)
	}
	j.Days = nil
	if j.Clock(1500) != 60 {
		t.Errorf("without days, frame 1500 is at %g", j.Clock(1500))
	}
}

func TestAClockTimeReadsBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		want := float64(Monday + rapid.IntRange(0, 100*FullDay).Draw(t, "seconds"))
		if got, ok := ParseClock(FormatClock(want)); !ok || got != want {
			t.Fatalf("%s reads as %f", FormatClock(want), got)
		}
	})
}
