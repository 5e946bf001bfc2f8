package subtask

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"rrbench/internal/core/fact"
	"rrbench/internal/core/journal"
	"rrbench/internal/data/task"
	"rrbench/internal/family/nextstep"
	"rrbench/internal/memory/harness"
	"rrbench/internal/model"
	"rrbench/internal/run/runner"
	"rrbench/internal/sys/lists"
)

// Trace is a sample step by step: all that a video of it needs.
type Trace struct {
	Version int    `json:"version"`
	Context string `json:"context"`
	// Camera is what its pictures show, as in model.Picture.
	Camera string `json:"camera"`
	Steps  []Step `json:"steps"`
}

// Step is one call. Its frames are those of the recording.
type Step struct {
	// Frame is the latest frame shown.
	Frame int    `json:"frame"`
	Task  string `json:"task"`
	// True is the segment's task or, at the recall step, the right command. It may be empty.
	True      string `json:"true"`
	Predicted string `json:"predicted"`
	// Kept and Recent were shown, and Nominated are those of Recent that the model asked to keep.
	Kept      []int `json:"kept"`
	Recent    []int `json:"recent"`
	Nominated []int `json:"nominated"`
	// Recall marks the last step, which is the one graded.
	Recall  bool `json:"recall,omitempty"`
	Blocked bool `json:"blocked,omitempty"`
}

const traceVersion = 1

// ReadTrace reads the trace stored with a row.
func ReadTrace(stored []byte) (Trace, error) {
	var t Trace
	if err := json.Unmarshal(stored, &t); err != nil || t.Version != traceVersion {
		return t, errors.New("the row has no steps that this version of rrbench can read")
	}
	return t, nil
}

// sample is one query under one contract, part of the way through.
type sample struct {
	*runner.Cell
	settings Settings
	frames   []int // the sampled frames, of which the query frame is the last
	trace    Trace
	record   record

	nominated []int
	history   []model.Part
	unparsed  bool
}

// Do implements runner.Track. Where steps do not depend on the query, the queries of a recording
// make the same requests, and so share their calls.
func (t Track) Do(ctx context.Context, c *runner.Cell) (runner.Result, error) {
	camera, err := c.Harness.Camera(c.Journal)
	if err != nil {
		return runner.Result{}, err
	}
	s := &sample{Cell: c, settings: t.settings, frames: t.settings.sampled(c.Journal, c.Query.Frame), trace: Trace{Version: traceVersion, Context: c.Query.Context, Camera: camera}}
	for end := 0; end < len(s.frames) && err == nil; {
		end += min(t.settings.Step, len(s.frames)-end)
		err = s.step(model.WithPriority(ctx, (len(s.frames)-end)/t.settings.Step), end)
	}
	reply, _ := json.Marshal(s.record) // plain data
	trace, _ := json.Marshal(s.trace)
	return runner.Result{Reply: string(reply), Unparsed: s.unparsed, Trace: trace}, err
}

func (s Settings) sampled(j *journal.Journal, query int) []int {
	var frames []int
	for n := 0; ; n++ {
		frame := n * s.Stride
		if s.Stride == 0 {
			frame = j.Frame(float64(n) * defaultStride)
		}
		if frame >= query {
			return slices.Compact(append(frames, query))
		}
		frames = append(frames, frame)
	}
}

// step shows the sampled frames before end.
func (s *sample) step(ctx context.Context, end int) error {
	start := max(0, end-recentFrames)
	step := s.begin(start, end)
	defer func() { s.trace.Steps = append(s.trace.Steps, step) }()

	turn, h := s.turn(step), s.Harness
	req := model.Request{Schema: family.Schema(),
		Parts: slices.Concat([]model.Part{{Kind: model.Instruction, Text: h.Prompts.Text(family.Prompt())}, h.NameLists(s.Journal)}, s.history, turn)}
	if s.ID.Method == Transcript && s.settings.OldPictures {
		req.Shared = len(req.Parts) // the next step repeats all of it
	}
	var answer task.Answer
	text, err := s.Ask(ctx, req, func(text string) (complaint error) {
		answer, complaint = task.Read(family, s.Data.Vocab, journal.Question{}, text)
		return complaint
	})
	if unanswered, ok := errors.AsType[*harness.Unanswered](err); ok && unanswered.Outcome == model.Blocked {
		if step.Blocked = true; !step.Recall {
			s.record.Blocked++
			return nil
		}
	}
	if err != nil {
		return err
	}
	s.record.Reply, s.unparsed = text, answer == nil
	said, _ := answer.(nextstep.Answer)
	step.Predicted = said.Subtask
	for _, position := range lists.Distinct(said.Keyframes) {
		if position <= len(step.Recent) {
			s.nominated, step.Nominated = append(s.nominated, start+position-1), append(step.Nominated, step.Recent[position-1])
		}
	}
	if s.ID.Method == Transcript {
		turn = slices.DeleteFunc(turn, func(p model.Part) bool { return p.Kind != model.Query && !s.settings.OldPictures })
		s.history = slices.Concat(s.history, turn, []model.Part{{Kind: model.Said, Text: text}})
	}
	return nil
}

func (s *sample) begin(start, end int) Step {
	step := Step{Frame: s.frames[end-1], Recent: s.frames[start:end], Recall: end == len(s.frames)}
	for _, position := range keyframes(s.nominated, start) {
		step.Kept = append(step.Kept, s.frames[position])
	}
	step.Task, step.True = taskAt(s.Journal, step.Frame)
	if step.Recall || s.ID.Method == FIFO {
		step.Task = s.Query.Text
	}
	if step.Recall {
		truth, _ := family.ReadTruth(s.Data.Vocab, s.Query) // it was read when the run was planned
		step.True = truth.Answer().String()
	}
	return step
}

// taskAt gives the task of the frame's segment or, failing that, the latest thing that the user said.
func taskAt(j *journal.Journal, frame int) (given, segment string) {
	given = "Carry on with your work."
	for _, u := range j.Utterances {
		if j.Frame(u.T) <= frame {
			given = u.Text
		}
	}
	for _, s := range j.Segments {
		if s.Start <= frame && frame <= s.End {
			return s.Text, s.Text
		}
	}
	return given, ""
}

// turn is all that a step adds to the conversation.
func (s *sample) turn(step Step) []model.Part {
	var parts []model.Part
	show := func(heading, label string, frames []int) {
		if len(frames) > 0 {
			parts = append(parts, model.Part{Kind: model.Instruction, Text: heading})
		}
		for i, frame := range frames {
			p := model.Picture{Context: s.Journal.Context, Camera: s.trace.Camera, Frame: frame, T: s.Journal.Clock(frame)}
			parts = append(parts, model.Part{Kind: model.Frame, Text: fmt.Sprintf("%s %d %s", label, i+1, fact.Stamp(p.T)), Picture: &p})
		}
	}
	show("The frames that you kept:", "Kept frame", step.Kept)
	show("The recent frames:", "Recent frame", step.Recent)
	return append(parts, model.Part{Kind: model.Query, Text: "The current task: " + step.Task,
		Question: &journal.Question{Family: family.Name(), Text: step.Task, Frame: step.Frame}})
}
