package task_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"rrbench/internal/core/vocab"
	"rrbench/internal/data/task"
	"rrbench/internal/sys/expect"
)

// line is a good query. Further fields replace its own.
func line(id string, fields ...string) string {
	own := fmt.Sprintf(`"id": %q, "family": "where", "context": "c", "query": "Where is the mug?", "truth": %s`, id, mugOnTable)
	return "{" + strings.Join(slices.Insert(fields, 0, own), ", ") + "}"
}

const strangeTruth = `"truth": {"category": "mug", "room": "attic", "surface": "table"}`

func TestReadQueries(t *testing.T) {
	path := fileOf(t, line("a", `"family": "WHEREABOUTS"`, `"tags": ["hidden", "own"]`), "",
		line("b", `"frame": 120.0`, `"truth": {"category": "mug", "surface": "fridge", "hidden": true}`),
		line("c", strangeTruth, `"flags": ["vocabulary"]`))
	var got []string
	for _, q := range expect.Value(task.ReadQueries(path, families, vocab.Standard())) {
		got = append(got, fmt.Sprint(q.ID, " ", q.Family, " ", q.Frame, q.Tags))
	}
	want := []string{fmt.Sprint("a where ", task.NoFrame, " [own]"), "b where 120 [hidden]", fmt.Sprint("c where ", task.NoFrame, " []")}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestReadQueriesNamesTheLineAndTheCause(t *testing.T) {
	check := func(q *task.Query) error {
		if q.Context != "c" {
			return errors.New("no such context")
		}
		return nil
	}
	for bad, want := range map[string]string{
		`{"id": `:                       "not valid JSON",
		line(""):                        `the query has no "id"`,
		line("a"):                       `the id "a" is already used on line 1`,
		line("b", `"family": "when"`):   `unknown family "when": use where`,
		line("b", `"truth": null`):      `the query has no "truth"`,
		line("b", `"truth": {}`):        `truth: an item has no "category"`,
		line("b", strangeTruth):         `truth: unknown room "attic"`,
		line("b", `"frame": 1.5`):       `"frame": expected a whole number, found 1.5`,
		line("b", `"frame": 1e12`):      `"frame": expected a whole number`,
		line("b", `"context": "other"`): "no such context",
	} {
		path := fileOf(t, line("a"), "", bad)
		_, err := task.ReadQueries(path, families, vocab.Standard(), check)
		expect.Refusal(t, err, path+":3: "+want)
	}
}

var rightLine = fmt.Sprintf(`{"id": "q1", "reply": %q}`, rightReply)

func TestGradeFileGradesEveryLineInOrder(t *testing.T) {
	path := fileOf(t, rightLine, `{"id": "q1", "reply": "No idea."}`, rightLine)
	out := expect.Value(task.GradeFile(path, families, vocab.Standard(), []*task.Query{mugQuery}))
	got := gjson.GetBytes(out, "..#.[id,status,scores.correct]").Raw
	if want := `[["q1","ok",1],["q1","unparsed",0],["q1","ok",1]]`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestGradeFileGivesNothingAfterABadLine(t *testing.T) {
	for bad, want := range map[string]string{
		`{"id": "q2", "reply": ""}`: `no query has the id "q2"`,
		`{"id": "q1"}`:              `the line has no "reply"`,
		`{"id": "q1", `:             "not valid JSON",
	} {
		path := fileOf(t, rightLine, bad)
		out, err := task.GradeFile(path, families, vocab.Standard(), []*task.Query{mugQuery})
		expect.Refusal(t, err, path+":2: "+want)
		if out != nil {
			t.Errorf("%s leaves the output %s", bad, out)
		}
	}
}
