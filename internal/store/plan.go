package store

import (
	"bytes"
	"database/sql"
	"encoding/json"
	"fmt"

	"rrbench/internal/task"
)

// Plan starts or extends the run, and gives every new cell a row that waits to be run. Truths
// and flags are replaced. A changed pin or question is refused, and nothing is written, unless
// no call was ever answered: a mistyped address must not spoil the folder.
func (w *Writer) Plan(m Manifest, queries []*task.Query, cells []Cell) error {
	var changes []change
	if !w.fresh {
		old, err := w.Manifest()
		if err != nil {
			return err
		}
		conflicts, err := w.conflicts(old, m, queries)
		if err != nil {
			return err
		}
		var begun bool
		if err := w.db.QueryRow(`SELECT EXISTS (SELECT 1 FROM calls WHERE outcome = 'answered')
			OR EXISTS (SELECT 1 FROM rows WHERE status IN ('ok', 'unparsed'))`).Scan(&begun); err != nil {
			return w.damaged(err)
		}
		switch {
		case len(conflicts) == 0:
			m = m.extend(old)
		case begun:
			return fmt.Errorf("%s was made differently: %s. Undo that to resume it, or choose a new --out", w.Dir, Few(conflicts, "; "))
		default:
			changes = []change{once(`DELETE FROM rows`), once(`DELETE FROM windows`), once(`DELETE FROM queries`)}
		}
	}
	planned, err := planChanges(m, queries, cells)
	if err != nil {
		return err
	}
	return w.write(nil, append(changes, planned...)...)
}

func planChanges(m Manifest, queries []*task.Query, cells []Cell) ([]change, error) {
	manifest, err := json.Marshal(m)
	if err != nil {
		return nil, err
	}
	copies := change{sql: `INSERT INTO queries VALUES (?, ?) ON CONFLICT (id) DO UPDATE SET json = excluded.json`}
	for _, q := range queries {
		text, err := json.Marshal(q)
		if err != nil {
			return nil, err
		}
		copies.args = append(copies.args, []any{q.ID, string(text)})
	}
	rows := change{sql: `INSERT OR IGNORE INTO rows VALUES (?, ?, ?, ?, 'error', '` + NotRun + `', '', '', '', '')`}
	for _, c := range cells {
		rows.args = append(rows.args, []any{c.Query, c.Method, c.Setup, c.Repeat})
	}
	return []change{once(`DELETE FROM manifest`), once(`INSERT INTO manifest VALUES (?)`, string(manifest)), copies, rows}, nil
}

// conflicts lists what keeps the stored rows from standing beside new ones.
func (s *Store) conflicts(old, now Manifest, queries []*task.Query) ([]string, error) {
	conflicts := Changes(old.identity(), now.identity())
	if len(conflicts) == 0 {
		conflicts = Changes(old.Pins, now.Pins)
	}
	asked, err := list(s, func(rows *sql.Rows, q *task.Query) error { return scanJSON(rows, q) },
		`SELECT json FROM queries WHERE id IN (SELECT query FROM rows WHERE error != ?)`, NotRun)
	byID := map[string]*task.Query{}
	for _, q := range queries {
		byID[q.ID] = q
	}
	for _, was := range asked {
		if q := byID[was.ID]; q != nil && !SameQuestion(&was, q) {
			conflicts = append(conflicts, fmt.Sprintf("the question of query %s has changed", q.ID))
		}
	}
	return conflicts, err
}

func (m Manifest) identity() map[string]string {
	shard := ""
	if m.Shards > 0 {
		shard = fmt.Sprintf("%d/%d", m.Shard, m.Shards)
	}
	return map[string]string{"the track": m.Track, "--shard": shard}
}

// SameQuestion tells whether a reply to one query is a reply to the other.
func SameQuestion(a, b *task.Query) bool {
	// As JSON, an empty list equals an absent one.
	first, _ := json.Marshal(a.Question())
	second, _ := json.Marshal(b.Question())
	return a.Context == b.Context && bytes.Equal(first, second)
}
