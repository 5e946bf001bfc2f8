package pages

import (
	"context"
	"encoding/json"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"rrbench/internal/act/env"
	"rrbench/internal/data/dataset"
	"rrbench/internal/family"
	"rrbench/internal/model"
	"rrbench/internal/sys/expect"
	"rrbench/internal/track/execution"
	"rrbench/internal/track/runtest"
	"rrbench/internal/track/subtask"
)

var data string

func TestMain(m *testing.M) { runtest.Main(m, 11, &data) }

func options(pictures int) Options { return Options{Grading: runtest.Grading(), Pictures: pictures} }

// What a model, or a hand-written query, might say. Each would leave a mark if it were taken for markup.
const (
	script  = `</pre></script></title><script>document.title = "ran"</script><img src="planted.png" onerror="document.title = 'ran'">`
	formula = `=HYPERLINK("planted.html", "x")`
	hostile = formula + script
)

// sayHostile puts the text in every summary, reasoning and answer.
func sayHostile(req model.Request, observe func(model.Request) model.Reply) model.Reply {
	reply := observe(req)
	text, _ := json.Marshal(map[string]any{"notes": hostile, "next_action": "", "explanation": hostile, "abstain": false,
		"selections": []any{map[string]string{"category": hostile, "room": "kitchen", "surface": "cart"}}})
	reply.Text, reply.Reasoning = string(text), hostile
	return reply
}

// faultyData is the dataset with a query whose id and words are hostile, and whose truth is wrong.
func faultyData(t *testing.T) string {
	t.Helper()
	dir := runtest.Copy(t, data)
	d, err := dataset.Open(dir)
	expect.NoError(t, err)
	queries, err := d.Queries(family.All)
	expect.NoError(t, err)
	q := *queries[0]
	var truth []map[string]any
	expect.NoError(t, json.Unmarshal(q.Truth, &truth))
	truth[0]["surface"] = "cart"
	q.Truth, _ = json.Marshal(truth)
	q.ID, q.Text, q.Twin = "../"+script, q.Text+script, ""
	line, _ := json.Marshal(q)
	path := filepath.Join(dir, dataset.QueriesFile)
	rest, err := os.ReadFile(path)
	expect.NoError(t, err)
	expect.NoError(t, os.WriteFile(path, append(append(line, '\n'), rest...), 0o666))
	return dir
}

// everything gives a dataset with findings, and runs of every track, which between them have every kind of page.
func everything(t *testing.T) []string {
	t.Helper()
	dir := faultyData(t)
	contracts, err := subtask.New(nil, subtask.Settings{Step: 8, Stride: 500})
	expect.NoError(t, err)
	return []string{
		runtest.Plan{Data: dir, Settings: []string{"models=sim/noisy", "methods=[none, log, summary, keyframes]", "limit=2"}}.Run(t),
		runtest.Plan{Data: dir, Settings: []string{"methods=summary", "limit=2", "families=find"}, Meddle: sayHostile}.Run(t),
		runtest.Plan{Data: dir, Settings: []string{"methods=none", "limit=1", "families=restore"},
			Track: &execution.Track{Families: family.All, Policy: env.Perfect, View: true}}.Run(t),
		runtest.Plan{Data: dir, Settings: []string{"limit=1"}, Track: contracts}.Run(t),
		dir,
	}
}

// serve gives the address of a viewer that runs until the test ends.
func serve(t testing.TB, dirs ...string) *Viewer {
	t.Helper()
	v, err := Listen(0, dirs, options(0))
	expect.NoError(t, err)
	done := make(chan error)
	go func() { done <- v.Serve(t.Context()) }()
	t.Cleanup(func() { expect.NoError(t, <-done) })
	return v
}

func get(t testing.TB, url string, change ...func(*http.Request)) (status int, body string) {
	t.Helper()
	req, err := http.NewRequestWithContext(context.Background(), http.MethodGet, url, nil)
	expect.NoError(t, err)
	for _, change := range change {
		change(req)
	}
	resp, err := http.DefaultTransport.RoundTrip(req)
	expect.NoError(t, err)
	defer resp.Body.Close()
	text, err := io.ReadAll(resp.Body)
	expect.NoError(t, err)
	return resp.StatusCode, string(text)
}

// await waits until a served page has a text.
func await(t testing.TB, url, text string) {
	t.Helper()
	for deadline := time.Now().Add(5 * time.Minute); ; time.Sleep(100 * time.Millisecond) {
		if _, body := get(t, url); strings.Contains(body, text) {
			return
		} else if time.Now().After(deadline) {
			t.Fatalf("%s never says %q", url, text)
		}
	}
}

func readFile(t *testing.T, path ...string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(path...))
	expect.NoError(t, err)
	return string(text)
}
