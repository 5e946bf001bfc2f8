package export

import (
	"slices"

	"rrbench/internal/core/journal"
	"rrbench/internal/data/task"
	"rrbench/internal/sys/lists"
)

// plan lists the frames of one context that are exported.
type plan struct {
	context string
	frames  []int
}

func (e *exporter) plan() ([]plan, error) {
	contexts, err := e.data.Contexts()
	if err != nil {
		return nil, err
	}
	asked := map[string][]*task.Query{}
	for _, q := range e.queries {
		asked[q.Context] = append(asked[q.Context], q)
	}
	var plans []plan
	for _, id := range contexts {
		r, err := e.data.OpenRecording(id)
		if err != nil {
			return nil, err
		}
		plans = append(plans, plan{id, e.framesOf(r.Journal(), asked[id])})
	}
	return plans, nil
}

// framesOf lists what the default settings can show a model.
func (e *exporter) framesOf(j *journal.Journal, queries []*task.Query) []int {
	frames := j.Sampled(j.Frames - 1)
	for _, q := range queries {
		frames = append(frames, q.Frame)
	}
	if e.traced() && e.Truths { // a drawn export draws the rest when asked
		for _, q := range queries {
			frames = append(frames, evidenceFrames(q)...)
		}
		for _, s := range j.Segments {
			frames = append(frames, s.End)
		}
	}
	return slices.DeleteFunc(lists.Distinct(frames), func(frame int) bool { return frame < 0 || frame >= j.Frames })
}

func countFrames(plans []plan) (sum int) {
	for _, p := range plans {
		sum += len(p.frames)
	}
	return sum
}
