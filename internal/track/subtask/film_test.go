package subtask

import (
	"bytes"
	"context"
	"image"
	"image/color"
	"image/draw"
	"image/jpeg"
	"slices"
	"testing"

	"rrbench/internal/core/journal"
	"rrbench/internal/data/recording"
)

// greys is a recording in which each frame is the grey of its number.
type greys struct{ recording.Recording }

func (greys) Journal() *journal.Journal {
	return &journal.Journal{FPS: 2, Frames: 200, Cameras: []string{journal.Exo1}}
}

func (greys) Image(_ context.Context, _ string, frame int) (image.Image, error) {
	picture := image.NewRGBA(image.Rect(0, 0, 640, 480))
	draw.Draw(picture, picture.Rect, image.NewUniform(color.Gray{uint8(frame)}), image.Point{}, draw.Src)
	return picture, nil
}

func (g greys) JPEG(ctx context.Context, camera string, frames ...int) (all [][]byte, _ error) {
	for _, frame := range frames {
		var out bytes.Buffer
		picture, _ := g.Image(ctx, camera, frame)
		if err := jpeg.Encode(&out, picture, &jpeg.Options{Quality: 100}); err != nil {
			return nil, err
		}
		all = append(all, out.Bytes())
	}
	return all, nil
}

func TestAFilmShowsEachStepAndEndsOnTheRecall(t *testing.T) {
	trace := Trace{Camera: journal.Exo1, Steps: []Step{
		{Frame: 60, Task: "Look round", Predicted: "look at the desk"},
		{Frame: 170, Task: "Where is the mug?", True: "pick up the mug from the desk", Kept: []int{90}, Recall: true}}}
	film, err := trace.Film(t.Context(), greys{}, journal.Exo1, 50)
	if err != nil {
		t.Fatal(err)
	}
	var screens, borders, slots []uint8
	for n := range film.Frames {
		picture, err := film.Frame(n)
		if err != nil {
			t.Fatal(err)
		}
		canvas := picture.(*image.RGBA)
		screens, borders = append(screens, canvas.RGBAAt(320, 240).R), append(borders, canvas.RGBAAt(1, 1).R)
		slots = append(slots, canvas.RGBAAt(margin+50, 480+textHeight+5).R)
	}
	for name, c := range map[string][2][]uint8{
		"frame": {screens, {0, 50, 100, 170, 170}}, "border": {borders, {0, 50, 240, 240, 240}}, "kept frame": {slots, {33, 33, 90, 90, 90}},
	} {
		if got, want := c[0], c[1]; !slices.Equal(got[:len(want)], want) || len(got) != 3+2*recallSeconds {
			t.Errorf("%s: got %v, want %v and so on", name, got, want)
		}
	}
}

func TestLongTextsBreakAndAreCut(t *testing.T) {
	if got := twoLines("put the  crème\nbrûlée on the big table", 14); got != [2]string{"put the crème ", "brûlée on t..."} {
		t.Errorf("got %q", got)
	}
}
