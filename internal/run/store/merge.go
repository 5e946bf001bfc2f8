package store

import (
	"database/sql"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"rrbench/internal/data/task"
	"rrbench/internal/sys/lists"
)

// Merge joins the shards of a run into out, which may hold an earlier merge of them. It refuses
// runs that were made differently, and a set of shards with one missing or given twice.
func Merge(out string, dirs []string) (p Progress, err error) {
	var shards []shard
	defer func() {
		for _, s := range shards {
			s.Close()
		}
	}()
	var absent []error
	for _, dir := range dirs {
		if s, err := openShard(dir); err != nil {
			absent = append(absent, err)
		} else {
			shards = append(shards, s)
		}
	}
	if len(shards) == 0 {
		return p, errors.Join(absent...)
	}
	slices.SortStableFunc(shards, func(a, b shard) int { return a.manifest.Shard - b.manifest.Shard })
	whole, queries, err := match(shards)
	if err := errors.Join(append(absent, err)...); err != nil {
		return p, err
	}
	w, err := Create(out)
	if err != nil {
		return p, err
	}
	defer func() { err = errors.Join(err, w.Close()) }()
	if err := w.absorb(whole, queries, shards); err != nil {
		return p, err
	}
	return w.Progress()
}

type shard struct {
	*Store
	manifest Manifest
}

func openShard(dir string) (shard, error) {
	s, err := OpenFrozen(dir)
	if err != nil {
		return shard{}, err
	}
	m, err := s.Manifest()
	if err == nil && m.Shards == 0 {
		err = fmt.Errorf("%s is a whole run, and merge joins runs made with --shard; to set runs side by side, use compare", dir)
	}
	if err != nil {
		return shard{}, errors.Join(err, s.Close())
	}
	return shard{s, m}, nil
}

// differences lists what keeps the shard from joining those before it.
func (s shard) differences(whole Manifest, queries []*task.Query) ([]string, error) {
	own, err := s.Queries()
	whole.Shard = s.manifest.Shard
	found := Changes(whole.identity(), s.manifest.identity())
	if len(found) == 0 {
		found = Changes(whole.Pins, s.manifest.Pins)
	}
	for _, method := range s.manifest.Methods {
		found = append(found, Changes(whole.Method(method.Name).Pins, method.Pins)...)
	}
	selection := Changes(map[string]string{"the selection": whole.Selection}, map[string]string{"the selection": s.manifest.Selection})
	return slices.Concat(found, QueryChanges(queries, own), selection), err
}

// match checks that the runs are the shards of one, and gives its manifest and queries.
func match(shards []shard) (whole Manifest, queries []*task.Query, err error) {
	whole = shards[0].manifest
	if queries, err = shards[0].Queries(); err != nil {
		return whole, nil, err
	}
	found := map[int]string{}
	for _, s := range shards {
		m := s.manifest
		differences, err := s.differences(whole, queries)
		if err != nil {
			return whole, nil, err
		}
		if len(differences) > 0 {
			return whole, nil, fmt.Errorf("%s was made differently from %s: %s. If one is out of date, run it again as the other was run, which repeats no answered call",
				s.Dir, shards[0].Dir, lists.Few(differences, "; "))
		}
		if other, twice := found[m.Shard]; twice {
			return whole, nil, fmt.Errorf("%s and %s are both shard %d/%d; give each shard once", other, s.Dir, m.Shard, m.Shards)
		}
		m.MaxCost = LowestCap(whole.MaxCost, m.MaxCost)
		found[m.Shard], whole = s.Dir, m.extend(whole)
	}
	var missing []string
	for i := range whole.Shards {
		if found[i] == "" {
			missing = append(missing, strconv.Itoa(i)+"/"+strconv.Itoa(whole.Shards))
		}
	}
	if len(missing) > 0 {
		return whole, nil, fmt.Errorf("missing shard %s; run it with --shard and give its folder too", lists.Few(missing, ", "))
	}
	whole.Shard, whole.Shards, whole.ShardCap = 0, 0, 0
	return whole, queries, nil
}

// absorb plans every cell first, so that a merge cut short shows as unfinished. Rows come
// last, after the calls that they point to, and an unfinished one never replaces a finished one.
func (w *Writer) absorb(whole Manifest, queries []*task.Query, shards []shard) error {
	var cells []Cell
	for _, s := range shards {
		if err := s.EachRow(func(r Row) { cells = append(cells, r.Cell) }); err != nil {
			return err
		}
	}
	if err := w.Plan(whole, queries, cells); err != nil {
		return err
	}
	for _, s := range shards {
		for _, table := range [][2]string{
			{"blobs", `INSERT OR IGNORE INTO blobs VALUES (?, ?)`},
			{"calls", `INSERT OR IGNORE INTO calls VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`},
			{"pending", `INSERT OR IGNORE INTO pending VALUES (?, ?, ?)`},
			{"windows", `INSERT OR REPLACE INTO windows VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)`},
			{"rows", `UPDATE rows SET status = ?5, error = ?6, reply = ?7, memory = ?8, calls = ?9, trace = ?10, memory_tokens = ?11, cut_tokens = ?12
				WHERE query = ?1 AND method = ?2 AND setup = ?3 AND repeat = ?4 AND (?5 IN ` + scoredStatuses + ` OR NOT ` + scored + `)`},
		} {
			if err := w.copyTable(s.Store, table[0], table[1]); err != nil {
				return err
			}
		}
	}
	return w.write(nil, once(`DELETE FROM pending WHERE (key, at) IN (SELECT key, at FROM calls)`))
}

func (w *Writer) copyTable(from *Store, table, statement string) error {
	const batch = 2000
	table, err := from.table(table)
	if err != nil {
		return err
	}
	for after := int64(0); ; {
		records, err := list(from, func(rows *sql.Rows, record *[]any) error {
			columns, _ := rows.Columns() // Scan reports the same fault
			*record = make([]any, len(columns)-1)
			into := []any{&after}
			for i := range *record {
				into = append(into, &(*record)[i])
			}
			return rows.Scan(into...)
		}, `SELECT * FROM `+table+` WHERE rowid > ? ORDER BY rowid LIMIT ?`, after, batch)
		if err != nil || len(records) == 0 {
			return err
		}
		if err := w.write(nil, change{statement, slices.Values(records)}); err != nil {
			return err
		}
	}
}
