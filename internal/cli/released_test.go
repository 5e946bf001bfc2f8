package cli

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"image"
	"image/jpeg"
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"rrbench/internal/core/journal"
	"rrbench/internal/data/dataset"
	"rrbench/internal/sys/expect"
)

// TestReleasedFormatsStillOpen plays testdata/released/open.txtar on a copy of each release's files.
func TestReleasedFormatsStillOpen(t *testing.T) {
	releases := expect.Value(filepath.Glob("testdata/released/format-*"))
	if len(releases) == 0 {
		t.Fatal("there are no released files to open")
	}
	for _, release := range releases {
		params := scenarios("testdata/released")
		setup := params.Setup
		params.Setup = func(env *testscript.Env) error {
			return errors.Join(setup(env), os.CopyFS(env.WorkDir, os.DirFS(release)))
		}
		t.Run(filepath.Base(release), func(t *testing.T) { testscript.Run(t, params) })
	}
}

func TestAReleasedDatasetLooksTheSame(t *testing.T) {
	const release = "testdata/released/format-1"
	recording := expect.Value(expect.Value(dataset.Open(release + "/data")).Recording("moves000_0"))
	now := expect.Value(jpeg.Decode(bytes.NewReader(expect.Value(recording.JPEG(t.Context(), journal.Exo1, 1500))[0])))
	then := expect.Value(jpeg.Decode(bytes.NewReader(expect.Value(os.ReadFile(release + "/001500.jpg")))))

	// Processors round differently, which may move an edge by a pixel here and there.
	const shades, most = 24, 300
	changed := 0
	was := then.(*image.YCbCr).Y
	for i, y := range now.(*image.YCbCr).Y {
		if max(y, was[i])-min(y, was[i]) > shades {
			changed++
		}
	}
	if changed > most {
		t.Errorf("%d pixels have changed, and render.Version has not", changed)
	}
}

func TestAReleasedDatasetKeepsItsBytesAndPixelCounts(t *testing.T) {
	const release = "bfd45683cbf4b36d1262546a461e423f3180d62c63ede084c0b7bfc79f1686cc" // as 0.1.0 gives it
	third := 1 / float64(3*len(release))
	if fuses := third*third-float64(third*third) != 0; fuses || runtime.GOARCH != "amd64" {
		t.Skip("this processor rounds differently")
	}
	data, digest := expect.Value(dataset.Open("testdata/released/format-1/data")), sha256.New()
	for _, id := range []string{"moves000_0", "rules000_0", "tasks000_0"} {
		recording := expect.Value(data.Recording(id))
		cameras := recording.Journal().Cameras
		for i := range 12 {
			camera, frame := cameras[i%len(cameras)], i*recording.Journal().Frames/12
			seen := expect.Value(recording.Coverage(camera, frame))
			fmt.Fprint(digest, seen.Things, seen.Pieces)
			digest.Write(expect.Value(recording.JPEG(t.Context(), camera, frame))[0])
		}
	}
	if got := fmt.Sprintf("%x", digest.Sum(nil)); got != release {
		t.Errorf("the digest of its frames is %s, want %s", got, release)
	}
}
