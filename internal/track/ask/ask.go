// Package ask answers a free question about one video. It is a track of the one runner, on a
// dataset and a run that are kept between questions, so that a memory is paid for once.
package ask

import (
	"context"
	_ "embed"
	"errors"
	"strings"

	"rrbench/internal/core/prompt"
	"rrbench/internal/core/reply"
	"rrbench/internal/data/dataset"
	"rrbench/internal/data/task"
	"rrbench/internal/model"
	"rrbench/internal/run/runner"
	"rrbench/internal/run/store"
)

// name is that of the track, its prompt, its schema and its queries' family.
const name = "ask"

//go:embed ask.txt
var promptText string

var (
	promptName = prompt.Define(name, promptText)
	schema     = model.SchemaFor[struct {
		Explanation string    `json:"explanation"`
		Answer      string    `json:"answer"`
		Times       []float64 `json:"times" jsonschema:"the moments that the answer rests on, in seconds"`
	}](name)
)

// Question is the track that asks itself, at the video's last frame.
type Question string

func (q Question) id() string { return name + ":" + store.Hash([]byte(q))[:16] }

// About implements runner.Track.
func (Question) About() runner.About { return runner.About{Name: name, Prompts: []string{promptName}} }

// Queries implements runner.Track.
func (q Question) Queries(d *dataset.Dataset, _ []*task.Query) ([]*task.Query, error) {
	query := &task.Query{ID: q.id(), Family: name, Context: contextID, Text: string(q), Frame: task.NoFrame}
	return []*task.Query{query}, d.CheckQuery(query)
}

// Do implements runner.Track.
func (Question) Do(ctx context.Context, c *runner.Cell) (runner.Result, error) {
	var complaint error
	text, err := c.Memory.Answer(ctx, c.Query.Question(), c.Harness.Prompts.Text(promptName), schema, func(text string) error {
		_, complaint = readReply(text)
		return complaint
	})
	return runner.Result{Reply: text, Unparsed: complaint != nil}, err
}

// said is a reply in the forms that models write.
type said struct {
	Answer reply.Text             `json:"answer"`
	Times  reply.List[reply.Text] `json:"times"`
}

func readReply(text string) (s said, err error) {
	err = reply.Decode(text, &s)
	if err == nil && strings.TrimSpace(string(s.Answer)) == "" {
		err = errors.New(`the object has no "answer"`)
	}
	return s, err
}
