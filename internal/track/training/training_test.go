package training

import (
	"bytes"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/parquet-go/parquet-go"
	"github.com/paulmach/orb"

	"rrbench/internal/core/journal"
	"rrbench/internal/data/dataset"
	"rrbench/internal/data/generate"
	"rrbench/internal/data/task"
	"rrbench/internal/family"
	"rrbench/internal/model"
	"rrbench/internal/run/results"
	"rrbench/internal/sys/expect"
	"rrbench/internal/sys/lists"
	"rrbench/internal/track/runtest"
)

func generated(t *testing.T, split string) *dataset.Dataset {
	dir, resume := t.TempDir(), expect.Value(family.All.Get("resume"))
	expect.Value(generate.Dataset(t.Context(), dir, generate.Options{Contexts: 1, Split: split, Families: task.Families{resume}}))
	return expect.Value(dataset.Open(dir))
}

func TestExamplesAreRequestsWithTheirGoodReplies(t *testing.T) {
	d := generated(t, generate.Train)
	queries := expect.Value(d.Queries(family.All))
	const garbled = "no JSON here"
	meddle := func(req model.Request, observer func(model.Request) model.Reply) model.Reply {
		reply := observer(req)
		asked := slices.IndexFunc(req.Parts, func(p model.Part) bool { return p.Question != nil })
		switch {
		case asked < 0 && !slices.ContainsFunc(req.Parts, func(p model.Part) bool { return p.Kind == model.Said }):
			reply.Text = garbled
		case asked >= 0 && req.Parts[asked].Question.Frame == queries[0].Frame:
			reply.Text = `{"explanation": "", "unfinished": [], "abstain": true}`
		}
		return reply
	}
	run := expect.Value(results.Load(runtest.Plan{Data: d.Dir, Settings: []string{"methods=tagged"}, Meddle: meddle}.Run(t), runtest.Grading()))
	dir := t.TempDir()
	s := expect.Value(Export(t.Context(), run, d, dir, func(int, int) {}))
	examples := expect.Value(parquet.ReadFile[example](filepath.Join(dir, tableFile)))
	r := expect.Value(d.Recording(queries[0].Context))
	windows := r.Journal().Windows(journal.DefaultSampling, queries[len(queries)-1].Frame)
	if s.Writer < len(windows) || s.Wrong == 0 || s.Reader == 0 || s.Reader+s.Wrong != len(queries) || len(examples) != s.Writer+s.Reader {
		t.Fatalf("got %+v and %d examples, of %d windows and %d queries", s, len(examples), len(windows), len(queries))
	}
	for _, e := range examples {
		reply := e.Completion[0].Content[0].Text
		places := lists.Where(e.Prompt[0].Content, func(c content) bool { return c.Type == "image" })
		if len(e.Prompt) != 1 || len(places) != len(e.Images) || reply == garbled || e.Query == queries[0].ID {
			t.Errorf("the %s's example for %q has %d turns, %d places for %d images, and the reply %q", e.Role, e.Query, len(e.Prompt), len(places), len(e.Images), reply)
		}
	}
	if reply := examples[0].Completion[0].Content[0].Text; !strings.HasPrefix(reply, `{"entries":[{"picture":1,"text":`) {
		t.Errorf("the fields are not in the order that the prompt shows: %s", reply)
	}
	if !bytes.Equal(examples[0].Images[1].Bytes, expect.Value(r.JPEG(t.Context(), journal.Exo1, windows[0].Frames[1]))[0]) {
		t.Error("the second picture is not the second sampled frame")
	}
	_, err := Export(t.Context(), run, d, dir, nil)
	expect.Refusal(t, err, "is not empty")
}

func TestTestHousesAreRefusedAndTrainHasOthers(t *testing.T) {
	var floors []orb.Bound
	for _, split := range []string{generate.Train, generate.Dev, generate.Test} {
		d := generated(t, split)
		if err := Check(d); (err != nil) != (split == generate.Test) {
			t.Errorf("%s gave %v", split, err)
		}
		scene := expect.Value(expect.Value(d.Recording(expect.Value(d.Contexts())[0])).Scene())
		if slices.Contains(floors, scene.House.Rooms[0].Floor.Bound()) {
			t.Errorf("%s has the house of another split", split)
		}
		floors = append(floors, scene.House.Rooms[0].Floor.Bound())
	}
	mixed := &dataset.Dataset{Manifest: dataset.Manifest{Source: "generated in given houses"}}
	expect.Refusal(t, Check(mixed), "--split train")
}
