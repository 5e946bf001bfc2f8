package plugin

import (
	"maps"
	"slices"
	"sync"
)

// moments lets each memory's questions through one moment at a time, earliest first. A process that has
// been given a later moment must be replaced before it serves an earlier one, and this makes that rare.
type moments struct {
	changed *sync.Cond
	queues  map[int64]*queue
}

type queue struct {
	// frame is the moment of the active questions, if there are any.
	frame, active int
	// waiting counts questions by frame.
	waiting map[int]int
}

func newMoments() *moments { return &moments{sync.NewCond(&sync.Mutex{}), map[int64]*queue{}} }

// enter waits for the turn of a question's frame.
func (m *moments) enter(memory int64, frame int) (leave func()) {
	m.changed.L.Lock()
	defer m.changed.L.Unlock()
	if m.queues[memory] == nil {
		m.queues[memory] = &queue{waiting: map[int]int{}}
	}
	q := m.queues[memory]
	q.waiting[frame]++
	for !q.admits(frame) {
		m.changed.Wait()
	}
	q.waiting[frame]--
	if q.waiting[frame] == 0 {
		delete(q.waiting, frame)
	}
	q.frame = frame
	q.active++
	return func() {
		m.changed.L.Lock()
		defer m.changed.L.Unlock()
		q.active--
		if q.active == 0 {
			m.changed.Broadcast()
		}
	}
}

func (q *queue) admits(frame int) bool {
	if q.active > 0 {
		return frame == q.frame
	}
	return frame == slices.Min(slices.Collect(maps.Keys(q.waiting)))
}
