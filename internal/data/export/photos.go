package export

import (
	"context"
	"errors"
	"os"
	"path/filepath"

	"rrbench/internal/data/recording"
)

// tracedDir keeps each photo from when it is traced until the export is finished.
const tracedDir = ".traced"

func (e *exporter) checkPhoto(ctx context.Context) error {
	switch m := e.data.Manifest; {
	case e.Photo == nil:
		return nil
	case m.Photos > 0:
		return errors.New(e.data.Dir + " has photos already: leave out --photo")
	case m.Renderer == 0:
		return errors.New(e.data.Dir + " is made of videos, and --photo needs generated recordings")
	}
	return e.Photo.Check(ctx)
}

// traced tells whether the export's pictures are photos.
func (e *exporter) traced() bool { return e.Photo != nil || e.data.Manifest.Photos > 0 }

// pictureSource gives some of the planned frames as JPEG.
type pictureSource func(frames []int) ([][]byte, error)

// pictures gives the recording's own, or traces them all first. Finished is called for each as its work is done.
func (e *exporter) pictures(ctx context.Context, r recording.Recording, planned []int, finished func()) (pictureSource, error) {
	if e.Photo == nil {
		return func(frames []int) ([][]byte, error) {
			pictures, err := r.JPEG(ctx, r.Journal().MainCamera(), frames...)
			for range pictures {
				finished()
			}
			return pictures, err
		}, nil
	}
	drawn, ok := r.(*recording.Drawn)
	if !ok {
		return nil, errors.New("context " + r.Journal().Context + " is a video, and --photo needs generated recordings")
	}
	files, err := e.Photo.Trace(ctx, drawn, planned, filepath.Join(e.dir, tracedDir), finished)
	return func(frames []int) (pictures [][]byte, err error) {
		for _, frame := range frames {
			picture, err := os.ReadFile(files[frame])
			if err != nil {
				return nil, err
			}
			pictures = append(pictures, picture)
		}
		return pictures, nil
	}, err
}
