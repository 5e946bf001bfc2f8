package guard

import (
	"context"
	"sync"

	"rrbench/internal/model"
)

// warmer sends the first request with a given shared prefix alone. A cache entry can be read
// only after that call, and its siblings would each pay to write their own.
type warmer struct {
	first sync.Map // prefix key -> channel, closed when its first call has ended
}

// await returns when req may go. Call warmed when it has ended.
func (w *warmer) await(ctx context.Context, req model.Request) (warmed func(), err error) {
	mine := make(chan struct{})
	theirs, follows := w.first.LoadOrStore(req.PrefixKey(), mine)
	if !follows {
		return func() { close(mine) }, nil
	}
	select {
	case <-theirs.(chan struct{}):
		return func() {}, nil
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}
