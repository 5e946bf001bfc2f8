package wire

import (
	"rrbench/internal/core/reply"
	"rrbench/internal/model"
)

// reachedCap tells that a reply was cut off, although its server says that it ended by itself.
func reachedCap(r model.Reply, maxOutput int) bool {
	return r.Outcome == model.Answered && r.Usage.Output != nil && *r.Usage.Output >= maxOutput && !reply.EndsWithObject(r.Text)
}
