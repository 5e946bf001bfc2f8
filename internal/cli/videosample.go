package cli

import (
	"cmp"
	"context"
	"slices"

	"rrbench/internal/dataset"
	"rrbench/internal/journal"
	"rrbench/internal/subtask"
	"rrbench/internal/video"
)

func init() { filmers = append(filmers, cellFilmer(subtask.Name, filmSample)) }

func filmSample(ctx context.Context, d *dataset.Dataset, stored []byte, flags videoFlags) (*video.Film, error) {
	trace, err := subtask.ReadTrace(stored)
	if err != nil {
		return nil, err
	}
	rec, err := d.Recording(trace.Context)
	if err != nil {
		return nil, err
	}
	camera := trace.Camera
	if camera == journal.Exo1 && slices.Contains(rec.Journal().Cameras, journal.Wrist) {
		camera += "+" + journal.Wrist
	}
	return trace.Film(ctx, rec, cmp.Or(flags.camera, camera), flags.speed)
}
