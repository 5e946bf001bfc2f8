package progress

import (
	"context"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
)

// Each works on the items, some at once, and starts no more after the first error.
// Report, if not nil, is called from any goroutine as each one is finished.
func Each[T any](ctx context.Context, items []T, workers int, report func(done, total int), work func(ctx context.Context, i int, item T) error) error {
	var done atomic.Int64
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(workers)
	for i, item := range items {
		group.Go(func() error {
			err := ctx.Err()
			if err == nil {
				err = work(ctx, i, item)
			}
			if err == nil && report != nil {
				report(int(done.Add(1)), len(items))
			}
			return err
		})
	}
	return group.Wait()
}
