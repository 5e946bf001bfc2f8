package store

import (
	"os"
	"path/filepath"
	"slices"

	"rrbench/internal/model"
)

// pendingTable holds the paid calls in flight. Those of a process that died stay there.
const pendingTable = `CREATE TABLE pending (key TEXT NOT NULL, at INTEGER NOT NULL, presumed REAL NOT NULL, UNIQUE (key, at));`

// PutPending counts an attempt at its presumed cost, until PutCall says what became of it. A cost of 0 takes that back.
func (w *Writer) PutPending(c Call) error {
	if c.Presumed == 0 {
		return w.write(nil, settle(c))
	}
	return w.write(nil, once(`INSERT OR REPLACE INTO pending VALUES (?, ?, ?)`, c.Key, c.At.UnixNano(), c.Presumed))
}

func settle(c Call) change {
	return once(`DELETE FROM pending WHERE key = ? AND at = ?`, c.Key, c.At.UnixNano())
}

// Sync makes all writes so far outlast the machine. Unlike SQLite's own, it holds up no other write.
func (w *Writer) Sync() error {
	log, err := os.OpenFile(filepath.Join(w.Dir, logName), os.O_WRONLY, 0)
	if err == nil {
		defer log.Close()
		err = log.Sync()
	}
	if err == nil {
		return nil
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.fail(err)
}

// Charged is what counts against a cap: every known cost, and what is presumed for the others.
// Cost prices a call that had no price when it was made, and may give nil.
func (s *Store) Charged(cost func(identity string, used model.Usage) *float64) (float64, error) {
	charged, err := one(s, scanValue[float64], `SELECT total(cost) FROM calls`)
	if err != nil {
		return 0, err
	}
	lost, err := s.Lost()
	if err != nil {
		return 0, err
	}
	err = each(s, s.scanBody, func(b body) {
		if known := cost(b.Model, b.Reply.Usage); known != nil {
			b.Presumed = *known
		}
		charged += b.Presumed
	}, selectBodies+`WHERE cost IS NULL`)
	return charged + lost, err
}

// Lost is what is presumed for the calls whose replies have not come. No bill includes it.
func (s *Store) Lost() (float64, error) {
	pending, err := s.table("pending")
	if err != nil {
		return 0, err
	}
	lost, err := one(s, scanValue[float64], `SELECT total(presumed) FROM `+pending)
	if err != nil {
		return 0, err
	}
	err = each(s, s.scanBody, func(b body) { lost += b.Presumed }, selectBodies+`WHERE outcome = 'error' AND cost = 0`)
	return lost, err
}

// LowestCap gives the lowest of some caps, where 0 is no cap.
func LowestCap(caps ...float64) float64 {
	caps = slices.DeleteFunc(slices.Clone(caps), func(c float64) bool { return c == 0 })
	if len(caps) == 0 {
		return 0
	}
	return slices.Min(caps)
}
