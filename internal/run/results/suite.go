package results

import (
	"fmt"
	"slices"
	"strings"

	"rrbench/internal/data/suite"
	"rrbench/internal/run/store"
	"rrbench/internal/sys/lists"
)

// Benchmark says what a run's numbers are numbers of.
type Benchmark struct {
	// Suite is a suite's name only if every method was asked all its queries, as they are. Otherwise it is
	// "partial", "modified" or "no named suite". It is empty for a run begun in format 1, which cannot tell.
	Suite string `json:"suite,omitempty"`
	// Unusual lists the settings and prompts that differ from the standard.
	Unusual string `json:"unusual_settings,omitempty"`
}

const partial = "partial"

// benchmark is that of one setup's rows, or of all the run's for the zero setup. It leaves out a setting that is shown otherwise.
func (r *Run) benchmark(setup store.Setup, shown string) (b Benchmark) {
	if r.Manifest.QueriesHash == "" {
		return b
	}
	b.Suite = suite.Hashes{Recordings: r.Manifest.Pins[store.RecordingsPin], Queries: r.Manifest.QueriesHash}.Name()
	if _, named := suite.Named[b.Suite]; named && r.isPartial() {
		b.Suite = partial
	}
	unusual := settings{}
	for _, s := range r.Series {
		pins := r.Manifest.PinsOf(setup, s.Method)
		for name, standard := range r.Manifest.Standard {
			if value, set := pins[name]; set && value != standard {
				unusual[name] = value
			}
		}
	}
	delete(unusual, shown)
	b.Unusual = unusual.String()
	return b
}

func (r *Run) isPartial() bool {
	return r.Manifest.Shards > 0 || slices.ContainsFunc(r.Series, func(s *Series) bool {
		return len(lists.Distinct(lists.Map(s.Rows, func(row *Row) string { return row.ID.Query }))) < len(r.Queries)
	})
}

// String gives "week-1", or "partial, with budget 4000".
func (b Benchmark) String() string {
	if b.Unusual == "" {
		return b.Suite
	}
	return b.Suite + ", with " + b.Unusual
}

// titled ends a title with the benchmarks of some runs.
func titled(title string, benchmarks ...Benchmark) string {
	names := strings.Join(lists.Distinct(lists.Map(benchmarks, Benchmark.String)), "; ")
	if names == "" {
		return title
	}
	return fmt.Sprintf("%s [%s]", title, names)
}
