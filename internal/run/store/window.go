package store

import (
	"cmp"
	"database/sql"
	"encoding/json"
	"math"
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
	// State is what this window wrote, in the method's own JSON.
	State json.RawMessage
	// Text is what the memory holds about the frames from Chapter to End. The function Text adds the earlier chapters.
	Text    string
	Chapter int
}

// MemoryName names the memory that a method keeps of a context under a setup. Setups that differ
// only in their reader share it.
func MemoryName(context, method string, s Setup) string {
	return strings.Join([]string{context, method, s.Writer, s.Shown()}, " | ")
}

// PutWindow stores a memory after a window.
func (w *Writer) PutWindow(memory string, win Window) error {
	texts := blobs{}
	state, text := texts.add("state | "+memory, win.State), texts.add("text | "+memory, []byte(win.Text))
	return w.write(texts, once(`INSERT OR REPLACE INTO windows VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)`,
		memory, win.Start, win.End, win.Cut, win.Unread, strings.Join(win.Calls, " "), state, text, win.Chapter))
}

// Windows gives all that was written of a memory, by start and then end. Each cut adds a
// short window beside the whole one with the same start.
func (s *Store) Windows(memory string) ([]Window, error) { return s.WindowsIn(memory, 0, math.MaxInt) }

// WindowsIn gives the windows that end from one frame to before another, and the whole one that they build on.
func (s *Store) WindowsIn(memory string, from, to int) ([]Window, error) {
	table, err := s.table("windows")
	if err != nil {
		return nil, err
	}
	type stored struct {
		Window
		calls, stateKey, textKey string
		state, text              []byte
	}
	all, err := list(s, func(rows *sql.Rows, w *stored) error {
		return rows.Scan(&w.Start, &w.End, &w.Cut, &w.Unread, &w.Chapter, &w.calls, &w.stateKey, &w.textKey, &w.state, &w.text)
	}, `SELECT first, last, cut, unread, chapter, calls, state, text, (SELECT zstd FROM blobs WHERE key = state), (SELECT zstd FROM blobs WHERE key = text)
		FROM `+table+` WHERE memory = ?1 AND last < ?3
		AND last >= (SELECT coalesce(max(last), 0) FROM `+table+` WHERE memory = ?1 AND NOT cut AND last < ?2)
		ORDER BY first, last, cut`, memory, from, to)
	windows := make([]Window, len(all))
	for i, w := range all {
		state, stateErr := s.decompress(w.stateKey, w.state)
		text, textErr := s.decompress(w.textKey, w.text)
		w.Calls, w.State, w.Text = strings.Fields(w.calls), []byte(state), text
		windows[i], err = w.Window, cmp.Or(err, stateErr, textErr)
	}
	return windows, err
}

// Text gives what a memory holds after the last of its windows, in the chapters from a frame on.
func Text(windows []Window, from int) string {
	var chapters []string
	next := math.MaxInt
	for i := len(windows) - 1; i >= 0 && windows[i].End >= from; i-- {
		if w := windows[i]; i == len(windows)-1 || !w.Cut && w.End < next {
			chapters, next = append(chapters, w.Text), w.Chapter
		}
	}
	slices.Reverse(chapters)
	return strings.Join(slices.DeleteFunc(chapters, func(text string) bool { return text == "" }), "\n")
}

// Unread counts, for each memory that has any, the windows whose writer's reply could not be read.
func (s *Store) Unread() (map[string]int, error) {
	counts := map[string]int{}
	return counts, each(s, scanValue[string], func(memory string) { counts[memory]++ }, `SELECT memory FROM windows WHERE unread`)
}

// Branch picks, from a memory's windows, those that lead to a query frame.
func Branch(windows []Window, frame int) []Window {
	return slices.DeleteFunc(slices.Clone(windows), func(w Window) bool { return w.End > frame || w.Cut != (w.End == frame) })
}
