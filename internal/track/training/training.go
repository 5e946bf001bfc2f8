// Package training turns the calls of a run into chat examples for fine-tuning.
package training

import (
	"context"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"rrbench/internal/data/dataset"
	"rrbench/internal/data/generate"
	"rrbench/internal/data/task"
	"rrbench/internal/model"
	"rrbench/internal/run/results"
	"rrbench/internal/run/store"
)

// Summary counts the examples, and what was left out.
type Summary struct {
	Writer, Reader int
	// Wrong counts the answers that are not fully right or whose query is flagged, and Unread the windows whose reply could not be read.
	Wrong, Unread int
}

// The roles of a model.
const (
	writer = "writer"
	reader = "reader"
)

// source is the calls that wrote one window, or answered one query.
type source struct {
	role, method, context, query string
	calls                        []store.Key
}

// Check refuses data that scores are reported on.
func Check(d *dataset.Dataset) error {
	m := d.Manifest
	if m.Split == generate.Test || m.Split == "" && strings.HasPrefix(m.Source, "generated") {
		return fmt.Errorf("%s has houses of the test split, which is not for training: generate a dataset with --split train", d.Dir)
	}
	return nil
}

// Export writes the examples of a run into a new or empty folder. The run was made from d.
func Export(ctx context.Context, run *results.Run, d *dataset.Dataset, dir string, report func(done, total int)) (Summary, error) {
	if err := Check(d); err != nil {
		return Summary{}, err
	}
	if run.Manifest.Track != "run" {
		return Summary{}, fmt.Errorf("%s was made by `rrbench %s`, and only `rrbench run` gives examples", run.Dir, run.Manifest.Track)
	}
	s, err := store.OpenFrozen(run.Dir)
	if err != nil {
		return Summary{}, err
	}
	defer s.Close()
	var summary Summary
	sources, err := choose(run, s, &summary)
	if err != nil {
		return Summary{}, err
	}
	if len(sources) == 0 {
		return Summary{}, fmt.Errorf("%s has no reply to learn from: it wrote no memory, and gave no right answer", run.Dir)
	}
	w := &tableWriter{data: d, store: s, summary: &summary}
	err = w.write(ctx, dir, sources, report)
	return summary, err
}

// choose lists each window that was read and each right answer, once.
func choose(run *results.Run, s *store.Store, summary *Summary) (sources []source, err error) {
	memories, taken := map[string]bool{"": true}, map[store.Key]bool{}
	add := func(next source) {
		if len(next.calls) > 0 && !taken[next.calls[0]] {
			sources, taken[next.calls[0]] = append(sources, next), true
		}
	}
	for _, row := range run.Rows {
		var windows []store.Window
		if !memories[row.Memory] {
			windows, err = s.Windows(row.Memory)
			if err != nil {
				return nil, err
			}
			memories[row.Memory] = true
		}
		for _, w := range windows {
			if w.Unread {
				summary.Unread++
				continue
			}
			add(source{writer, row.ID.Method, row.Query.Context, "", w.Calls})
		}
		if row.Status != task.OK || row.Scores[run.Track.Headline] < 1 || row.Flagged() {
			summary.Wrong++
			continue
		}
		add(source{reader, row.ID.Method, row.Query.Context, row.Query.ID, row.Calls})
	}
	return sources, nil
}

// exchanges gives each request with the reply that was taken. One that had to be asked for again
// stands as the reply to the first request.
func exchanges(s *store.Store, keys []store.Key) ([]store.Call, error) {
	calls, err := s.Calls(keys...)
	calls = slices.DeleteFunc(calls, func(c store.Call) bool { return c.Error != "" || c.Reply.Outcome != model.Answered })
	calls = slices.CompactFunc(calls, func(a, b store.Call) bool { return a.Key == b.Key })
	var kept []store.Call
	for _, call := range calls {
		if len(kept) > 0 && asksAgain(call.Request, kept[len(kept)-1].Request) {
			kept[len(kept)-1].Reply = call.Reply
			continue
		}
		kept = append(kept, call)
	}
	return kept, err
}

// asksAgain knows a complaint by its being all that follows the model's reply.
func asksAgain(req, before model.Request) bool {
	n := len(req.Parts)
	return n == len(before.Parts)+2 && req.Parts[n-2].Kind == model.Said && req.Parts[n-1].Kind == model.Instruction &&
		reflect.DeepEqual(req.Schema, before.Schema)
}
