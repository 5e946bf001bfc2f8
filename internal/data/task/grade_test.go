package task_test

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"rrbench/internal/core/journal"
	"rrbench/internal/core/vocab"
	"rrbench/internal/data/task"
	"rrbench/internal/sys/expect"
)

var mugQuery = &task.Query{ID: "q1", Family: "where", Truth: []byte(mugOnTable)}

const (
	rightReply   = `{"selections": [` + mugOnTable + `]}`
	unknownReply = `{"selections": [{"category": "mug", "room": "kitchen", "surface": "trampoline"}]}`
)

func scores(exact, f1, roomExact, roomF1, abstain, parsed float64) task.Scores {
	return task.Scores{"correct": exact, "place_set": exact, "place_f1": f1, "loc_set": roomExact, "loc_f1": roomF1, "abstain": abstain, "parse_ok": parsed}
}

func TestGradeScoresRawReplies(t *testing.T) {
	for name, c := range map[string]struct {
		reply  string
		status task.Status
		want   task.Scores
	}{
		"right":           {rightReply, task.OK, scores(1, 1, 1, 1, 0, 1)},
		"right, in prose": {"Here it is:\n```json\n" + rightReply + "\n```", task.OK, scores(1, 1, 1, 1, 0, 1)},
		"said twice":      {`{"selections": [` + mugOnTable + `,` + mugOnTable + `]}`, task.OK, scores(0, 2.0/3, 0, 2.0/3, 0, 1)},
		"an unknown word": {unknownReply, task.OK, scores(0, 0, 1, 1, 0, 1)},
		"abstained":       {`{"abstain": true, "selections": [` + mugOnTable + `]}`, task.OK, scores(0, 0, 0, 0, 1, 1)},
		"no JSON":         {"On the kitchen table.", task.Unparsed, scores(0, 0, 0, 0, 0, 0)},
		"cut off":         {rightReply[:30], task.Unparsed, scores(0, 0, 0, 0, 0, 0)},
	} {
		status, got, err := task.Grade(where{}, vocab.Standard(), mugQuery, c.reply, task.Rules{})
		if err != nil || status != c.status || !maps.Equal(got, c.want) {
			t.Errorf("%s: got %s, %v, %v; want %s, %v", name, status, got, err, c.status, c.want)
		}
	}
}

func TestScoreFollowsTheRules(t *testing.T) {
	truth := oneThing{target: task.Target{Category: "mug", Place: at("bedroom", "table")}}
	answer := expect.Value(task.Read(where{}, vocab.Standard(), journal.Question{}, rightReply))
	for rules, want := range map[task.Rules]float64{{}: 0, {IgnoreRooms: true}: 1} {
		if _, got := task.Score(truth, answer, rules); got["correct"] != want {
			t.Errorf("under %+v, correct is %g, want %g", rules, got["correct"], want)
		}
	}
}

func TestAnUnknownWordIsComplainedOf(t *testing.T) {
	_, err := task.Read(where{}, vocab.Standard(), journal.Question{}, unknownReply)
	expect.Refusal(t, err, `unknown surface "trampoline": the allowed words are`)
}

func TestAMalformedTruthIsNotScored(t *testing.T) {
	status, _, err := task.Grade(where{}, vocab.Standard(), &task.Query{ID: "q7", Truth: []byte(`{}`)}, rightReply, task.Rules{})
	expect.Refusal(t, err, "query q7: truth:")
	if status.Scored() {
		t.Errorf("the status %s counts as an answer", status)
	}
}

func TestReadList(t *testing.T) {
	for object, want := range map[string][]int{
		`{"n": [1, 2]}`:                  {1, 2},
		`{"N": [1]}`:                     {1},
		`{"N": [1], "n": [2]}`:           {2},
		`{"n": []}`:                      {},
		`{"abstain": true}`:              {},
		`{"abstain": true, "n": [1]}`:    {},
		`{"abstain": "false", "n": [1]}`: {1},
		`{"reasoning": "why", "n": [3]}`: {3},
	} {
		got, err := task.ReadList[int]([]byte(object), "n")
		if err != nil || got.Items == nil || !slices.Equal(got.Items, want) {
			t.Errorf("%s gives %#v, %v; want %v", object, got.Items, err, want)
		}
	}
	ones := func(n int) string { return `{"n": [1` + strings.Repeat(",1", n-1) + `]}` }
	expect.Value(task.ReadList[int]([]byte(ones(1000)), "n"))
	for object, want := range map[string]string{
		`{"m": [1]}`:   `the object has no "n"`,
		`{"n": ["a"]}`: `"n": expected a whole number`,
		ones(1001):     "1001 items, past the limit of 1000",
	} {
		_, err := task.ReadList[int]([]byte(object), "n")
		expect.Refusal(t, err, want)
	}
}
