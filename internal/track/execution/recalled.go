package execution

import (
	"fmt"
	"slices"
	"strings"

	"rrbench/internal/data/dataset"
	"rrbench/internal/data/task"
	"rrbench/internal/run/runner"
	"rrbench/internal/run/store"
)

// Recalled is the answers that one reader gave in a finished run.
type Recalled struct {
	// Setup is the reader, and Methods are the built-in methods that it answered with. Its Plugins
	// are left for the user to name, as a stored run must not start a program.
	Setup            store.Setup
	Methods, Plugins []string

	dir, recordings, hash string
	queries               map[string]*task.Query
	rows                  map[store.Cell]store.Row
	repeats               int
}

// OpenRecalled reads a run of `rrbench run`. The setup may be empty if the run has only one.
func OpenRecalled(dir, setup string) (*Recalled, error) {
	s, err := store.Open(dir)
	if err != nil {
		return nil, err
	}
	defer s.Close()
	m, err := s.Manifest()
	if err != nil {
		return nil, err
	}
	if m.Track != runner.RecallName {
		return nil, fmt.Errorf("%s is a run of %q, and plans need the free answers of `rrbench run`", dir, m.Track)
	}
	r := &Recalled{dir: dir, recordings: m.Pins[store.RecordingsPin], queries: map[string]*task.Query{}, rows: map[store.Cell]store.Row{}}
	var names []string
	for _, each := range m.Setups {
		names = append(names, each.Name)
		if each.Name == setup || setup == "" && len(m.Setups) == 1 {
			r.Setup = each
		}
	}
	if r.Setup.Name == "" {
		return nil, fmt.Errorf("choose whose answers in %s to act on, with --from-setup and one of %q", dir, names)
	}
	for _, method := range m.Methods {
		if method.Plugin() {
			r.Plugins = append(r.Plugins, method.Spec())
		} else {
			r.Methods = append(r.Methods, method.Name)
		}
	}
	return r, r.load(s)
}

func (r *Recalled) load(s *store.Store) error {
	rows, err := s.Rows()
	if err != nil {
		return err
	}
	queries, err := s.Queries()
	if err != nil {
		return err
	}
	asked, hashes := map[string]bool{}, []string{}
	for _, row := range rows {
		if row.Setup != r.Setup.Name {
			continue
		}
		if row.Error == store.NotRun {
			return fmt.Errorf("%s is not finished; run its command again first", r.dir)
		}
		row.Setup = ""
		r.rows[row.Cell], asked[row.Query] = row, true
		if row.Status.Scored() {
			hashes = append(hashes, store.Hash(fmt.Append(nil, row.Cell, row.Reply)))
		}
		r.repeats = max(r.repeats, row.Repeat+1)
	}
	if len(hashes) == 0 {
		return fmt.Errorf("%s holds no answers", r.dir)
	}
	for _, q := range queries {
		if asked[q.ID] {
			r.queries[q.ID] = q
		}
	}
	slices.Sort(hashes)
	r.hash = fmt.Sprintf("%d from %s (%.12s)", len(hashes), r.Setup.Name, store.Hash([]byte(strings.Join(hashes, ""))))
	return nil
}

// row gives a method's own row. Repeat n acts on the answer of repeat n, going round again
// if that run had fewer, so that nothing can pick the best.
func (r *Recalled) row(c store.Cell) (store.Row, bool) {
	row, ok := r.rows[store.Cell{Query: c.Query, Method: c.Method, Repeat: c.Repeat % r.repeats}]
	return row, ok
}

// reply fails for a row with no score. To leave its cell out would judge the method on its survivors.
func (r *Recalled) reply(c store.Cell) (string, error) {
	row, _ := r.row(c)
	if !row.Status.Scored() {
		return "", fmt.Errorf("%s has no answer to act on (%s); finish that run, and act on it with a new --out", r.dir, row.Status)
	}
	return row.Reply, nil
}

// answered keeps the queries that were asked, and refuses answers to other questions.
func (r *Recalled) answered(d *dataset.Dataset, all []*task.Query) (kept []*task.Query, err error) {
	hash, err := d.Hash()
	if err != nil {
		return nil, err
	}
	if !strings.HasPrefix(hash, r.recordings) {
		return nil, fmt.Errorf("%s was run on other recordings than those of %s", r.dir, d.Dir)
	}
	for _, q := range all {
		asked := r.queries[q.ID]
		if asked == nil {
			continue
		}
		if !store.SameQuestion(asked, q) {
			return nil, fmt.Errorf("query %s has changed since %s answered it; make that run again", q.ID, r.dir)
		}
		kept = append(kept, q)
	}
	return kept, nil
}
