package guard

import (
	"context"
	"errors"
	"math/rand/v2"
	"time"

	"rrbench/internal/model"
)

const (
	firstPause   = 100 * time.Millisecond
	longestPause = 8 * time.Second
)

// tries is how often a call may meet each fault. An empty reply and a hung call are paid for
// each time, while being told to wait costs nothing.
var tries = map[model.Fault]int{
	model.Transient:   10,
	model.Unreachable: 10,
	model.Throttled:   60,
	model.Hung:        6,
	model.Empty:       4,
}

// retry repeats attempt until it succeeds, its fault has used up its tries, or stopped ends.
func retry(ctx, stopped context.Context, attempt func(hungBefore bool) (model.Reply, error)) (model.Reply, error) {
	met := map[model.Fault]int{}
	for pause := firstPause; ; pause = min(2*pause, longestPause) {
		reply, err := attempt(met[model.Hung] > 0)
		failure, ok := errors.AsType[*model.Error](err)
		if !ok {
			return reply, err
		}
		met[failure.Fault]++
		if met[failure.Fault] >= tries[failure.Fault] {
			return reply, err
		}
		select {
		case <-time.After(failure.Wait + pause/2 + rand.N(pause)):
		case <-stopped.Done():
			return reply, context.Cause(stopped)
		case <-ctx.Done():
			return reply, ctx.Err()
		}
	}
}
