package store

import (
	"database/sql"
	"encoding/json"
	"slices"
	"strings"

	"rrbench/internal/journal"
)

// Window is a memory after one window of its recording. If the method's windows are
// independent, it holds that window's share alone.
type Window struct {
	journal.Window
	// Calls are the writer's requests for this window, in order.
	Calls []Key
	// State is the method's own JSON, and Text the same for people to read.
	State json.RawMessage
	Text  string
}

// PutWindow stores a memory after a window.
func (w *Writer) PutWindow(memory string, win Window) error {
	frames, _ := json.Marshal(win.Frames) // plain numbers
	texts := blobs{}
	return w.write(texts, once(`INSERT OR REPLACE INTO windows VALUES (?, ?, ?, ?, ?, ?, ?)`,
		memory, win.Start, win.End, string(frames), strings.Join(win.Calls, " "), texts.add(win.State), texts.add([]byte(win.Text))))
}

// Windows gives all that was written of a memory, by start and then end. Each cut adds a
// short window beside the whole one with the same start.
func (s *Store) Windows(memory string) ([]Window, error) {
	return list(s, func(rows *sql.Rows, w *Window) error {
		var calls string
		var frames, state, text []byte
		err := rows.Scan(&w.Start, &w.End, &frames, &calls, &state, &text)
		if err != nil {
			return err
		}
		if w.State, err = unpacker().DecodeAll(state, nil); err != nil {
			return err
		}
		if text, err = unpacker().DecodeAll(text, nil); err != nil {
			return err
		}
		w.Calls, w.Text = strings.Fields(calls), string(text)
		return json.Unmarshal(frames, &w.Frames)
	}, `SELECT first, last, frames, calls, (SELECT zstd FROM blobs WHERE key = state), (SELECT zstd FROM blobs WHERE key = text)
		FROM windows WHERE memory = ? ORDER BY first, last, length(frames)`, memory)
}

// Branch picks, from a memory's windows, those that lead to a query frame.
func Branch(windows []Window, frame int) []Window {
	var branch []Window
	for _, w := range windows {
		last := len(branch) - 1
		switch {
		case w.End > frame, w.End == frame && !slices.Contains(w.Frames, frame):
		case last < 0 || branch[last].Start != w.Start:
			branch = append(branch, w)
		case branch[last].End < w.End:
			branch[last] = w
		}
	}
	return branch
}
