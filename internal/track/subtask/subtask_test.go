package subtask

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"rrbench/internal/core/journal"
	"rrbench/internal/core/vocab"
	"rrbench/internal/data/dataset"
	"rrbench/internal/data/task"
	"rrbench/internal/memory/harness"
	"rrbench/internal/model"
	"rrbench/internal/run/runner"
	"rrbench/internal/run/store"
)

const recall = "Fetch the mug."

// play runs a sample of three steps, at frames 7, 15 and 19. The model says "step N" and nominates its
// second frame, and the step numbered blocked is filtered. Each request comes back in short form.
func play(t *testing.T, contract string, oldPictures bool, blocked int) (requests []string, result runner.Result, err error) {
	t.Helper()
	h, err := harness.New(harness.Defaults(), vocab.Standard())
	if err != nil {
		t.Fatal(err)
	}
	cell := &runner.Cell{ID: store.Cell{Method: contract}, Harness: h, Data: &dataset.Dataset{Vocab: vocab.Standard()},
		Query: &task.Query{Text: recall, Frame: 19, Truth: json.RawMessage(`{"verb": "pick", "object": "mug", "fixture": "desk"}`)},
		Journal: &journal.Journal{FPS: 1, Frames: 30, Cameras: []string{journal.Exo1},
			Segments: []journal.Segment{{Start: 0, End: 9, Text: "first"}, {Start: 10, End: 29, Text: "second"}}}}
	cell.Reader = model.Func(func(_ context.Context, req model.Request) (model.Reply, error) {
		if requests = append(requests, brief(req)); len(requests) == blocked {
			return model.Reply{Outcome: model.Blocked}, nil
		}
		return model.Reply{Outcome: model.Answered, Text: fmt.Sprintf(`{"current_subtask": "step %d", "keyframe_positions": [2, "2", 0, 9]}`, len(requests))}, nil
	})
	result, err = Track{settings: Settings{Stride: 1, Step: 8, OldPictures: oldPictures}}.Do(t.Context(), cell)
	return requests, result, err
}

// brief shows all of a request but its two standing instructions.
func brief(req model.Request) string {
	short := strings.NewReplacer("The frames that you kept:", "kept", "The recent frames:", "recent", "The current task: ", "task:",
		`{"current_subtask": "`, "said:", `", "keyframe_positions": [2, "2", 0, 9]}`, "")
	var words []string
	for _, part := range req.Parts[2:] {
		if part.Picture != nil {
			part.Text = fmt.Sprint(part.Picture.Frame)
		}
		words = append(words, short.Replace(part.Text))
	}
	return strings.Join(words, " ")
}

func TestWhatEachContractCarries(t *testing.T) {
	const one, two, three = "recent 0 1 2 3 4 5 6 7 task:", "kept 1 recent 8 9 10 11 12 13 14 15 task:", "kept 1 9 recent 12 13 14 15 16 17 18 19 task:"
	for _, c := range []struct {
		contract    string
		oldPictures bool
		want        []string
	}{
		{Faithful, true, []string{one + "first", two + "second", three + recall}},
		{FIFO, true, []string{one + recall, two + recall, three + recall}},
		{Transcript, true, []string{one + "first", one + "first said:step 1 " + two + "second",
			one + "first said:step 1 " + two + "second said:step 2 " + three + recall}},
		{Transcript, false, []string{one + "first", "task:first said:step 1 " + two + "second",
			"task:first said:step 1 task:second said:step 2 " + three + recall}},
	} {
		if got, _, err := play(t, c.contract, c.oldPictures, 0); err != nil || !slices.Equal(got, c.want) {
			t.Errorf("%s: %v\n got %q\nwant %q", c.contract, err, got, c.want)
		}
	}
}

func TestABlockedStepIsCountedAndABlockedRecallTaints(t *testing.T) {
	requests, result, err := play(t, Transcript, false, 2)
	if want := "task:first said:step 1 kept 1 recent"; err != nil || !strings.HasPrefix(requests[2], want) {
		t.Fatalf("%v: after a blocked step came %q", err, requests[2])
	}
	grade, err := Grading().Grade(vocab.Standard(), &task.Query{Family: "subtask", Truth: json.RawMessage(`{"verb": "pick", "object": "mug"}`)}, result.Reply)
	if err != nil || grade.Labels["blocked_steps"] != "1" {
		t.Errorf("%v: %+v", err, grade)
	}
	trace, err := ReadTrace(result.Trace)
	if last := trace.Steps[2]; err != nil || !trace.Steps[1].Blocked || !last.Recall || last.Predicted != "step 3" || last.True != "pick up the mug from the desk" {
		t.Errorf("%v: %+v", err, trace)
	}
	if _, _, err := play(t, Faithful, true, 3); !errors.As(err, new(*harness.Unanswered)) {
		t.Errorf("a blocked recall gave %v", err)
	}
}

func TestTheKeyframeRule(t *testing.T) {
	for name, c := range map[string]struct {
		nominated []int
		recent    int
		want      []int
	}{
		"a gap of 5 joins and of 6 splits": {[]int{11, 0, 5}, 99, []int{0, 11}},
		"the lower median":                 {[]int{1, 2, 3, 4}, 99, []int{2}},
		"every nomination counts":          {[]int{1, 2, 4, 4, 4}, 99, []int{4}},
		"the last 8, and then the hiding":  {[]int{0, 10, 20, 30, 40, 50, 60, 70, 80}, 80, []int{10, 20, 30, 40, 50, 60, 70}},
	} {
		if got := keyframes(c.nominated, c.recent); !slices.Equal(got, c.want) {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}

func TestTenMinutesAreAboutThirtySteps(t *testing.T) {
	for _, fps := range []float64{10, 25, 303.0 / 20} {
		if frames := Defaults().sampled(&journal.Journal{FPS: fps}, int(600*fps)-1); len(frames)/Defaults().Step != 30 {
			t.Errorf("%d sampled frames at %v a second", len(frames), fps)
		}
	}
}

func TestOnlySingleOwnMovesBecomeRecallQueries(t *testing.T) {
	const mug = `{"category": "mug", "room": "kitchen", "surface": "table", "aliases": ["desk"]}`
	got, err := derive(vocab.Standard(), []*task.Query{
		{ID: "find:a", Family: "find", Kind: "moved", Text: recall, Twin: "find:b", Truth: json.RawMessage("[" + mug + "]")},
		{ID: "find:seen", Family: "find", Kind: "seen", Truth: json.RawMessage("[" + mug + "]")},
		{ID: "find:two", Family: "find", Tags: []string{"own"}, Truth: json.RawMessage("[" + mug + "," + mug + "]")},
		{ID: "imported", Family: "subtask"},
	})
	if err != nil || len(got) != 2 || got[0].ID != "subtask:a" || got[0].Twin != "subtask:b" || got[1].ID != "imported" ||
		string(got[0].Truth) != `{"verb":"pick","object":"mug","fixture":"table","aliases":["desk"]}` {
		t.Errorf("%v: %+v", err, got)
	}
}
