package export

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"rrbench/internal/data/dataset"
	"rrbench/internal/data/recording"
	"rrbench/internal/sim/gltf"
	"rrbench/internal/sys/lists"
	"rrbench/internal/sys/textfile"
)

// Scene writes a drawn recording as glTF, with poses at some frames or else at the sampled ones, and gives the file's path.
func Scene(ctx context.Context, d *dataset.Dataset, r recording.Recording, frames []int, dir string) (string, error) {
	j := r.Journal()
	if _, drawn := r.(*recording.Drawn); !drawn {
		return "", errors.New("context " + j.Context + " is a video, and only a generated one has a scene")
	}
	if len(frames) == 0 {
		frames = j.Sampled(j.Frames - 1)
	}
	scene, err := r.Scene()
	credits, creditsErr := creditsOf(d)
	if err := errors.Join(err, creditsErr); err != nil {
		return "", err
	}
	out := gltf.New(scene, j.Cameras...)
	out.Copyright = string(credits)
	for _, frame := range lists.Distinct(frames) {
		state, err := r.State(frame)
		if err := errors.Join(err, ctx.Err()); err != nil {
			return "", err
		}
		out.Add(j.Time(frame), state, nil)
	}
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return "", err
	}
	path := filepath.Join(dir, j.Context+".glb")
	return path, textfile.StreamAtomic(path, out.Write)
}

// creditsOf names the makers of a dataset's imported models, and is nil without any.
func creditsOf(d *dataset.Dataset) ([]byte, error) {
	credits, err := os.ReadFile(filepath.Join(d.Dir, dataset.CreditsFile))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return credits, err
}

// CopyCredits puts them beside pictures of the models, and tells whether there were any.
func CopyCredits(d *dataset.Dataset, dir string) (bool, error) {
	credits, err := creditsOf(d)
	if credits == nil {
		return false, err
	}
	return true, textfile.WriteAtomic(filepath.Join(dir, dataset.CreditsFile), credits)
}
