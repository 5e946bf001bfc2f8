package explain

import (
	"encoding/json"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"rrbench/internal/core/journal"
	"rrbench/internal/model"
	"rrbench/internal/run/results"
	"rrbench/internal/run/store"
	"rrbench/internal/sys/lists"
)

// contents is what a memory, or a request, holds.
type contents struct {
	lines    []string
	notes    []note
	pictures []model.Picture
}

// memory is one method's memory as of one query frame.
type memory struct {
	// final is what it holds, and ever all that it has held.
	final, ever contents
	windows     []store.Window
	// lastHeld gives, for each line and each kept frame, the last of the windows that has it.
	lastHeld map[string]int
	lastKept map[int]int
	// watched says that a writer looked at every window.
	watched bool
}

var keptLine = regexp.MustCompile(`^\[(?:t=([\d.]+)s|([\w :]+))\] frame (\d+)$`)

// Kept reads a line of a memory's text that stands for a picture. It lacks its context and camera.
func Kept(line string) (model.Picture, bool) {
	if !strings.Contains(line, "] frame ") {
		return model.Picture{}, false
	}
	m := keptLine.FindStringSubmatch(line)
	if m == nil {
		return model.Picture{}, false
	}
	t, _ := strconv.ParseFloat(m[1], 64)
	if clock, ok := journal.ParseClock(m[2]); ok {
		t = clock
	}
	frame, err := strconv.Atoi(m[3])
	return model.Picture{Frame: frame, T: t}, err == nil
}

// Camera tells which camera a memory's pictures are from.
func Camera(j *journal.Journal, windows []store.Window) string {
	for _, w := range windows {
		var pictures []model.Picture
		if json.Unmarshal(w.State, &pictures) == nil && len(pictures) > 0 && pictures[0].Camera != "" {
			return pictures[0].Camera
		}
	}
	return j.MainCamera()
}

// Lines splits a memory's text, leaving out what is blank.
func Lines(text string) []string {
	var lines []string
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		if line != "" {
			lines = append(lines, line)
		}
	}
	return lines
}

// memory reads the memory that a row drew on.
func (e *inspection) memory(row *results.Row, frame int) *memory {
	key := memoryKey{row.Memory, frame}
	if m := e.memories[key]; m != nil {
		return m
	}
	if _, ok := e.windows[row.Memory]; !ok && row.Memory != "" {
		windows, err := e.store.Windows(row.Memory)
		e.windows[row.Memory] = windows
		e.fail(err)
	}
	m := &memory{windows: store.Branch(e.windows[row.Memory], frame), watched: e.run.Manifest.Method(row.ID.Method).Plugin()}
	final := Lines(store.Text(m.windows, 0))
	m.ever.notes = make([]note, 0, len(final))
	m.lastHeld, m.lastKept = make(map[string]int, len(final)), map[int]int{}
	written := make(map[string]float64, len(final))
	for i, w := range m.windows {
		m.watched = m.watched || len(w.Calls) > 0
		for _, line := range Lines(w.Text) {
			m.lastHeld[line] = i
			if _, known := written[line]; !known {
				written[line] = e.time(w.End)
				e.add(&m.ever, line, written[line])
			}
		}
	}
	for _, line := range final {
		m.lastHeld[line] = len(m.windows)
	}
	if e.livedIn && !slices.ContainsFunc(m.ever.lines, func(line string) bool { return m.lastHeld[line] < len(m.windows) }) && m.ever.pictures == nil {
		m.final, final = m.ever, nil // a long log that has lost nothing is read once
	}
	for _, line := range final {
		e.add(&m.final, line, written[line])
	}
	if len(m.ever.pictures) > 0 {
		for line, i := range m.lastHeld {
			if picture, ok := Kept(line); ok {
				m.lastKept[picture.Frame] = i
			}
		}
		camera := Camera(e.journal, m.windows)
		for _, pictures := range [][]model.Picture{m.ever.pictures, m.final.pictures} {
			for i := range pictures {
				pictures[i].Context, pictures[i].Camera = e.id, camera
			}
		}
	}
	if !m.watched { // such pictures are picked at recall, so none is ever lost
		m.ever.pictures = m.final.pictures
	}
	e.memories[key] = m
	return m
}

// since keeps what a memory has held from one of its windows on.
func (m *memory) since(window int, ever contents) contents {
	return contents{
		lines:    lists.Where(ever.lines, func(line string) bool { return m.lastHeld[line] >= window }),
		notes:    lists.Where(ever.notes, func(n note) bool { return m.lastHeld[n.line] >= window }),
		pictures: lists.Where(ever.pictures, func(p model.Picture) bool { return m.lastKept[p.Frame] >= window }),
	}
}

type memoryKey struct {
	name  string
	frame int
}

// add takes in a line that was written at a time.
func (e *inspection) add(c *contents, line string, written float64) {
	if picture, ok := Kept(line); ok {
		c.pictures = append(c.pictures, picture)
		return
	}
	notes, known := e.readings[line]
	if !known {
		notes = readLine(e.vocab, line)
		for i, n := range notes { // a colour names a room only where the household's words have it
			if !slices.Contains(e.journal.Rooms, n.Where.Room) {
				notes[i].Where.Room = journal.ParseThing(n.Where.Room).Category
			}
		}
		e.readings[line] = notes
	}
	c.lines = append(c.lines, line)
	for _, n := range notes {
		n.line = line
		if n.vague {
			n.T = written
		}
		c.notes = append(c.notes, n)
	}
}

// request gives the first of some calls, which holds all that a model was shown.
func (e *inspection) request(keys []store.Key) model.Request {
	if len(keys) == 0 {
		return model.Request{}
	}
	calls, err := e.store.Calls(keys[0])
	e.fail(err)
	if len(calls) == 0 {
		return model.Request{}
	}
	return calls[0].Request
}

// asked gives the request for a row's answer, which holds all that earlier turns showed, without any second try.
func (e *inspection) asked(row *results.Row) model.Request {
	req := e.request(row.Calls[max(0, len(row.Calls)-1):])
	if again := slices.IndexFunc(req.Parts, func(p model.Part) bool { return p.Kind == model.Said }); again >= 0 {
		req.Parts = req.Parts[:again]
	}
	return req
}

// given is what reached a row's reader from its memory.
func (e *inspection) given(row *results.Row, frame int) contents {
	var c contents
	for _, part := range e.asked(row).Parts {
		if part.Kind == model.Memory || part.Kind == model.Frame {
			for _, line := range Lines(part.Text) {
				e.add(&c, line, e.time(frame))
			}
		}
		if part.Picture != nil && part.Picture.Frame != frame {
			c.pictures = append(c.pictures, *part.Picture)
		}
	}
	return c
}

// shown lists the new pictures that a writer was shown in a window.
func (e *inspection) shown(w store.Window) []model.Picture {
	var pictures []model.Picture
	if len(w.Calls) == 0 { // a plug-in with eyes of its own
		for _, frame := range e.journal.Sampled(w.End) {
			pictures = append(pictures, model.Picture{Context: e.id, Camera: e.journal.MainCamera(), Frame: frame, T: e.time(frame)})
		}
	} else if pictures = e.requested[w.Calls[0]]; pictures == nil {
		for _, part := range e.request(w.Calls).Parts {
			if part.Picture != nil {
				pictures = append(pictures, *part.Picture)
			}
		}
		e.requested[w.Calls[0]] = pictures
	}
	return lists.Where(pictures, func(p model.Picture) bool { return p.Frame >= w.Start })
}
