// Package store keeps a run in one SQLite file: its settings, calls, memories and rows.
//
// These invariants make a run safe to kill at any moment:
//
//  1. One process writes. It holds a lock that the system frees when it dies.
//  2. Every change is one transaction.
//  3. A reply is stored before anybody sees it, under a key made of the model and the whole
//     request. Work is a function of replies, so resuming is replaying, and only calls in
//     flight are paid for twice. Those are counted before they are sent.
//  4. A call that was answered, or cut off at the same output cap, is replayed. Any other is
//     kept and billed, and asked again.
//  5. Every planned cell has exactly one row from the start, so none is lost or doubled.
//  6. A row holds the raw reply, never a score.
//  7. Whatever shapes a request is pinned, and a pin never changes under an answered call.
//  8. After a failed write no further call is made.
package store

import (
	"cmp"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"sync"

	lru "github.com/hashicorp/golang-lru/v2"
	"github.com/klauspost/compress/zstd"

	"rrbench/internal/sys/folder"
)

const (
	// Version is the format of the file. It is kept as SQLite's user_version.
	Version  = 2
	fileName = folder.RunFile
	logName  = fileName + "-wal"
	// Requests repeat a few prompts, and a delta needs the text before it, so the latest are kept at hand.
	recentTexts = 128
)

const schema = `
CREATE TABLE manifest (json TEXT NOT NULL);
CREATE TABLE queries (id TEXT NOT NULL UNIQUE, json TEXT NOT NULL);
CREATE TABLE blobs (key TEXT NOT NULL UNIQUE, zstd BLOB NOT NULL);
CREATE TABLE calls (
	key TEXT NOT NULL, at INTEGER NOT NULL, memory TEXT NOT NULL, outcome TEXT NOT NULL, cost REAL,
	pictures INTEGER NOT NULL, input INTEGER, output INTEGER, took INTEGER NOT NULL, body TEXT NOT NULL,
	UNIQUE (key, at));
CREATE TABLE windows (
	memory TEXT NOT NULL, first INTEGER NOT NULL, last INTEGER NOT NULL, cut INTEGER NOT NULL, unread INTEGER NOT NULL,
	calls TEXT NOT NULL, state TEXT NOT NULL, text TEXT NOT NULL, chapter INTEGER NOT NULL,
	UNIQUE (memory, first, last, cut));
CREATE TABLE rows (
	query TEXT NOT NULL, method TEXT NOT NULL, setup TEXT NOT NULL, repeat INTEGER NOT NULL,
	status TEXT NOT NULL, error TEXT NOT NULL, reply TEXT NOT NULL, memory TEXT NOT NULL,
	calls TEXT NOT NULL, trace TEXT NOT NULL, memory_tokens INTEGER, cut_tokens INTEGER NOT NULL,
	UNIQUE (query, method, setup, repeat));` + pendingTable

// Store reads a run, which may be in progress. It is safe for concurrent use.
type Store struct {
	Dir string
	// fixed says that the connection is never replaced.
	fixed   bool
	decoder *zstd.Decoder
	recent  *lru.Cache[Key, string]

	mu sync.RWMutex
	*connection
}

func newStore(dir string, c *connection) *Store {
	recent, _ := lru.New[Key, string](recentTexts)                            // the size is valid
	decoder, _ := zstd.NewReader(nil, zstd.WithDecoderMaxMemory(largestBlob)) // and so is the option
	return &Store{Dir: dir, connection: c, decoder: decoder, recent: recent}
}

// IsRun tells whether a folder holds a run.
func IsRun(dir string) bool { return folder.Run.At(dir) }

// ErrNeverStarted is wrapped by Open for a run that was killed before it had a plan.
var ErrNeverStarted = errors.New("a run that never started")

// Open opens a run for reading. The folder may be read-only.
func Open(dir string) (*Store, error) {
	if err := folder.Want(dir, folder.Run); err != nil {
		return nil, err
	}
	c, err := connectToRead(dir)
	if err != nil {
		return nil, err
	}
	if c.version == 0 {
		return nil, errors.Join(fmt.Errorf("%s holds %w; run the same command again", dir, ErrNeverStarted), c.close())
	}
	return newStore(dir, c), nil
}

// OpenFrozen opens a run as it stands, so that what is read of one in progress fits together. Close it soon.
func OpenFrozen(dir string) (*Store, error) {
	s, err := Open(dir)
	if err != nil {
		return nil, err
	}
	s.fixed = true
	s.db.SetMaxOpenConns(1) // so every query is in this transaction, until Close
	if _, err := s.db.Exec(`BEGIN; SELECT count(*) FROM manifest`); err != nil {
		return nil, errors.Join(s.damaged(err), s.Close())
	}
	return s, nil
}

// Close lets go of the file.
func (s *Store) Close() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.close()
}

// each runs a query and visits its results one at a time. A visit must not use the store.
func each[T any](s *Store, scan func(*sql.Rows, *T) error, visit func(T), query string, args ...any) error {
	if err := s.follow(false); err != nil {
		return err
	}
	s.mu.RLock()
	defer s.mu.RUnlock()
	rows, err := s.db.Query(query, args...)
	if err != nil {
		return s.damaged(err)
	}
	defer rows.Close()
	for rows.Next() {
		var result T
		if err := scan(rows, &result); err != nil {
			return s.damaged(err)
		}
		visit(result)
	}
	return s.damaged(rows.Err())
}

func list[T any](s *Store, scan func(*sql.Rows, *T) error, query string, args ...any) (all []T, err error) {
	err = each(s, scan, func(result T) { all = append(all, result) }, query, args...)
	return all, err
}

// one gives a query's only result.
func one[T any](s *Store, scan func(*sql.Rows, *T) error, query string, args ...any) (only T, err error) {
	all, err := list(s, scan, query, args...)
	if err != nil || len(all) == 0 {
		return only, cmp.Or(err, s.damaged(sql.ErrNoRows))
	}
	return all[0], nil
}

// names keeps one copy of each text that many records repeat.
type names map[string]string

func (n names) share(text string) string {
	if known, ok := n[text]; ok {
		return known
	}
	n[text] = text
	return text
}

func scanValue[T any](rows *sql.Rows, into *T) error { return rows.Scan(into) }

func scanJSON[T any](rows *sql.Rows, into *T) error {
	var text []byte
	if err := rows.Scan(&text); err != nil {
		return err
	}
	return json.Unmarshal(text, into)
}

func (s *Store) damaged(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("cannot read the run in %s: %w", s.Dir, err)
}
