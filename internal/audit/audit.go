// Package audit checks a dataset, generated, edited or imported, for faults that would change
// a ranking. It recomputes from coordinates and pixels, and trusts no stored label.
package audit

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"runtime"
	"slices"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"rrbench/internal/dataset"
	"rrbench/internal/recording"
	"rrbench/internal/task"
)

// check is one kind of fault. It looks at each query, at each recording, or at both.
type check struct {
	name, finds string
	needs       []need
	query       func(*inquiry)
	recording   func(*inquiry)
}

var checks = []check{
	{"truth-place", "a truth that differs from where the thing came to rest", []need{positions}, truthPlace, nil},
	{"truth-hidden", "hidden set for a thing in the open, or the reverse", []need{positions}, truthHidden, nil},
	{"truth-progress", "a Resume count that the state contradicts", []need{positions}, truthProgress, nil},
	{"rule-evidence", "a rule with fewer than two things at its place", []need{positions}, ruleEvidence, nil},
	{"rule-counterexample", "a visible thing that goes against a rule", []need{positions, pixels}, ruleCounterexample, nil},
	{"rule-class", "an asked item whose class is arguable", nil, ruleClass, nil},
	{"vocabulary", "a word that the parser would refuse, or a wrong plural", nil, queryWords, recordingWords},
	{"look-alike", "an asked thing in one room with its look-alike", []need{positions}, lookAlike, nil},
	{"room-cue", "an answer's room never shown with telling furniture", []need{positions, pixels}, roomCue, nil},
	{"leak", "the answer in view or close by in the last 5 s", []need{positions, pixels}, leak, nil},
	{"ambiguous", "words that fit more things than the truth lists", []need{positions}, ambiguous, nil},
	{"unseen", "evidence in none of the frames that writers get", []need{positions, pixels}, unseen, nil},
	{"same-place", "Restore with equal words for now and original", nil, samePlace, nil},
	{"teleport", "an off-screen move with either end in view", []need{positions, pixels}, teleport, nil},
	{"wording-leak", "wording that gives away the answer or its shape", nil, wordingLeak, nil},
	{"instruction", "a segment that names another thing than the one handled", []need{positions, segments}, nil, instruction},
	{"integrity", "lengths that disagree, a missing file, a repeated id", nil, queryIntegrity, recordingIntegrity},
}

// Dataset runs every check on every context. Progress, if not nil, is called as each is done,
// from any goroutine.
func Dataset(ctx context.Context, d *dataset.Dataset, families task.Families, progress func(done, total int)) (*Report, error) {
	set := newQuerySet(d.Vocab)
	err := task.EachQuery(filepath.Join(d.Dir, dataset.QueriesFile), families, d.Vocab, set.add)
	if err != nil {
		return nil, err
	}
	ids, err := d.Contexts()
	if err != nil {
		return nil, err
	}
	ids = slices.AppendSeq(ids, maps.Keys(set.byContext))
	slices.Sort(ids)
	ids = slices.Compact(ids)

	results := make([][]Result, len(ids))
	var done atomic.Int64
	workers, ctx := errgroup.WithContext(ctx)
	workers.SetLimit(runtime.GOMAXPROCS(0))
	for i, id := range ids {
		workers.Go(func() error {
			if err := ctx.Err(); err != nil {
				return err
			}
			rec, err := d.Recording(id)
			results[i] = set.examine(&take{ctx: ctx, id: id, rec: rec, broken: err})
			if progress != nil {
				progress(int(done.Add(1)), len(ids))
			}
			return nil
		})
	}
	if err := workers.Wait(); err != nil {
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

var errUnopened = errors.New("the recording cannot be opened")

// need tells what a recording lacks for a check, if anything.
type need func(*take) error

func positions(t *take) error { return t.trace() }

func pixels(t *take) error {
	_, err := t.rec.Coverage(t.camera(), 0)
	return err
}

func segments(t *take) error {
	if t.rec.Journal().Segments == nil {
		return fmt.Errorf("segments: %w", recording.ErrMissing)
	}
	return nil
}

func (t *take) lacks(needs []need) error {
	for _, lacks := range needs {
		if t.broken != nil {
			return errUnopened
		}
		if err := lacks(t); err != nil {
			return err
		}
	}
	return nil
}
