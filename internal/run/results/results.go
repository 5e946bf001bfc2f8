// Package results grades a stored run and sums it up. Scores are worked out from the raw replies
// each time, so none can go stale.
package results

import (
	"cmp"
	"fmt"
	"maps"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"rrbench/internal/core/vocab"
	"rrbench/internal/data/prior"
	"rrbench/internal/data/task"
	"rrbench/internal/run/store"
	"rrbench/internal/sys/lists"
)

// Options say how runs are graded.
type Options struct {
	// Families are all that a run may hold, in the order of tables.
	Families task.Families
	// Tracks are chosen by the name in a run's manifest.
	Tracks map[string]Track
	// Queries, if set, is a file whose truths and flags replace those that the run kept.
	Queries string
	// Only, if set, names the families whose rows are kept.
	Only []string
	// Brief lets go of each row's reply and calls once it is graded. Tables and summaries need neither.
	Brief bool
	// Earlier, if set, is the same run as it was last loaded. What still holds of it is not worked out again.
	Earlier *Run
}

// Run is a graded run, held in memory. It is safe to read concurrently.
type Run struct {
	Dir      string
	Manifest store.Manifest
	Track    Track
	Vocab    *vocab.Vocabulary
	// Queries are all of the dataset's, with or without rows.
	Queries []*task.Query
	// Families are those that have rows.
	Families task.Families
	Rows     []*Row
	// Series divide the rows, by setup and then by method.
	Series []*Series
	// Spent is all that the run paid for, with calls that no row rests on yet.
	Spent store.Usage
	// Flips are the rows that Options.Queries changed.
	Flips     []Flip
	Benchmark Benchmark
	// benchmarks are those of each setup.
	benchmarks map[string]Benchmark
	// Notes qualify the run's numbers.
	Notes []string

	// known are the families with or without rows.
	known  task.Families
	brief  bool
	priors func() map[string]prior.Level
}

// Row is a stored row and its grade. Scores is nil unless Status is Scored, and must not be changed, as rows share it.
type Row struct {
	ID    store.Cell
	Query *task.Query
	House string
	Grade
	// Error, Reply, Memory and Calls are as stored.
	Error, Reply, Memory string
	Calls                []store.Key
	// MemoryTokens is what the reader was given, or nil if nobody counted. CutTokens is what the budget took off.
	MemoryTokens *int
	CutTokens    int
	// Reader is its share of its own calls, and Writer of its memory's. A call is split among the rows
	// of one series only, so that they add up to what the series would cost alone.
	Reader, Writer store.Usage

	// awaited names the scores that an unscored row will have, or is nil if that could be any.
	awaited task.Scores
	// pairAtMost is the most that pair_ok can still be, if the row is paired with a twin.
	paired     bool
	pairAtMost float64
}

// Flagged tells whether the row stays out of the headline.
func (r *Row) Flagged() bool { return len(r.Query.Flags) > 0 }

func (r *Row) scored() bool { return r.Scores != nil }

// Usage is all that the row used.
func (r *Row) Usage() store.Usage {
	u := r.Reader
	u.Add(r.Writer, 1)
	return u
}

// Series is the rows of one method under one setup. Rows of different series never share a mean.
type Series struct {
	Setup  store.Setup
	Method store.Method
	Rows   []*Row
}

// Load reads and grades a run, which may be in progress.
func Load(dir string, o Options) (*Run, error) {
	r := &Run{Dir: dir}
	if err := r.read(); err != nil {
		return nil, err
	}
	var known bool
	if r.Track, known = o.Tracks[r.Manifest.Track]; !known {
		return nil, fmt.Errorf("%s was made by `rrbench %s`, whose rows have no scores to show", dir, r.Manifest.Track)
	}
	r.brief = o.Brief && o.Queries == "" // replies are graded twice
	if err := r.grade(); err != nil {
		return nil, err
	}
	if o.Queries != "" {
		if err := r.regrade(o.Queries, o.Families); err != nil {
			return nil, err
		}
	} else {
		r.noteEdits(o.Families)
	}
	if o.Only != nil {
		r.Rows = lists.Where(r.Rows, func(row *Row) bool { return slices.Contains(o.Only, row.Query.Family) })
	}
	r.divide(o.Families)
	r.Benchmark, r.benchmarks = r.benchmark(store.Setup{}, ""), map[string]Benchmark{}
	for _, setup := range r.Manifest.Setups {
		r.benchmarks[setup.Name] = r.benchmark(setup, "")
	}
	r.preparePriors(o.Earlier)
	return r, nil
}

func (r *Run) read() error {
	s, err := store.OpenFrozen(r.Dir)
	if err != nil {
		return err
	}
	defer s.Close()
	memories, paid, err := s.WriterBills() // before the rows take up room
	if err != nil {
		return err
	}
	r.Spent = paid
	if r.Manifest, err = s.Manifest(); err != nil {
		return err
	}
	if r.Vocab, err = r.Manifest.Vocab(); err != nil {
		return err
	}
	if r.Queries, err = s.Queries(); err != nil {
		return err
	}
	queries := byID(r.Queries)
	var damage error
	err = s.EachRow(func(row store.Row) {
		q := queries[row.Query]
		if q == nil {
			damage = fmt.Errorf("%s is damaged: it has a row for %s and no such query", r.Dir, row.Query)
			return
		}
		r.Rows = append(r.Rows, &Row{ID: row.Cell, Query: q, House: r.Manifest.Houses[q.Context],
			Grade: Grade{Status: row.Status}, Error: row.Error, Reply: row.Reply, Memory: row.Memory, Calls: row.Calls,
			MemoryTokens: row.MemoryTokens, CutTokens: row.CutTokens})
	})
	if err := cmp.Or(err, damage); err != nil {
		return err
	}
	r.sort()
	if err := r.noteUnread(s); err != nil {
		return err
	}
	if err := r.noteLost(s); err != nil {
		return err
	}
	r.chargeWriters(memories)
	return r.chargeReaders(s)
}

// sort puts the rows in an order that does not depend on how the run was extended or sharded.
func (r *Run) sort() {
	places := map[string]int{}
	for i, q := range r.Queries {
		places[q.ID] = i
	}
	slices.SortFunc(r.Rows, func(a, b *Row) int {
		if a.Query != b.Query {
			return places[a.ID.Query] - places[b.ID.Query]
		}
		return compareWithinQuery(a, b)
	})
}

func compareWithinQuery(a, b *Row) int {
	return cmp.Or(cmp.Compare(a.ID.Setup, b.ID.Setup), cmp.Compare(a.ID.Method, b.ID.Method), a.ID.Repeat-b.ID.Repeat)
}

// noteUnread tells of memories that are thin for a reason other than the method.
func (r *Run) noteUnread(s *store.Store) error {
	unread, err := s.Unread()
	byMethod := map[string]int{}
	for _, row := range r.Rows {
		byMethod[row.ID.Method] += unread[row.Memory]
		delete(unread, row.Memory)
	}
	if counts := tell(byMethod); counts != "" {
		r.Notes = append(r.Notes, fmt.Sprintf("Windows that added nothing, as the writer's reply was unreadable twice: %s.", counts))
	}
	return err
}

func byID(queries []*task.Query) map[string]*task.Query {
	index := make(map[string]*task.Query, len(queries))
	for _, q := range queries {
		index[q.ID] = q
	}
	return index
}

func (r *Run) grade() error {
	var group errgroup.Group
	var scores scorePool
	group.SetLimit(runtime.GOMAXPROCS(0))
	for rows := range slices.Chunk(r.Rows, 256) {
		group.Go(func() (err error) {
			for _, row := range rows {
				if !row.Status.Scored() {
					if row.Error != store.NotRun {
						row.Labels = r.Track.Unscored
					}
					continue
				}
				if row.Grade, err = r.Track.Grade(r.Vocab, row.Query, row.Reply); err != nil {
					return fmt.Errorf("%s: query %s: %w", r.Dir, row.ID.Query, err)
				}
				row.Scores = scores.share(row.Scores)
				if r.brief {
					row.Reply, row.Said, row.Calls = "", "", nil
				}
			}
			return nil
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	r.await()
	r.pairTwins(&scores)
	return nil
}

// await learns which scores apply to each unscored row from those of an empty reply, where that has any.
func (r *Run) await() {
	byQuery := map[*task.Query]task.Scores{}
	for _, row := range r.Rows {
		if row.Scores != nil {
			continue
		}
		if _, known := byQuery[row.Query]; !known {
			empty, _ := r.Track.Grade(r.Vocab, row.Query, "")
			byQuery[row.Query] = empty.Scores
		}
		row.awaited = byQuery[row.Query]
	}
}

const pairScore = "pair_ok"

// pairTwins gives pair_ok to each row whose twin is scored too, and counts where it does.
func (r *Run) pairTwins(pool *scorePool) {
	rows := map[string][]*Row{} // by query, each in order
	headline := named(r.Track.Headline)
	for _, row := range r.Rows {
		rows[row.ID.Query] = append(rows[row.ID.Query], row)
	}
	for _, row := range r.Rows {
		twins := rows[row.Query.Twin]
		at, found := slices.BinarySearchFunc(twins, row, compareWithinQuery)
		row.paired = found && (row.Flagged() || !twins[at].Flagged())
		if !row.paired {
			continue
		}
		twin := twins[at]
		own, _ := headline(row)
		other, _ := headline(twin)
		row.pairAtMost = min(own.most, other.most)
		if row.Scores != nil && twin.Scores != nil {
			paired := maps.Clone(row.Scores)
			paired[pairScore] = row.pairAtMost
			row.Scores = pool.share(paired)
		}
	}
}

func (r *Run) divide(families task.Families) {
	r.known = families
	r.Families = slices.DeleteFunc(slices.Clone(families), func(f task.Family) bool {
		return !slices.ContainsFunc(r.Rows, func(row *Row) bool { return row.Query.Family == f.Name() })
	})
	for _, setup := range r.Manifest.Setups {
		for _, method := range r.Manifest.Methods {
			rows := lists.Where(r.Rows, func(row *Row) bool { return row.ID.Setup == setup.Name && row.ID.Method == method.Name })
			if len(rows) > 0 {
				r.Series = append(r.Series, &Series{Setup: setup, Method: method, Rows: rows})
			}
		}
	}
}
