package nextstep

import (
	"encoding/json"
	"fmt"
	"testing"

	"rrbench/internal/core/vocab"
	"rrbench/internal/data/task"
)

func grade(t *testing.T, truth, reply string) (task.Status, task.Scores) {
	status, scores, err := task.Grade(Family{}, vocab.Standard(), &task.Query{Truth: json.RawMessage(truth)}, reply, task.Rules{})
	if err != nil {
		t.Fatal(err)
	}
	return status, scores
}

const mug = `{"verb": "pick", "object": "mug", "fixture": "side table", "aliases": ["dresser"]}`

func TestVerbObjectAndFixtureAreGradedApart(t *testing.T) {
	for _, c := range [][3]string{
		{mug, "Pick up the red mug from the nightstand in the bedroom.", "1111"},
		{mug, "go and grab the MUG off the dresser", "1111"},
		{mug, "put the mug on the side table", "0110"},
		{mug, "pick up the cup from the side table", "1010"},
		{mug, "pick up the mug from the table", "1100"},
		{mug, "pick up the mug from the sink, the bed or the side table", "1100"},
		{mug, "", "0000"},
		{`{"verb": "put", "object": "apple", "fixture": "bowl"}`, "place the apple in the bowl", "1111"},
		{`{"verb": "wipe", "object": "lego brick", "fixture": "left tray"}`, "Wipe the LEGO brick on the left tray", "1111"},
		{`{"verb": "wipe", "object": "lego brick", "fixture": "left tray"}`, "push the brick on the right tray", "0000"},
	} {
		_, s := grade(t, c[0], fmt.Sprintf(`{"current_subtask": %q}`, c[1]))
		if got := fmt.Sprintf("%g%g%g%g", s["verb_ok"], s["object_ok"], s["fixture_ok"], s["correct"]); got != c[2] {
			t.Errorf("%q: got %s, want %s", c[1], got, c[2])
		}
	}
}

func FuzzReply(f *testing.F) {
	for _, seed := range []string{`{"current_subtask": "pick up the mug", "keyframe_positions": [1, "two", null]}`, `{"keyframe_positions": 3}`, `{"current_subtask": 1}`, ""} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, reply string) {
		if status, s := grade(t, mug, reply); !status.Scored() || s["correct"] != s["verb_ok"]*s["object_ok"]*s["fixture_ok"] {
			t.Errorf("%s: %v", status, s)
		}
	})
}
