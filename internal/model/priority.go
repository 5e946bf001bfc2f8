package model

import "context"

type priorityKey struct{}

// WithPriority ranks the calls made under ctx. When calls wait for a connection the highest
// goes first, and equals go in order of arrival. The default is 0.
func WithPriority(ctx context.Context, priority int) context.Context {
	return context.WithValue(ctx, priorityKey{}, priority)
}

// Priority is the rank that WithPriority gave ctx.
func Priority(ctx context.Context) int {
	priority, _ := ctx.Value(priorityKey{}).(int)
	return priority
}
