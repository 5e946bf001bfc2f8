package store

import (
	"database/sql"
	"encoding/json"
	"slices"
	"strings"
)

// Window is a memory after one window of its recording.
type Window struct {
	// Start and End are frames, both included.
	Start, End int
	// Cut marks a window that ends at a query frame: later windows do not build on it.
	Cut bool
	// Unread says that the writer's reply could not be read, even when asked again.
	Unread bool
	// Calls are the writer's requests for this window, in order.
	Calls []Key
	// State is what this window wrote, in the method's own JSON. Text is the whole memory so far.
	State json.RawMessage
	Text  string
}

// MemoryName names the memory that a method keeps of a context under a setup. Setups that differ
// only in their reader share it.
func MemoryName(context, method string, s Setup) string {
	return strings.Join([]string{context, method, s.Writer, s.Input}, " | ")
}

// PutWindow stores a memory after a window.
func (w *Writer) PutWindow(memory string, win Window) error {
	texts := blobs{}
	return w.write(texts, once(`INSERT OR REPLACE INTO windows VALUES (?, ?, ?, ?, ?, ?, ?, ?)`,
		memory, win.Start, win.End, win.Cut, win.Unread, strings.Join(win.Calls, " "), texts.add(win.State), texts.add([]byte(win.Text))))
}

// Windows gives all that was written of a memory, by start and then end. Each cut adds a
// short window beside the whole one with the same start.
func (s *Store) Windows(memory string) ([]Window, error) {
	return list(s, func(rows *sql.Rows, w *Window) error {
		var calls string
		var state, text []byte
		err := rows.Scan(&w.Start, &w.End, &w.Cut, &w.Unread, &calls, &state, &text)
		if err != nil {
			return err
		}
		if w.State, err = s.unpacker.DecodeAll(state, nil); err != nil {
			return err
		}
		text, err = s.unpacker.DecodeAll(text, nil)
		w.Calls, w.Text = strings.Fields(calls), string(text)
		return err
	}, `SELECT first, last, cut, unread, calls, (SELECT zstd FROM blobs WHERE key = state), (SELECT zstd FROM blobs WHERE key = text)
		FROM windows WHERE memory = ? ORDER BY first, last, cut`, memory)
}

// Unread counts, for each memory that has any, the windows whose writer's reply could not be read.
func (s *Store) Unread() (map[string]int, error) {
	memories, err := list(s, func(rows *sql.Rows, memory *string) error { return rows.Scan(memory) }, `SELECT memory FROM windows WHERE unread`)
	counts := map[string]int{}
	for _, memory := range memories {
		counts[memory]++
	}
	return counts, err
}

// Branch picks, from a memory's windows, those that lead to a query frame.
func Branch(windows []Window, frame int) []Window {
	return slices.DeleteFunc(slices.Clone(windows), func(w Window) bool { return w.End > frame || w.Cut != (w.End == frame) })
}
