package cli

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"image"
	"image/jpeg"
	"os"
	"runtime"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"rrbench/internal/core/journal"
	"rrbench/internal/data/dataset"
	"rrbench/internal/sys/expect"
)

// releases are the folders of testdata/released. Each has a scenario of its name, a frame, and the digest that its release gave.
var releases = []struct{ dir, framed, digest string }{
	{"testdata/released/format-1", "moves000_0", "bfd45683cbf4b36d1262546a461e423f3180d62c63ede084c0b7bfc79f1686cc"},
	{"testdata/released/format-2", "home000_0", "4a861c8414bf61c3bd19364ef99aaa5dd6671be8b856bdebbff2d77a39bc1c50"},
}

func TestReleasedFormatsStillOpen(t *testing.T) {
	for _, release := range releases {
		params := scenarios("")
		setup := params.Setup
		params.Files = []string{release.dir + ".txtar"}
		params.Setup = func(env *testscript.Env) error {
			return errors.Join(setup(env), os.CopyFS(env.WorkDir, os.DirFS(release.dir)))
		}
		testscript.Run(t, params)
	}
}

func TestAReleasedDatasetLooksTheSame(t *testing.T) {
	for _, release := range releases {
		recording := expect.Value(expect.Value(dataset.Open(release.dir + "/data")).Recording(release.framed))
		now := expect.Value(jpeg.Decode(bytes.NewReader(expect.Value(recording.JPEG(t.Context(), journal.Exo1, 1500))[0])))
		then := expect.Value(jpeg.Decode(bytes.NewReader(expect.Value(os.ReadFile(release.dir + "/001500.jpg")))))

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
			t.Errorf("%s: %d pixels have changed", release.dir, changed)
		}
	}
}

func TestAReleasedDatasetKeepsItsBytesAndPixelCounts(t *testing.T) {
	third := 1 / float64(3*len(releases[0].digest))
	if fuses := third*third-float64(third*third) != 0; fuses || runtime.GOARCH != "amd64" {
		t.Skip("this processor rounds differently")
	}
	for _, release := range releases {
		data, digest := expect.Value(dataset.Open(release.dir+"/data")), sha256.New()
		for _, id := range expect.Value(data.Contexts()) {
			recording := expect.Value(data.Recording(id))
			cameras := recording.Journal().Cameras
			for i := range 12 {
				camera, frame := cameras[i%len(cameras)], i*recording.Journal().Frames/12
				seen := expect.Value(recording.Coverage(camera, frame))
				fmt.Fprint(digest, seen.Things, seen.Pieces)
				digest.Write(expect.Value(recording.JPEG(t.Context(), camera, frame))[0])
			}
		}
		if got := fmt.Sprintf("%x", digest.Sum(nil)); got != release.digest {
			t.Errorf("%s: the digest of its frames is %s, want %s", release.dir, got, release.digest)
		}
	}
}
