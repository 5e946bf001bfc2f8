package harness

import (
	"cmp"
	"slices"
	"sort"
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
	for _, day := range j.Days {
		if day.Frame > 0 {
			ends = append(ends, min(day.Frame-1, query))
		}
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

// timelines give what a method may know of a recording between two frames, both included.
type timelines struct {
	heard    func(start, end int) []journal.Utterance
	events   func(start, end int) []journal.Event
	segments func(start, end int) []journal.Segment
}

func (m *Method) timelines(j *journal.Journal) timelines {
	said := timeline(bool(m.harness.settings.Speech), j.Utterances, func(u journal.Utterance) int { return max(0, j.Frame(u.T)) })
	return timelines{
		func(start, end int) []journal.Utterance { return j.Clocked(said(start, end)) },
		timeline(m.Events, j.Events, func(e journal.Event) int { return e.Frame }),
		timeline(m.Segments, j.Segments, func(s journal.Segment) int { return s.End }),
	}
}

// timeline finds items by frame without a pass over them all, and keeps their order.
func timeline[T any](allowed bool, items []T, frame func(T) int) func(start, end int) []T {
	var order []int
	for i := 0; allowed && i < len(items); i++ {
		order = append(order, i)
	}
	slices.SortFunc(order, func(a, b int) int { return frame(items[a]) - frame(items[b]) })
	from := func(start int) int {
		return sort.Search(len(order), func(i int) bool { return frame(items[order[i]]) >= start })
	}
	return func(start, end int) (found []T) {
		for _, i := range slices.Sorted(slices.Values(order[from(start):from(end+1)])) {
			found = append(found, items[i])
		}
		return found
	}
}

// window gives a method its share of a stretch, and no more.
func (m *Memory) window(span journal.Window) method.Window {
	j := m.journal
	w := method.Window{Start: j.Clock(span.Start), End: j.Clock(span.End), Pictures: m.pictures(span.Frames), Utterances: m.heard(span.Start, span.End)}
	for _, e := range m.events(span.Start, span.End) {
		if e.Own() {
			w.Events = append(w.Events, method.Event{T: j.Clock(e.Frame), Event: e})
		}
	}
	for _, segment := range m.segments(span.Start, span.End) {
		w.SegmentEnds = append(w.SegmentEnds, m.picture(m.camera, segment.End))
	}
	return w
}

func (m *Memory) picture(camera string, frame int) model.Picture {
	return model.Picture{Context: m.journal.Context, Camera: camera, Frame: frame, T: m.journal.Clock(frame)}
}

func (m *Memory) pictures(frames []int) []model.Picture {
	pictures := make([]model.Picture, len(frames))
	for i, frame := range frames {
		pictures[i] = m.picture(m.camera, frame)
	}
	return pictures
}
