package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"iter"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/gofrs/flock"
	lru "github.com/hashicorp/golang-lru/v2"
	"github.com/klauspost/compress/zstd"
)

const (
	lockName   = fileName + ".lock"
	keptBlobs  = 4096
	keptSeries = 512
	// lockPatience outlasts a look by ActivityOf.
	lockPatience = time.Second
)

// ErrWrite is wrapped by the error of a failed write, and of every write after it.
var ErrWrite = errors.New("cannot write the run")

// Writer is the one process that may change a run. It is safe for concurrent use.
type Writer struct {
	*Store
	lock    *flock.Flock
	encoder *zstd.Encoder
	kept    *lru.Cache[Key, bool]     // blobs lately written, which need not be compressed again
	latest  *lru.Cache[string, *blob] // by series

	mu         sync.Mutex
	statements map[string]*sql.Stmt
	failed     error
}

// Create opens a run for writing. The folder must be new, empty or a run.
func Create(dir string) (*Writer, error) {
	if err := CanHold(dir); err != nil {
		return nil, err
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, err
	}
	lock := flock.New(filepath.Join(dir, lockName))
	ctx, stop := context.WithTimeout(context.Background(), lockPatience)
	defer stop()
	switch locked, err := lock.TryLockContext(ctx, lockPatience/20); {
	case err != nil && !errors.Is(err, context.DeadlineExceeded):
		return nil, fmt.Errorf("%w in %s: %w", ErrWrite, dir, err)
	case !locked:
		return nil, fmt.Errorf("another rrbench is writing to %s; wait for it, or choose another --out", dir)
	}
	c, err := connect(dir, "_txlock=immediate&_pragma=synchronous(NORMAL)&_pragma=wal_autocheckpoint(4000)")
	if err != nil {
		return nil, errors.Join(err, lock.Close())
	}
	c.db.SetMaxOpenConns(1)
	w := &Writer{Store: newStore(dir, c), lock: lock, statements: map[string]*sql.Stmt{}}
	w.fixed = true
	w.kept, _ = lru.New[Key, bool](keptBlobs) // these sizes and options are valid
	w.latest, _ = lru.New[string, *blob](keptSeries)
	w.encoder, _ = zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithEncoderConcurrency(2), zstd.WithWindowSize(1<<18))
	err = os.WriteFile(filepath.Join(dir, hostName), thisHost(), 0o666)
	if err == nil {
		_, err = c.db.Exec(`PRAGMA journal_mode = WAL`)
	}
	if err != nil {
		return nil, errors.Join(w.fail(err), w.Close())
	}
	return w, nil
}

// CanHold refuses a folder that is not new, empty or a run.
func CanHold(dir string) error {
	entries, err := os.ReadDir(dir)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return fmt.Errorf("%s cannot hold a run: %w; choose another --out", dir, err)
	}
	for _, entry := range entries {
		if name := entry.Name(); name != lockName && name != hostName && !strings.HasPrefix(name, ".") && !IsRun(dir) {
			return fmt.Errorf("%s holds something other than a run (%s); give --out a new or empty folder", dir, name)
		}
	}
	return nil
}

// Close folds the log into the file, so that a run at rest is one file, and frees the lock.
func (w *Writer) Close() error {
	// A reader or a full disk prevents this. The log then stays, and nothing is lost.
	if _, err := w.db.Exec(`PRAGMA busy_timeout = 0; PRAGMA journal_mode = DELETE`); err == nil {
		_ = os.Remove(filepath.Join(w.Dir, hostName)) // left there, it only makes other hosts copy the run
	}
	return errors.Join(w.Store.Close(), w.lock.Close())
}

func (w *Writer) fail(err error) error {
	w.failed = fmt.Errorf("%w in %s: %w; what was stored is safe, so make room and run the same command again", ErrWrite, w.Dir, err)
	return w.failed
}

// change is a statement and the arguments of each time that it runs.
type change struct {
	sql  string
	args iter.Seq[[]any]
}

func once(sql string, args ...any) change { return change{sql, slices.Values([][]any{args})} }

// forEach runs a statement once for each item, without holding all their arguments at once.
func forEach[T any](sql string, items []T, args func(T) []any) change {
	return change{sql, func(yield func([]any) bool) {
		for _, item := range items {
			if !yield(args(item)) {
				return
			}
		}
	}}
}

// write stores the texts and makes the changes, all or none.
func (w *Writer) write(texts blobs, changes ...change) error {
	maps.DeleteFunc(texts, func(key Key, _ *blob) bool {
		_, kept := w.kept.Get(key)
		return kept
	})
	var compressed [][]any
	for key, b := range texts {
		compressed = append(compressed, []any{key, w.compress(b)})
	}
	insert := change{`INSERT OR IGNORE INTO blobs VALUES (?, ?)`, slices.Values(compressed)}
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.failed != nil {
		return w.failed
	}
	if err := w.transact(append(changes, insert)); err != nil {
		return w.fail(err)
	}
	for key, b := range texts {
		w.kept.Add(key, true)
		if b.series != "" { // only now, so that a delta's base is always in the file before it
			w.latest.Add(b.series, b)
		}
	}
	return nil
}

func (w *Writer) transact(changes []change) error {
	if w.version == Version {
		if err := w.prepare(changes); err != nil {
			return err
		}
	}
	tx, err := w.db.Begin()
	if err != nil {
		return err
	}
	defer tx.Rollback() //nolint:errcheck // after a commit there is nothing to roll back
	if w.version < Version {
		if _, err := tx.Exec(fmt.Sprintf("%s PRAGMA user_version = %d", upgrades[w.version], Version)); err != nil {
			return err
		}
	}
	for _, c := range changes {
		if err := w.apply(tx, c); err != nil {
			return err
		}
	}
	w.version = Version
	return tx.Commit()
}

func (w *Writer) prepare(changes []change) error {
	for _, c := range changes {
		if w.statements[c.sql] == nil {
			statement, err := w.db.Prepare(c.sql) //nolint:sqlclosecheck // closed with the database
			if err != nil {
				return err
			}
			w.statements[c.sql] = statement
		}
	}
	return nil
}

// statement prepares on the spot in the transaction that makes the tables. The caller closes it.
func (w *Writer) statement(tx *sql.Tx, query string) (*sql.Stmt, error) {
	if prepared := w.statements[query]; prepared != nil {
		return tx.Stmt(prepared), nil
	}
	return tx.Prepare(query)
}

func (w *Writer) apply(tx *sql.Tx, c change) error {
	statement, err := w.statement(tx, c.sql) //nolint:sqlclosecheck // closed just below
	if err != nil {
		return err
	}
	defer statement.Close()
	for args := range c.args {
		if _, err := statement.Exec(args...); err != nil {
			return err
		}
	}
	return nil
}
