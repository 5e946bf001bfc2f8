// Package audit checks a dataset, generated, edited or imported, for faults that would change
// a ranking. It recomputes from coordinates and pixels, and trusts no stored label.
package audit

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"path/filepath"
	"runtime"
	"slices"

	"rrbench/internal/core/journal"
	"rrbench/internal/core/vocab"
	"rrbench/internal/data/dataset"
	"rrbench/internal/data/task"
	"rrbench/internal/sys/lists"
	"rrbench/internal/sys/progress"
)

// Dataset runs every check on every context. Report, if not nil, is called as each is done,
// from any goroutine.
func Dataset(ctx context.Context, d *dataset.Dataset, families task.Families, report func(done, total int)) (*Report, error) {
	set, err := readQueries(d, families)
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
		results[i] = set.examine(&Replay{ctx: ctx, id: id, Recording: rec, broken: err})
		return nil
	})
	if err != nil {
		return nil, err
	}
	return newReport(set.checks, len(ids), set.lines, results), nil
}

// querySet is every line of queries.jsonl, and the checks for them.
type querySet struct {
	data      *dataset.Dataset
	byContext map[string][]*Asked
	lines     int
	firstLine map[string]int
	checks    []Check
	// byID has copies, which every context may read.
	byID map[string]Asked
	lexicon
}

func readQueries(d *dataset.Dataset, families task.Families) (*querySet, error) {
	s := &querySet{data: d, byContext: map[string][]*Asked{}, firstLine: map[string]int{}, byID: map[string]Asked{}}
	byFamily := map[string][]*Asked{}
	err := task.EachQuery(filepath.Join(d.Dir, dataset.QueriesFile), families, d.Vocab, func(line int, q *task.Query, truth task.Truth) error {
		family, err := families.Get(q.Family)
		asked := &Asked{q, truth, line, family}
		s.lines++
		s.byID[q.ID] = Asked{new(*q), truth, line, family}
		s.byContext[q.Context] = append(s.byContext[q.Context], asked)
		s.firstLine[q.ID] = cmp.Or(s.firstLine[q.ID], line)
		byFamily[q.Family] = append(byFamily[q.Family], asked)
		return err
	})
	if d.Manifest.LivedIn {
		s.checks, s.lexicon = householdChecks(slices.Concat(slices.Collect(maps.Values(byFamily))...)), newLexicon(d.Vocab)
	} else {
		s.checks = allChecks(families, byFamily)
	}
	return s, err
}

// examine runs every check on one recording and its queries.
func (s *querySet) examine(r *Replay) []Result {
	queries := s.byContext[r.id]
	for _, q := range queries {
		if q.Frame == task.NoFrame && r.broken == nil {
			q.Frame = r.Recording.Journal().Frames - 1
		}
		r.lastAsked = max(r.lastAsked, q.Frame)
	}
	results := make([]Result, len(s.checks))
	for i, check := range s.checks {
		result := &results[i]
		result.lacks = r.lacks(check.Needs)
		if result.lacks != nil {
			continue
		}
		examine := func(run func(*Case), q *Asked) {
			if run != nil {
				run(&Case{Replay: r, Asked: q, Vocab: s.data.Vocab, Siblings: queries, set: s, result: result})
			}
		}
		unflagged := lists.Where(queries, func(q *Asked) bool { return !slices.Contains(q.Flags, check.Name) })
		for _, q := range unflagged {
			if check.Query == nil && check.recording == nil {
				r.skip(q.unaudited())
			}
			// A frame out of range is integrity's finding, and leaves nothing to measure.
			if check.Needs == nil || r.Has(q.Frame) {
				examine(check.Query, q)
				examine(check.byFamily[q.Family], q)
			}
		}
		if len(unflagged) > 0 || len(queries) == 0 {
			examine(check.recording, nil)
		}
		result.lacks, r.failed = r.failed, nil
	}
	return results
}

// Case is one check looking at one query, or at a whole recording if Asked is nil.
type Case struct {
	*Replay
	*Asked
	Vocab *vocab.Vocabulary
	// Siblings are all the queries of the recording.
	Siblings []*Asked

	set    *querySet
	result *Result
}

// Report records a fault, which the given frame shows. The frame and the thing may be None.
func (c *Case) Report(frame, thing int, format string, args ...any) {
	f := Finding{ID: c.id, Message: fmt.Sprintf(format, args...), Context: c.id}
	if c.Asked != nil {
		f.ID = c.ID
	}
	if frame != None {
		f.Frame = &frame
	}
	if thing != None {
		f.Thing = &thing
	}
	c.result.Findings = append(c.result.Findings, f)
}

// None stands for no frame, or no thing.
const None = -1

// skip makes the running check skipped, for the first reason given.
func (r *Replay) skip(reason error) { r.failed = cmp.Or(r.failed, reason) }

// Heard lists what was said by the query.
func (c *Case) Heard() []journal.Utterance {
	j := c.Recording.Journal()
	return lists.Where(j.Utterances, func(u journal.Utterance) bool { return j.Frame(u.T) <= c.Frame })
}
