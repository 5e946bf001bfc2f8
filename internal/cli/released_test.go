package cli

import (
	"bytes"
	"errors"
	"image"
	"image/jpeg"
	"os"
	"path/filepath"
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
