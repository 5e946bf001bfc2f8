// Package pages shows runs and datasets as one set of HTML pages, which Report writes to a
// folder and a Viewer serves. Pages link to each other by relative paths and load nothing else.
package pages

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"path/filepath"
	"slices"

	"rrbench/internal/data/audit"
	"rrbench/internal/data/dataset"
	"rrbench/internal/data/task"
	"rrbench/internal/report/explain"
	"rrbench/internal/run/results"
	"rrbench/internal/run/store"
	"rrbench/internal/sys/table"
)

// Options say how to read the folders that are shown.
type Options struct {
	Grading results.Options
	// Data is the runs' dataset, if it has moved.
	Data string
	// Pictures is the most that Report draws.
	Pictures int
	// Progress, if set, is told how far the work has come, from any goroutine.
	Progress func(done, total int)
}

// site is all that the pages show, as of one moment. It does not change once it is made.
type site struct {
	*sources
	runs []*shownRun
	// stamp tells how the runs stood, and examined that the audits are done.
	stamp    string
	examined bool
	// findings is nil unless the dataset has been audited.
	findings *audit.Report

	queries []*task.Query
	byID    map[string]*task.Query
	// inDataset has the queries as the dataset has them now, if it was named.
	inDataset map[string]*task.Query
	contexts  []*shownContext
	// entries are the rows of all runs, by query.
	entries map[string][]entry
	series  []*series
	pages   map[string]page
}

type shownRun struct {
	*results.Run
	name     string
	store    *store.Store
	activity store.Activity
	summary  results.Summary
	details  []table.Table
	// explained is nil until the run has been audited.
	explained *explain.Report
}

type shownContext struct {
	id      string
	queries []*task.Query
	// memories has one row for each memory of it.
	memories []entry
}

// series is one method in one setup of one run.
type series struct {
	*results.Series
	run *shownRun
	// arm tells the setup from the others on the site, and is empty if there are none.
	arm string
}

// entry is a row with its cause, if it has one.
type entry struct {
	*results.Row
	series  *series
	verdict explain.Verdict
}

// read opens some folders and loads them. The caller closes the site.
func read(dirs []string, o Options) (*site, error) {
	src, err := open(dirs, o)
	if err != nil {
		return nil, err
	}
	s, err := src.load(nil)
	if err != nil {
		src.close()
		return nil, err
	}
	return s, nil
}

// load grades the runs as they stand. Their audits, which take longer, are left to examine. The earlier site may be nil.
func (src *sources) load(earlier *site) (*site, error) {
	s := &site{sources: src, stamp: src.runStamp()}
	for i, st := range src.stores {
		activity := store.ActivityOf(st.Dir)
		if _, err := st.Progress(); err != nil { // which renews the copy of a run on another host
			return nil, err
		}
		grading := src.Grading
		if earlier != nil {
			grading.Earlier = earlier.runs[i].Run
		}
		graded, err := results.Load(st.Dir, grading)
		if err != nil {
			return nil, err
		}
		s.runs = append(s.runs, &shownRun{Run: graded, name: src.nameOf(st.Dir), store: st, activity: activity, summary: graded.Summary(),
			details: graded.Tables("slices", "coverage", "cost", "sensitivity", "settings")})
	}
	return s, s.index()
}

// nameOf gives a folder's last name, unless another run has the same.
func (src *sources) nameOf(dir string) string {
	base := func(dir string) string {
		full, _ := filepath.Abs(dir) // on failure the name is only less telling
		return filepath.Base(cmp.Or(full, dir))
	}
	if slices.ContainsFunc(src.stores, func(s *store.Store) bool { return s.Dir != dir && base(s.Dir) == base(dir) }) {
		return filepath.ToSlash(dir)
	}
	return base(dir)
}

// examine gives the site with its audits. It keeps what still holds of an earlier one, which may be nil.
func (s *site) examine(ctx context.Context, earlier *site) (_ *site, err error) {
	next := &site{sources: s.sources, stamp: s.stamp, examined: true}
	for i, run := range s.runs {
		o, examined := explain.Options{Data: s.data, Beliefs: true, Progress: s.Progress}, *run
		if earlier != nil {
			o.Earlier = earlier.runs[i].explained
		}
		examined.explained, err = explain.Run(ctx, run.Run, o)
		if err != nil {
			return nil, err
		}
		next.runs = append(next.runs, &examined)
	}
	if earlier != nil {
		next.findings = earlier.findings
	}
	if s.audited && next.findings == nil {
		next.findings, err = audit.Dataset(ctx, s.data, s.Grading.Families, s.Progress)
		if err != nil {
			return nil, err
		}
	}
	return next, next.index()
}

func (s *site) index() error {
	s.byID, s.inDataset, s.entries = map[string]*task.Query{}, map[string]*task.Query{}, map[string][]entry{}
	for _, run := range s.runs {
		s.addRun(run)
	}
	contexts := map[string]*shownContext{}
	if s.audited {
		ids, err := s.data.Contexts()
		if err := errors.Join(err, s.addDatasetQueries()); err != nil {
			return err
		}
		for _, id := range ids {
			contexts[id] = &shownContext{id: id}
		}
	}
	for _, q := range s.queries {
		contexts[q.Context] = cmp.Or(contexts[q.Context], &shownContext{id: q.Context})
		contexts[q.Context].queries = append(contexts[q.Context].queries, q)
	}
	for _, id := range slices.Sorted(maps.Keys(contexts)) {
		contexts[id].memories = s.memoriesOf(contexts[id])
		s.contexts = append(s.contexts, contexts[id])
	}
	s.route()
	return nil
}

func (s *site) addRun(run *shownRun) {
	verdicts := map[store.Cell]explain.Verdict{}
	if run.explained != nil {
		for _, row := range run.explained.Rows {
			verdicts[row.Cell()] = row.Verdict
		}
	}
	for _, row := range run.Rows {
		s.addQuery(row.Query)
	}
	for _, one := range run.Series {
		shown := &series{Series: one, run: run, arm: s.armOf(run, one.Setup)}
		s.series = append(s.series, shown)
		for _, row := range one.Rows {
			s.entries[row.ID.Query] = append(s.entries[row.ID.Query], entry{row, shown, verdicts[row.ID]})
		}
	}
}

func (s *site) armOf(run *shownRun, setup store.Setup) string {
	switch grid := len(run.Manifest.Setups) > 1; {
	case grid && len(s.stores) > 1:
		return run.name + ": " + setup.Name
	case grid:
		return setup.Name
	case len(s.stores) > 1:
		return run.name
	}
	return ""
}

func (s *site) addQuery(q *task.Query) {
	if s.byID[q.ID] == nil {
		s.byID[q.ID], s.queries = q, append(s.queries, q)
	}
}

func (s *site) addDatasetQueries() error {
	return task.EachQuery(filepath.Join(s.data.Dir, dataset.QueriesFile), s.Grading.Families, s.data.Vocab, func(_ int, q *task.Query, _ task.Truth) error {
		_ = s.data.CheckQuery(q) // for its default frame: the audit reports what is wrong with it
		s.addQuery(q)
		s.inDataset[q.ID] = q
		return nil
	})
}

func (s *site) contextOf(id string) *shownContext {
	i, _ := slices.BinarySearchFunc(s.contexts, id, func(c *shownContext, id string) int { return cmp.Compare(c.id, id) })
	return s.contexts[i]
}
