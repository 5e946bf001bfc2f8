// Package runtest makes real runs with the simulated observers, for tests of what reads them.
package runtest

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"rrbench/internal/act/skill"
	"rrbench/internal/core/vocab"
	"rrbench/internal/data/generate"
	"rrbench/internal/data/task"
	"rrbench/internal/family"
	"rrbench/internal/model"
	"rrbench/internal/model/observer"
	"rrbench/internal/run/results"
	"rrbench/internal/run/runner"
	"rrbench/internal/sys/expect"
	"rrbench/internal/track/execution"
	"rrbench/internal/track/subtask"
)

// Main runs a package's tests, with *data set to a dataset of two recordings of each kind.
func Main(m *testing.M, seed uint64, data *string) {
	dir, err := os.MkdirTemp("", "rrbench-test")
	if err == nil {
		defer os.RemoveAll(dir)
		*data = filepath.Join(dir, "data")
		_, err = generate.Dataset(context.Background(), *data, generate.Options{Seed: seed, Contexts: 2, Families: family.All})
	}
	if err != nil {
		panic(fmt.Errorf("the tests' dataset: %w", err))
	}
	m.Run()
}

// Grading grades the runs made here.
func Grading() results.Options {
	return results.Options{Families: family.Known, Tracks: map[string]results.Track{
		"run": results.Answers(family.All), execution.Name: execution.Results(family.All), subtask.Name: subtask.Grading()}}
}

// Plan describes a run.
type Plan struct {
	Data string
	// Out is a new folder if left out, and Track the main one.
	Out   string
	Track runner.Track
	// Settings are as for --set. The model is sim/ideal unless they name another.
	Settings []string
	// Meddle, if set, is given each request and the observer, and gives the reply.
	Meddle func(req model.Request, observer func(model.Request) model.Reply) model.Reply
}

// Run does the whole run, and gives its folder.
func (p Plan) Run(t testing.TB) string {
	t.Helper()
	c := runner.Defaults()
	c.Data, c.Out = p.Data, p.Out
	if c.Out == "" {
		c.Out = filepath.Join(t.TempDir(), "run")
	}
	for _, setting := range append([]string{"models=sim/ideal"}, p.Settings...) {
		expect.NoError(t, runner.Set(setting, &c))
	}
	if p.Track == nil {
		p.Track = runner.Recall{Families: family.All}
	}
	r, err := runner.New(t.Context(), c, p.Track, runner.Program{Version: "test", Families: family.Known, Observer: p.observer})
	expect.NoError(t, err)
	defer r.Close()
	expect.NoError(t, r.Execute(t.Context(), func(int, int) {}))
	return c.Out
}

// Observer is the simulated observer of every track.
func Observer(profile string, v *vocab.Vocabulary, eyes observer.Eyes, asked task.Lookup) (model.Model, error) {
	answerers := family.Answerers(family.All, asked)
	answerers[skill.Schema.Name] = execution.Observer(family.All, asked)
	answerers[subtask.Name] = subtask.Observe
	return observer.New(profile, v, eyes, answerers)
}

func (p Plan) observer(profile string, v *vocab.Vocabulary, eyes observer.Eyes, asked task.Lookup) (model.Model, error) {
	observer, err := Observer(profile, v, eyes, asked)
	if err != nil || p.Meddle == nil {
		return observer, err
	}
	return model.Func(func(ctx context.Context, req model.Request) (_ model.Reply, err error) {
		reply := p.Meddle(req, func(req model.Request) (reply model.Reply) {
			reply, err = observer.Call(ctx, req)
			return reply
		})
		return reply, err
	}), nil
}

// Copy copies a dataset, so that a test may change it.
func Copy(t testing.TB, data string) string {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "data")
	expect.NoError(t, os.CopyFS(dir, os.DirFS(data)))
	return dir
}
