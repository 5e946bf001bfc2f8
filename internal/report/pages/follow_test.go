package pages

import (
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"rrbench/internal/data/dataset"
	"rrbench/internal/data/task"
	"rrbench/internal/run/store"
	"rrbench/internal/sys/expect"
	"rrbench/internal/track/runtest"
)

// spoilTruth moves the first query's first thing to the floor.
func spoilTruth(t *testing.T, dir string) {
	t.Helper()
	before, truth, _ := strings.Cut(readFile(t, dir, dataset.QueriesFile), `"truth":`)
	place, rest, _ := strings.Cut(truth, `"surface":"`)
	_, rest, _ = strings.Cut(rest, `"`)
	expect.NoError(t, os.WriteFile(filepath.Join(dir, dataset.QueriesFile), []byte(before+`"truth":`+place+`"surface":"floor"`+rest), 0o666))
}

func TestAnOpenViewerNeverGoesStaleInSilence(t *testing.T) {
	const score = `document.querySelector(".score b")?.innerText == %q && stale.hidden`
	b, dir := openBrowser(t), runtest.Copy(t, data)
	plan := runtest.Plan{Data: dir, Out: filepath.Join(t.TempDir(), "run"), Settings: []string{"methods=tracker", "limit=1", "families=find"}}
	url := serve(t, plan.Run(t), dir).URL()
	b.open(t, url)
	b.want(t, score, "1.000")

	// Some polls fail, and then a truth is edited.
	b.want(t, `(window.working = fetch, window.fetch = () => Promise.reject())`)
	b.want(t, `stale.innerText.includes("does not answer")`)
	b.want(t, `window.fetch = working`)
	spoilTruth(t, dir)
	b.want(t, `main.innerText.includes("have been edited since this run") && !main.innerText.includes("--queries")`)
	await(t, url+datasetPage, `href="#truth-place"`)
	plan.Run(t)
	b.want(t, score, "0.000")

	expect.NoError(t, os.RemoveAll(plan.Out))
	b.want(t, `!stale.hidden && stale.innerText.includes("out of date")`)
	plan.Settings[0] = "methods=summary"
	plan.Run(t)
	b.want(t, `document.querySelector(".scores .method").innerText == "summary" && stale.hidden`)

	// A run is left with a row to do, first by a live writer and then by none.
	w := expect.Value(store.Create(plan.Out))
	expect.NoError(t, w.PutRow(store.Row{Cell: expect.Value(w.Rows())[0].Cell, Status: task.Failed, Error: store.NotRun}, nil))
	b.want(t, `document.querySelector(".status.running")`)
	expect.NoError(t, w.Close())
	b.want(t, `document.querySelector(".status.stopped")`)
}

func TestRowsWaitForTheirCauses(t *testing.T) {
	b := openBrowser(t)
	v := expect.Value(Listen(0, []string{runtest.Plan{Data: data, Settings: []string{"methods=none", "limit=2", "families=find"}}.Run(t)}, options(0)))
	// The server runs alone, so that the test decides when the audit is done.
	server := httptest.NewServer(http.HandlerFunc(v.answer))
	defer server.Close()
	defer v.listener.Close()
	defer v.current.Load().close()
	b.open(t, server.URL+"/rows.html#cause=never-sampled&run=run")
	b.want(t, `problem.innerText.includes("being worked out") && !tally.value`)
	expect.NoError(t, v.renew(t.Context()))
	b.want(t, `tally.value == "2 of 2 rows" && problem.hidden`)
	b.open(t, server.URL+"/rows.html#run=another")
	b.want(t, `problem.innerText.includes("No row has the run “another”")`)
}
