package harness

import (
	"cmp"
	"slices"
	"strings"

	"rrbench/internal/core/journal"
	"rrbench/internal/memory/method"
	"rrbench/internal/model"
)

func (s Settings) preset() preset { return presets[strings.ToLower(s.Input)] }

// windows covers a recording up to the query frame.
func (s Settings) windows(j *journal.Journal, query int) []journal.Window {
	frames := cmp.Or(s.Frames, s.preset().frames)
	if !s.FollowSegments {
		return j.Windows(journal.Sampling{Seconds: s.Window, PerWindow: frames}, query)
	}
	ends := []int{query}
	for _, segment := range j.Segments {
		ends = append(ends, min(segment.End, query))
	}
	slices.Sort(ends)
	var windows []journal.Window
	start := 0
	for _, end := range slices.Compact(ends) {
		w := journal.Window{Start: start, End: end}
		for i := range frames {
			w.Frames = append(w.Frames, start+i*(end+1-start)/frames)
		}
		if end == query {
			w.Frames = append(w.Frames, query)
		}
		w.Frames = slices.Compact(w.Frames)
		windows, start = append(windows, w), end+1
	}
	return windows
}

// window gives a method its share of a stretch, and no more.
func (m *Memory) window(span journal.Window) method.Window {
	j := m.journal
	within := func(frame int) bool { return span.Start <= frame && frame <= span.End }
	w := method.Window{Start: j.Time(span.Start), End: j.Time(span.End), Pictures: m.pictures(span.Frames), Utterances: m.heard(span.Start, span.End)}
	for _, e := range j.Events {
		if m.method.Events && within(e.Frame) && e.Action != journal.Shift {
			w.Events = append(w.Events, method.Event{T: j.Time(e.Frame), Event: e})
		}
	}
	for _, segment := range j.Segments {
		if m.method.Segments && within(segment.End) {
			w.SegmentEnds = append(w.SegmentEnds, m.picture(m.camera, segment.End))
		}
	}
	return w
}

// heard lists what was said between two frames, both included.
func (m *Memory) heard(start, end int) []journal.Utterance {
	var heard []journal.Utterance
	for _, u := range m.journal.Utterances {
		if frame := max(0, m.journal.Frame(u.T)); bool(m.harness.settings.Speech) && start <= frame && frame <= end {
			heard = append(heard, u)
		}
	}
	return heard
}

func (m *Memory) picture(camera string, frame int) model.Picture {
	return model.Picture{Context: m.journal.Context, Camera: camera, Frame: frame, T: m.journal.Time(frame)}
}

func (m *Memory) pictures(frames []int) []model.Picture {
	pictures := make([]model.Picture, len(frames))
	for i, frame := range frames {
		pictures[i] = m.picture(m.camera, frame)
	}
	return pictures
}
