package journal

import (
	"reflect"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestDefaultSampling(t *testing.T) {
	j := Journal{FPS: 25, Frames: 2000}
	if got, want := j.Sampled(1000), []int{0, 187, 375, 562, 750, 937, 1000}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestWindowsEndAtTheQueryAndOnlyTheLastDependsOnIt(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		j := Journal{FPS: rapid.SampledFrom([]float64{1, 15.15, 25, 29.97}).Draw(t, "fps"), Frames: 9000}
		s := Sampling{Seconds: rapid.SampledFrom([]float64{0.5, 7, 30}).Draw(t, "seconds"), PerWindow: rapid.IntRange(1, 12).Draw(t, "k")}
		query := rapid.IntRange(0, 3000).Draw(t, "query")
		windows, longer := j.Windows(s, query), j.Windows(s, 4000)
		n := len(windows) - 1
		if last := windows[n]; last.End != query || last.Frames[len(last.Frames)-1] != query {
			t.Fatalf("the last window is %v", last)
		}
		if !reflect.DeepEqual(windows[:n], longer[:n]) {
			t.Fatal("an earlier window depends on the query frame")
		}
	})
}

func TestAWindowNeverSpansTwoDays(t *testing.T) {
	j := &Journal{FPS: 25, Frames: 2500, Days: []Day{{Frame: 0}, {Frame: 1000, Start: FullDay}}}
	want := []Window{{0, 749, []int{0, 187, 375, 562}}, {750, 999, []int{750, 937}}, {1000, 1200, []int{1000, 1187, 1200}}}
	if got := j.Windows(DefaultSampling, 1200); !reflect.DeepEqual(got, want) {
		t.Errorf("got %v", got)
	}
}
