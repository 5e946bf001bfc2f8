// Package audit checks a dataset, generated, edited or imported, for faults that would change
// a ranking. It recomputes from coordinates and pixels, and trusts no stored label.
package audit

import (
	"context"
	"fmt"
	"maps"
	"path/filepath"
	"runtime"
	"slices"

	"rrbench/internal/data/dataset"
	"rrbench/internal/data/task"
	"rrbench/internal/sys/lists"
	"rrbench/internal/sys/progress"
)

// Dataset runs every check on every context. Report, if not nil, is called as each is done,
// from any goroutine.
func Dataset(ctx context.Context, d *dataset.Dataset, families task.Families, report func(done, total int)) (*Report, error) {
	set := newQuerySet(d.Vocab)
	err := task.EachQuery(filepath.Join(d.Dir, dataset.QueriesFile), families, d.Vocab, set.add)
	if err != nil {
		return nil, err
	}
	ids, err := d.Contexts()
	if err != nil {
		return nil, err
	}
	ids = lists.Distinct(slices.AppendSeq(ids, maps.Keys(set.byContext)))

	results := make([][]Result, len(ids))
	err = progress.Each(ctx, ids, runtime.GOMAXPROCS(0), report, func(ctx context.Context, i int, id string) error {
		rec, err := d.Recording(id)
		results[i] = set.examine(&take{ctx: ctx, id: id, rec: rec, broken: err})
		return nil
	})
	if err != nil {
		return nil, err
	}
	return newReport(len(ids), set.lines, results), nil
}

// examine runs every check on one recording and its queries.
func (s *querySet) examine(t *take) []Result {
	queries := s.byContext[t.id]
	for _, q := range queries {
		if q.Frame == task.NoFrame && t.broken == nil {
			q.Frame = t.rec.Journal().Frames - 1
		}
	}
	results := make([]Result, len(checks))
	for i, c := range checks {
		result := &results[i]
		if result.lacks = t.lacks(c.needs); result.lacks != nil {
			continue
		}
		unflagged := slices.DeleteFunc(slices.Clone(queries), func(q *asked) bool { return slices.Contains(q.Flags, c.name) })
		for _, q := range unflagged {
			// A frame out of range is integrity's finding, and leaves nothing to measure.
			if c.query != nil && (c.needs == nil || t.has(q.Frame)) {
				c.query(&inquiry{take: t, asked: q, set: s, result: result})
			}
		}
		if c.recording != nil && (len(unflagged) > 0 || len(queries) == 0) {
			c.recording(&inquiry{take: t, set: s, result: result})
		}
		result.lacks, t.failed = t.failed, nil
	}
	return results
}

// inquiry is one check looking at one query, or at a whole recording if asked is nil.
type inquiry struct {
	*take
	*asked
	set    *querySet
	result *Result
}

// found reports a fault, which the given frame shows. The frame and the thing may be none.
func (in *inquiry) found(frame, thing int, format string, args ...any) {
	f := Finding{ID: in.id, Message: fmt.Sprintf(format, args...), Context: in.id}
	if in.asked != nil {
		f.ID = in.ID
	}
	if frame != none {
		f.Frame = &frame
	}
	if thing != none {
		f.Thing = &thing
	}
	in.result.Findings = append(in.result.Findings, f)
}

const none = -1
