package dataset

import (
	"sync"

	"rrbench/internal/core/fact"
	"rrbench/internal/model"
)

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
