package runner_test

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"

	"rrbench/internal/data/dataset"
	"rrbench/internal/family"
	"rrbench/internal/model"
	"rrbench/internal/model/endpoint"
	"rrbench/internal/model/price"
	"rrbench/internal/run/results"
	"rrbench/internal/run/runner"
	"rrbench/internal/run/store"
	"rrbench/internal/sys/expect"
	"rrbench/internal/track/runtest"
)

// data is a dataset with two recordings of each kind, which no test may change.
var data string

func TestMain(m *testing.M) {
	if out := os.Getenv(childOut); out != "" {
		syscall.Exit(child(out)) // os.Exit would write coverage files, to a disk that may be full
	}
	runtest.Main(m, 7, &data)
}

// server stands for every paid model. Its replies are a function of the request, cost a cent each,
// and pass through spoil if that is set.
type server struct {
	spoil func(context.Context, model.Request, model.Reply) (model.Reply, error)

	mu    sync.Mutex
	calls []heard
}

type heard struct {
	model string
	model.Request
}

func (s *server) program() runner.Program {
	return runner.Program{Version: "test", Families: family.Known, Observer: runtest.Observer,
		Open: func(e endpoint.Endpoint, _ model.PictureSource) (model.Model, error) {
			return model.Func(func(ctx context.Context, req model.Request) (model.Reply, error) {
				s.mu.Lock()
				s.calls = append(s.calls, heard{e.Name, req})
				s.mu.Unlock()
				mark := "request " + store.KeyOf("", req)
				reply := model.Reply{Outcome: model.Answered, Usage: model.Usage{Input: new(0), Output: new(100)},
					Text: fmt.Sprintf(`{"explanation": %q, "notes": %[1]q, "pictures": [], "entries": [], "abstain": true}`, mark)}
				if s.spoil != nil {
					return s.spoil(ctx, req, reply)
				}
				return reply, nil
			}), nil
		}}
}

// take gives the calls since it was last called.
func (s *server) take() (writers, readers []heard) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, call := range s.calls {
		if isReader(call.Request) {
			readers = append(readers, call)
		} else {
			writers = append(writers, call)
		}
	}
	s.calls = nil
	return writers, readers
}

func isReader(req model.Request) bool {
	_, err := family.All.Get(req.Schema.Name)
	return err == nil
}

// config asks a paid model, with settings as for --set. Its address is never dialled.
func config(t testing.TB, settings ...string) runner.Config {
	t.Helper()
	return with(t, baseConfig(data, filepath.Join(t.TempDir(), "run")), settings...)
}

func baseConfig(data, out string) runner.Config {
	c := runner.Defaults()
	c.Data, c.Out, c.BaseURL, c.Concurrency = data, out, "http://127.0.0.1:1/v1", 4
	c.Models, c.Methods = runner.List[runner.Model]{{Spec: "openai/a"}}, runner.List[string]{"summary"}
	c.Profile = endpoint.Profile{Price: &price.Price{Input: 1e-9, Output: 100}, Sending: endpoint.Sending{MaxOutput: 100}}
	return c
}

func with(t testing.TB, c runner.Config, settings ...string) runner.Config {
	t.Helper()
	for _, setting := range settings {
		expect.NoError(t, runner.Set(setting, &c))
	}
	return c
}

func (s *server) execute(ctx context.Context, c runner.Config) error {
	r, err := runner.New(ctx, c, runner.Recall{Families: family.All}, s.program())
	if err != nil {
		return err
	}
	defer r.Close()
	return r.Execute(ctx, func(int, int) {})
}

// finish runs to the end, and gives the calls that it took.
func (s *server) finish(t testing.TB, c runner.Config) (writers, readers []heard) {
	t.Helper()
	expect.NoError(t, s.execute(t.Context(), c))
	return s.take()
}

func load(t testing.TB, dir string) *results.Run {
	t.Helper()
	r, err := results.Load(dir, runtest.Grading())
	expect.NoError(t, err)
	return r
}

func open(t testing.TB, dir string) *store.Store {
	t.Helper()
	s, err := store.Open(dir)
	expect.NoError(t, err)
	t.Cleanup(func() { s.Close() })
	return s
}

func exported(t testing.TB, dir string) string {
	t.Helper()
	var b bytes.Buffer
	expect.NoError(t, load(t, dir).Export(&b, "jsonl"))
	return b.String()
}

// editFirstQuery sets fields of the first line of queries.jsonl.
func editFirstQuery(t testing.TB, dir, fields string) {
	t.Helper()
	path := filepath.Join(dir, dataset.QueriesFile)
	text, err := os.ReadFile(path)
	expect.NoError(t, err)
	first, rest, _ := strings.Cut(string(text), "\n")
	var q map[string]any
	expect.NoError(t, json.Unmarshal([]byte(first), &q))
	expect.NoError(t, json.Unmarshal([]byte(fields), &q))
	line, err := json.Marshal(q)
	expect.NoError(t, err)
	expect.NoError(t, os.WriteFile(path, []byte(string(line)+"\n"+rest), 0o644))
}
