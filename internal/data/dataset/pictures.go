package dataset

import (
	"context"
	"strings"

	"rrbench/internal/core/fact"
	"rrbench/internal/data/recording"
	"rrbench/internal/model"
)

// JPEG implements model.PictureSource.
func (d *Dataset) JPEG(ctx context.Context, p model.Picture) ([]byte, error) {
	p.T = 0
	return d.pictures.get(p, func() ([]byte, error) {
		if view, ok := d.liveViews.find(p); ok {
			return view.jpeg()
		}
		// Others may wait for this picture, so one caller's timeout must not end the work.
		ctx := context.WithoutCancel(ctx)
		r, err := d.Recording(p.Context)
		if err != nil {
			return nil, err
		}
		pictures, err := recording.Pictures(ctx, r, p.Camera, p.Frame)
		if err != nil {
			return nil, err
		}
		return pictures[0], nil
	})
}

// Sight tells a simulated observer what a picture shows.
func (d *Dataset) Sight(p model.Picture) (fact.Sight, error) {
	p.T = 0
	return d.sights.get(p, func() (fact.Sight, error) {
		if view, ok := d.liveViews.find(p); ok {
			return view.sight()
		}
		r, err := d.Recording(p.Context)
		if err != nil {
			return fact.Sight{}, err
		}
		cameras := strings.Split(p.Camera, "+")
		return recording.Sight(r, cameras[0], p.Frame, cameras[1:]...)
	})
}
