package export

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"image/jpeg"
	"image/png"
	"os"
	"path/filepath"
	"strconv"
	"testing"

	"rrbench/internal/core/journal"
	"rrbench/internal/data/dataset"
	"rrbench/internal/data/photo"
	"rrbench/internal/data/recording"
	"rrbench/internal/sys/expect"
)

// mostShots, if set, makes the test program a stand-in for Blender that fails after so many pictures.
const mostShots = "RRBENCH_TEST_SHOTS"

const standInWidth = 16

func TestMain(m *testing.M) {
	most, err := strconv.Atoi(os.Getenv(mostShots))
	if err != nil {
		os.Exit(m.Run())
	}
	var job struct{ Shots []struct{ Path string } }
	_ = json.NewDecoder(os.Stdin).Decode(&job) // a check sends none
	for i, shot := range job.Shots {
		if i == most {
			fmt.Fprintln(os.Stderr, "out of memory")
			os.Exit(1)
		}
		var picture bytes.Buffer
		_ = png.Encode(&picture, image.NewGray16(image.Rect(0, 0, standInWidth, 12)))
		_ = os.WriteFile(shot.Path, picture.Bytes(), 0o600)
		fmt.Println(i)
	}
}

func TestPhotosResumeAndReplaceDrawnFrames(t *testing.T) {
	d, dir, o := generated(t, "resume"), t.TempDir(), options()
	o.Photo = &photo.Tracer{Python: expect.Value(os.Executable()), Samples: 1}
	t.Setenv(mostShots, "3")
	for _, want := range []int{3, 6} {
		_, err := Dataset(t.Context(), d, dir, o)
		expect.Refusal(t, err, "out of memory")
		if kept := expect.Value(os.ReadDir(filepath.Join(dir, tracedDir))); len(kept) != want || dataset.Is(dir) {
			t.Fatalf("%d photos are kept, want %d", len(kept), want)
		}
	}
	t.Setenv(mostShots, "1000")
	expect.Value(Dataset(t.Context(), d, dir, o))

	traced, id := expect.Value(dataset.Open(dir)), expect.Value(d.Contexts())[0]
	if expect.Value(traced.Hash()) == expect.Value(d.Hash()) {
		t.Error("photos have the hash of drawn frames")
	}
	r := expect.Value(traced.Recording(id))
	frames := append(r.Journal().Sampled(r.Journal().Frames-1), r.Journal().Segments[0].End)
	drawn := expect.Value(expect.Value(d.Recording(id)).JPEG(t.Context(), journal.Exo1, frames...))
	photos := expect.Value(r.JPEG(t.Context(), journal.Exo1, frames...))
	for i := range frames {
		if expect.Value(jpeg.DecodeConfig(bytes.NewReader(photos[i]))).Width != standInWidth {
			t.Fatalf("frame %d is drawn", frames[i])
		}
		for k := range i {
			if bytes.Equal(drawn[i], drawn[k]) != bytes.Equal(photos[i], photos[k]) {
				t.Errorf("frames %d and %d must be alike as photos just if they are drawn alike", frames[i], frames[k])
			}
		}
	}
	if _, err := r.JPEG(t.Context(), journal.Exo1, 1); !errors.Is(err, recording.ErrMissing) {
		t.Errorf("a frame without a photo gave %v", err)
	}
	_, err := Dataset(t.Context(), traced, t.TempDir(), o)
	expect.Refusal(t, err, "has photos already")
}
