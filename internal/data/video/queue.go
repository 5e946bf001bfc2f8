package video

import (
	"context"
	"sync"
	"time"
)

// queue merges the asks of many goroutines into batches, of which one runs at a time.
// Starting ffmpeg costs as much as decoding hundreds of frames.
type queue struct {
	running sync.Mutex
	mu      sync.Mutex
	filling *batch
}

type batch struct {
	frames []int
	done   chan struct{}
	found  pictures
	err    error
}

// gathering lets the goroutines that fetch one request's pictures all arrive.
const gathering = 2 * time.Millisecond

// together fetches frames along with whatever others ask for meanwhile.
func (q *queue) together(ctx context.Context, frames []int, fetch func(context.Context, []int) (pictures, error)) (pictures, error) {
	b, first := q.join(frames)
	if first {
		time.Sleep(gathering)
		q.running.Lock()
		q.seal()
		b.found, b.err = fetch(ctx, b.frames)
		q.running.Unlock()
		close(b.done)
	}
	select {
	case <-ctx.Done():
		return nil, ctx.Err()
	case <-b.done:
	}
	if b.err != nil && len(b.frames) > len(frames) {
		return fetch(ctx, frames) // another's damaged frame or cancelled call must not fail this one
	}
	return b.found, b.err
}

func (q *queue) join(frames []int) (b *batch, first bool) {
	q.mu.Lock()
	defer q.mu.Unlock()
	first = q.filling == nil
	if first {
		q.filling = &batch{done: make(chan struct{})}
	}
	q.filling.frames = append(q.filling.frames, frames...)
	return q.filling, first
}

func (q *queue) seal() {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.filling = nil
}
