package dataset

import (
	"context"
	"strings"
	"sync"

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
		if p.Crop != (model.Crop{}) {
			return recording.Enlarge(pictures[0], p.Crop)
		}
		return pictures[0], nil
	})
}

// Sight tells a simulated observer what a picture shows.
func (d *Dataset) Sight(p model.Picture) (fact.Sight, error) {
	p.T, p.Crop = 0, model.Crop{}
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

// liveViews are pictures that are in no recording, such as the views of a robot that is acting now.
type liveViews struct {
	mu    sync.Mutex
	views map[model.Picture]liveView
}

type liveView struct {
	jpeg  func() ([]byte, error)
	sight func() (fact.Sight, error)
	users int
}

// AddLiveView has JPEG and Sight serve a further picture until end is called. Those who add under one
// reference at once must add the same picture.
func (d *Dataset) AddLiveView(p model.Picture, jpeg func() ([]byte, error), sight func() (fact.Sight, error)) (end func()) {
	p.T = 0
	count := func(change int) {
		d.liveViews.mu.Lock()
		defer d.liveViews.mu.Unlock()
		if d.liveViews.views == nil {
			d.liveViews.views = map[model.Picture]liveView{}
		}
		users := d.liveViews.views[p].users + change
		d.liveViews.views[p] = liveView{jpeg, sight, users}
		if users == 0 {
			delete(d.liveViews.views, p)
		}
	}
	count(1)
	return func() { count(-1) }
}

func (l *liveViews) find(p model.Picture) (liveView, bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	found, ok := l.views[p]
	return found, ok
}
