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

// Windows covers the recording up to the query frame. Only the last window depends on
// that frame: it is cut short there and shows it, so that the final seconds are seen.
func (j *Journal) Windows(s Sampling, query int) []Window {
	var windows []Window
	for n := 0.0; j.Frame(n*s.Seconds) <= query; n++ {
		w := Window{Start: j.Frame(n * s.Seconds), End: min(j.Frame((n+1)*s.Seconds)-1, query)}
		for i := range s.PerWindow {
			w.show(j.Frame((n + float64(i)/float64(s.PerWindow)) * s.Seconds))
		}
		if w.End == query {
			w.show(query)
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
