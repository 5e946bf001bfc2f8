package journal

// Sampling says which frames a writer sees.
type Sampling struct {
	Seconds   float64 // the length of a window
	PerWindow int
}

// DefaultSampling is what queries are certified against.
var DefaultSampling = Sampling{Seconds: 30, PerWindow: 4}

// Window is a stretch of frames, both ends included, and those of them that are shown.
type Window struct {
	Start, End int
	Frames     []int
}

// Windows covers the recording up to the query frame, starting afresh each day. Only the last window
// depends on that frame: it is cut short there and shows it, so that the final seconds are seen.
func (j *Journal) Windows(s Sampling, query int) []Window {
	var windows []Window
	first := 0
	for _, day := range j.Days {
		if day.Frame > first && day.Frame <= query {
			windows = append(windows, j.windowsBetween(s, first, day.Frame-1)...)
			first = day.Frame
		}
	}
	windows = append(windows, j.windowsBetween(s, first, query)...)
	if last := len(windows) - 1; last >= 0 {
		windows[last].show(query)
	}
	return windows
}

func (j *Journal) windowsBetween(s Sampling, first, last int) []Window {
	frame := func(windows float64) int { return j.Frame(j.Time(first) - j.Time(0) + windows*s.Seconds) }
	var windows []Window
	for n := 0.0; frame(n) <= last; n++ {
		w := Window{Start: frame(n), End: min(frame(n+1)-1, last)}
		for i := range s.PerWindow {
			w.show(frame(n + float64(i)/float64(s.PerWindow)))
		}
		if len(w.Frames) > 0 {
			windows = append(windows, w)
		}
	}
	return windows
}

func (w *Window) show(frame int) {
	if n := len(w.Frames); frame <= w.End && (n == 0 || w.Frames[n-1] < frame) {
		w.Frames = append(w.Frames, frame)
	}
}

// Sampled lists the frames that writers see by default, up to the query frame.
func (j *Journal) Sampled(query int) []int {
	var frames []int
	for _, w := range j.Windows(DefaultSampling, query) {
		frames = append(frames, w.Frames...)
	}
	return frames
}
