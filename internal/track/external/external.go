// Package external lends a run's requests and grading to another program that calls the reader, such as Inspect AI.
package external

import (
	"context"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"sync"

	"rrbench/internal/data/task"
	"rrbench/internal/model"
	"rrbench/internal/model/wire"
	"rrbench/internal/run/results"
	"rrbench/internal/run/runner"
)

// Track keeps each reader's request instead of sending it. It serves one method under one setup.
type Track struct {
	runner.Recall
	// exams holds an exam by its query's id.
	exams sync.Map
}

type exam struct {
	cell    runner.Cell
	request model.Request
}

// NoModel stands in for every model, since what a method would ask of one cannot be lent.
var NoModel = model.Func(func(context.Context, model.Request) (model.Reply, error) {
	return model.Reply{}, model.Errorf(model.Fatal,
		"this method calls a model before the reader answers: give reuse=RUN for memories that `rrbench run` wrote; one that takes turns with the reader needs `rrbench run` itself")
})

// Do implements runner.Track.
func (t *Track) Do(ctx context.Context, c *runner.Cell) (runner.Result, error) {
	form := task.FormOf(c.Family, c.Data.Manifest.LivedIn)
	request, err := c.Memory.Request(ctx, c.Query.Question(), c.Harness.Prompts.Text(form.Prompt), form.Schema)
	t.exams.Store(c.Query.ID, exam{runner.Cell{Query: c.Query, Family: c.Family, Data: c.Data, Harness: c.Harness}, request})
	return runner.Result{Unparsed: true}, err
}

type listing struct {
	results.Benchmark
	Method     string `json:"method"`
	Privileged bool   `json:"privileged"`
	// Simulated says that a simulated observer wrote the memories.
	Simulated bool    `json:"simulated_writer"`
	Queries   []entry `json:"queries"`
}

type entry struct {
	*task.Query
	House string `json:"house"`
}

// Serve lists the unflagged queries of the run that the track did, as one line of JSON. Then it
// answers each {"id"} with that query's request, and each {"id", "reply"} with its grade.
func (t *Track) Serve(ctx context.Context, run *results.Run, in io.Reader, out io.Writer) error {
	series := run.Series[0]
	list := listing{Benchmark: run.Benchmark, Method: series.Method.Name, Privileged: series.Method.Privileged, Simulated: series.Setup.Simulated}
	for _, row := range series.Headline("") {
		list.Queries = append(list.Queries, entry{row.Query, row.House})
	}
	questions, answers := json.NewDecoder(in), json.NewEncoder(out)
	var answer any = list
	for {
		if err := answers.Encode(answer); err != nil {
			return err
		}
		var q question
		err := questions.Decode(&q)
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err == nil {
			answer, err = t.answer(ctx, q)
		}
		if err != nil {
			return err
		}
	}
}

type question struct {
	ID    string  `json:"id"`
	Reply *string `json:"reply"`
}

func (t *Track) answer(ctx context.Context, q question) (any, error) {
	found, ok := t.exams.Load(q.ID)
	switch {
	case !ok:
		return nil, fmt.Errorf("no query has the id %q", q.ID)
	case q.Reply == nil:
		return found.(exam).prompt(ctx)
	}
	return found.(exam).grade(*q.Reply)
}

// prompt gives the request, which is one turn of the user's.
func (e exam) prompt(ctx context.Context) (any, error) {
	var content []map[string]string
	pictures := e.request.Pictures()
	for _, block := range wire.Turns(e.request)[0].Blocks {
		if block.JPEG == nil {
			content = append(content, map[string]string{"text": block.Text})
			continue
		}
		jpeg, err := e.cell.Data.JPEG(ctx, pictures[0])
		if err != nil {
			return nil, err
		}
		pictures = pictures[1:]
		content = append(content, map[string]string{"image": "data:image/jpeg;base64," + base64.StdEncoding.EncodeToString(jpeg)})
	}
	return map[string]any{"content": content, "schema": e.request.Schema}, nil
}

// grade also gives the words with which a run would ask again, if it would.
func (e exam) grade(reply string) (any, error) {
	c := e.cell
	status, scores, err := task.Grade(c.Family, c.Data.Vocab, c.Query, reply, task.Rules{})
	grade := map[string]any{"status": status, "scores": scores}
	if _, complaint := task.Read(c.Family, c.Data.Vocab, c.Query.Question(), reply); complaint != nil {
		grade["again"] = c.Harness.Again(complaint)
	}
	return grade, err
}
