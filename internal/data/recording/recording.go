// Package recording gives drawn and filmed contexts one interface.
package recording

import (
	"context"
	"errors"
	"image"

	"rrbench/internal/core/journal"
	"rrbench/internal/sim/world"
)

// Pixel counts at which something counts as visible, and as in view.
const (
	Visible = 200
	InView  = 50
)

// ErrMissing is wrapped, with the name of the data, by whatever a recording does not have.
var ErrMissing = errors.New("not in this recording")

// Recording is one context. It is safe for concurrent use, and a frame out of range or an
// unknown camera is an error.
type Recording interface {
	// Journal tells what was said and done. Callers must not change it.
	Journal() *journal.Journal
	// Image gives one frame of one camera.
	Image(ctx context.Context, camera string, frame int) (image.Image, error)
	// JPEG gives frames of one camera in the order asked, the same bytes every time.
	// Asking for many at once lets a video decode them in one pass.
	JPEG(ctx context.Context, camera string, frames ...int) ([][]byte, error)
	// Scene gives the house and its things, or ErrMissing.
	Scene() (*world.Scene, error)
	// State tells where everything was, or gives ErrMissing.
	State(frame int) (world.State, error)
	// Coverage tells how much of a frame each thing and piece fills, or gives ErrMissing.
	Coverage(camera string, frame int) (world.Coverage, error)
}
