package recording

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"slices"
	"strings"
	"sync"

	"rrbench/internal/core/journal"
	"rrbench/internal/sim/render"
	"rrbench/internal/sim/world"
)

// Drawn is a recording kept as a timeline. Nothing is drawn until a frame is asked for.
type Drawn struct {
	journal  *journal.Journal
	scene    *world.Scene
	timeline *world.Timeline
	renderer func() *render.Renderer
	// photos, if any, are shown in place of drawn frames.
	photos *photos
}

// NewDrawn plays a timeline in a scene.
func NewDrawn(j *journal.Journal, scene *world.Scene, timeline *world.Timeline) *Drawn {
	return &Drawn{j, scene, timeline, sync.OnceValue(func() *render.Renderer { return render.New(scene) }), nil}
}

func (d *Drawn) Journal() *journal.Journal    { return d.journal }
func (d *Drawn) Scene() (*world.Scene, error) { return d.scene, nil }

// Timeline is what the recording is drawn from. Callers must not change it.
func (d *Drawn) Timeline() *world.Timeline { return d.timeline }

func (d *Drawn) State(frame int) (world.State, error) {
	if err := CheckFrame(d.journal, d.journal.Cameras[0], frame); err != nil {
		return world.State{}, err
	}
	return d.timeline.At(frame), nil
}

func (d *Drawn) Image(ctx context.Context, camera string, frame int) (image.Image, error) {
	if d.photos != nil {
		return DecodeFirst(d.JPEG(ctx, camera, frame))
	}
	if err := CheckFrame(d.journal, camera, frame); err != nil {
		return nil, err
	}
	return d.renderer().Draw(d.timeline.At(frame), camera), nil
}

func (d *Drawn) JPEG(ctx context.Context, camera string, frames ...int) ([][]byte, error) {
	pictures := make([][]byte, len(frames))
	for i, frame := range frames {
		if err := cmp.Or(ctx.Err(), CheckFrame(d.journal, camera, frame)); err != nil {
			return nil, err
		}
		if d.photos == nil {
			pictures[i] = d.renderer().JPEG(d.timeline.At(frame), camera)
			continue
		}
		var err error
		pictures[i], err = d.photo(camera, frame)
		if err != nil {
			return nil, err
		}
	}
	return pictures, nil
}

func (d *Drawn) Coverage(camera string, frame int) (world.Coverage, error) {
	if err := CheckFrame(d.journal, camera, frame); err != nil {
		return world.Coverage{}, err
	}
	return d.renderer().Coverage(d.timeline.At(frame), camera), nil
}

// CheckFrame refuses a camera or a frame that a recording does not have.
func CheckFrame(j *journal.Journal, camera string, frame int) error {
	if !slices.Contains(j.Cameras, camera) {
		return fmt.Errorf("context %s has no camera %q: use %s", j.Context, camera, strings.Join(j.Cameras, ", "))
	}
	if frame < 0 || frame >= j.Frames {
		return fmt.Errorf("context %s has no frame %d: its frames are 0 to %d", j.Context, frame, j.Frames-1)
	}
	return nil
}
