// Package explain audits a run: why each wrong answer was wrong, what the memories held,
// which truths are suspect, and whether the methods met equal terms.
package explain

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"runtime"
	"slices"

	"rrbench/internal/core/journal"
	"rrbench/internal/data/audit"
	"rrbench/internal/data/dataset"
	"rrbench/internal/run/results"
	"rrbench/internal/run/store"
	"rrbench/internal/sys/progress"
)

// Report is the audit of a run. It is what `audit RUN --format json` prints.
type Report struct {
	Format int `json:"format"`
	audit.Report
	Methods  []*Method `json:"methods"`
	Rows     []Row     `json:"rows"`
	Suspects []Suspect `json:"suspects"`
	// Declared lists the differences between methods that are part of their definitions.
	Declared []string `json:"declared_differences"`
	// Skipped says what could not be worked out, and why.
	Skipped []string `json:"skipped"`

	parts map[string]*part
}

// Row is a wrong row and its cause.
type Row struct {
	ID     string `json:"id"`
	Method string `json:"method"`
	Setup  string `json:"setup"`
	Repeat int    `json:"repeat"`
	Verdict
}

// Cell names the row in its run.
func (r Row) Cell() store.Cell {
	return store.Cell{Query: r.ID, Method: r.Method, Setup: r.Setup, Repeat: r.Repeat}
}

// Options are all optional.
type Options struct {
	// Data is the run's dataset. Without it, only the memories' own words can be examined.
	Data *dataset.Dataset
	// Earlier is a report on the same run, whose work is kept for contexts with no new rows.
	Earlier *Report
	// Beliefs asks for what each memory held of each thing.
	Beliefs bool
	// Progress is called as each context is done, from any goroutine.
	Progress func(done, total int)
}

// OpenData opens the dataset that a run was made from: in dir or, if that is empty, where the run
// last found it. Other recordings are refused, as they would show the wrong evidence.
func OpenData(m store.Manifest, dir string) (*dataset.Dataset, error) {
	data, err := dataset.Open(cmp.Or(dir, m.Dataset))
	if err != nil && dir == "" && !dataset.Is(m.Dataset) {
		return nil, fmt.Errorf("the dataset is no longer at %s; give its folder with --data", m.Dataset)
	} else if err != nil {
		return nil, err
	}
	hash, err := data.Hash()
	if pin := m.Pins[store.RecordingsPin]; err == nil && hash[:min(len(hash), len(pin))] != pin {
		err = fmt.Errorf("%s holds other recordings than the run was made from; give the right folder with --data", data.Dir)
	}
	if err != nil {
		return nil, err
	}
	return data, nil
}

// Run audits a graded run.
func Run(ctx context.Context, run *results.Run, o Options) (*Report, error) {
	s, err := store.Open(run.Dir)
	if err != nil {
		return nil, err
	}
	defer s.Close()
	byContext := map[string][]*results.Row{}
	for _, row := range run.Rows {
		byContext[row.Query.Context] = append(byContext[row.Query.Context], row)
	}
	ids := slices.Sorted(maps.Keys(byContext))
	parts := make([]*part, len(ids))
	err = progress.Each(ctx, ids, runtime.GOMAXPROCS(0), o.Progress, func(_ context.Context, i int, id string) (err error) {
		parts[i] = o.Earlier.unchanged(id, byContext[id])
		if parts[i] != nil {
			return nil
		}
		e := newInspection(run, s, o.Data, id)
		parts[i], err = e.examine(byContext[id], o.Beliefs)
		return err
	})
	if err != nil {
		return nil, err
	}
	return gather(run, parts), nil
}

// part is the audit of one context's rows.
type part struct {
	context, fingerprint string
	methods              map[seriesKey]*Method
	rows                 []Row
	suspects             []Suspect
	unfair               []audit.Finding
	// compared tells that two methods had answered one query.
	compared bool
	skipped  []string
	beliefs  map[memoryKey]map[journal.Thing]Belief
}

type seriesKey struct{ setup, method string }

// fingerprint changes when a row is scored, or its query corrected.
func fingerprint(rows []*results.Row) string {
	var text []byte
	for _, row := range rows {
		text = fmt.Append(text, row.ID, row.Status, row.Query.Flags, string(row.Query.Truth))
	}
	return store.Hash(text)
}

func (r *Report) unchanged(context string, rows []*results.Row) *part {
	if r != nil && r.parts[context] != nil && r.parts[context].fingerprint == fingerprint(rows) {
		return r.parts[context]
	}
	return nil
}

func gather(run *results.Run, parts []*part) *Report {
	r := &Report{Format: 1, Methods: []*Method{}, Rows: []Row{}, Suspects: []Suspect{}, Skipped: []string{}, parts: map[string]*part{}}
	skipped, queries := map[string]int{}, map[string]bool{}
	for _, p := range parts {
		r.parts[p.context] = p
		r.Rows, r.Suspects = append(r.Rows, p.rows...), append(r.Suspects, p.suspects...)
		for _, what := range p.skipped {
			skipped[what]++
		}
	}
	for _, row := range run.Rows {
		queries[row.ID.Query] = true
	}
	for _, series := range run.Series {
		m := newMethod(series.Setup.Name, series.Method.Name)
		m.Privileged, m.Exempt, m.Simulated = series.Method.Privileged, series.Method.Exempt, series.Setup.Simulated
		for _, p := range parts {
			if own := p.methods[seriesKey{m.Setup, m.Name}]; own != nil {
				m.add(own)
			}
		}
		m.rankConfusions()
		r.Methods = append(r.Methods, m)
	}
	for _, what := range slices.Sorted(maps.Keys(skipped)) {
		r.Skipped = append(r.Skipped, fmt.Sprintf("In %d of %d contexts, %s.", skipped[what], len(parts), what))
	}
	if !answers(run) && !labelled(run) {
		r.Skipped = append(r.Skipped, fmt.Sprintf("Causes are not traced for rows of the %s track.", run.Manifest.Track))
	}
	r.Declared = declared(run)
	r.Report = audit.Report{Contexts: len(parts), Queries: len(queries), Checks: []audit.Result{suspicion(parts, r.Suspects), fairness(run, parts)}}
	return r
}

// answers tells whether a run's rows are free answers, whose causes can be traced.
func answers(run *results.Run) bool { return run.Track.Gated }

// labelled tells whether a run's track names the causes of its own failures.
func labelled(run *results.Run) bool { return slices.Contains(run.Track.Labels, "cause") }

// verdict gives a check its status.
func verdict(check audit.Result) audit.Result {
	switch {
	case len(check.Findings) > 0:
		check.Status = audit.Fail
	case check.Reason != "":
		check.Status, check.Findings = audit.Skipped, []audit.Finding{}
	default:
		check.Status, check.Findings = audit.Pass, []audit.Finding{}
	}
	return check
}
