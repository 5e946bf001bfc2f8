package audit

import (
	"rrbench/internal/core/vocab"
	"rrbench/internal/data/recording"
	"rrbench/internal/data/task"
)

// NewCase measures a recording for one query, as a check would find it.
func NewCase(v *vocab.Vocabulary, rec recording.Recording, family task.Family, q *task.Query, truth task.Truth) (*Case, error) {
	asked := &Asked{Query: q, Expected: truth, family: family}
	c := &Case{Replay: &Replay{Recording: rec}, Asked: asked, Vocab: v, Siblings: []*Asked{asked}}
	return c, c.trace()
}

func (c *Case) Measured() Evidence { return c.evidence() }
