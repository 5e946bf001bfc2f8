package execution

import (
	"context"
	"fmt"
	"image"

	"rrbench/internal/core/journal"
	"rrbench/internal/data/recording"
	"rrbench/internal/sim/world"
)

// Still is a picture from a user's environment.
type Still struct {
	Step   int    `json:"step"`
	Camera string `json:"camera"`
	JPEG   []byte `json:"jpeg"`
}

// slides is a recording that shows each still until the next.
type slides struct {
	journal *journal.Journal
	stills  []Still
}

var errOnlyPictures = fmt.Errorf("the state of another environment is %w", recording.ErrMissing)

func (s *slides) Journal() *journal.Journal      { return s.journal }
func (s *slides) Scene() (*world.Scene, error)   { return nil, errOnlyPictures }
func (s *slides) State(int) (world.State, error) { return world.State{}, errOnlyPictures }

func (s *slides) Coverage(string, int) (world.Coverage, error) {
	return world.Coverage{}, errOnlyPictures
}

func (s *slides) JPEG(_ context.Context, camera string, frames ...int) ([][]byte, error) {
	pictures := make([][]byte, len(frames))
	for i, frame := range frames {
		if err := recording.CheckFrame(s.journal, camera, frame); err != nil {
			return nil, err
		}
		for _, still := range s.stills {
			if still.Camera == camera && (still.Step <= frame || pictures[i] == nil) {
				pictures[i] = still.JPEG
			}
		}
	}
	return pictures, nil
}

func (s *slides) Image(ctx context.Context, camera string, frame int) (image.Image, error) {
	return recording.DecodeFirst(s.JPEG(ctx, camera, frame))
}
