package pages

import (
	"net/http"
	"os"
	"regexp"
	"strings"
	"testing"
	"time"

	"rrbench/internal/model"
	"rrbench/internal/track/runtest"
)

func TestTheViewerServesOnlyItsOwnPagesToItsOwnName(t *testing.T) {
	run := runtest.Plan{Data: data, Settings: []string{"methods=log", "limit=1"}}.Run(t)
	v := serve(t, run)
	url := v.URL()
	if !strings.HasPrefix(url, "http://127.0.0.1:") {
		t.Fatalf("listens at %s", url)
	}
	// Each of these goes to the viewer itself; only the header differs.
	for host, want := range map[string]int{"127.0.0.1": 200, "localhost:9000": 200, "[::1]:9000": 200,
		"pages.example": 403, "127.0.0.1.example": 403, "localhost.example:80": 403, "[::1].example": 403} {
		if status, _ := get(t, url, func(r *http.Request) { r.Host = host }); status != want {
			t.Errorf("Host %s: status %d, want %d", host, status, want)
		}
	}
	for _, path := range []string{"run.db", "../run/run.db", "%2e%2e/data/queries.jsonl", "assets/../templates/rows.html", "templates/rows.html",
		"assets/", "assets", "frames/../../run.db", "queries/none.html", strings.TrimPrefix(data, "/") + "/dataset.json", "frames/x/000001.jpg"} {
		if status, _ := get(t, url+path); status != http.StatusNotFound {
			t.Errorf("%s: status %d", path, status)
		}
	}
	if status, _ := get(t, url, func(r *http.Request) { r.Method = http.MethodPost }); status != http.StatusMethodNotAllowed {
		t.Errorf("POST: status %d", status)
	}
	_, page := get(t, url+queryPath(v.current.Load().queries[0].ID))
	if _, picture := get(t, url+regexp.MustCompile(`frames/[^"]+`).FindString(page)); !strings.HasPrefix(picture, "\xff\xd8") {
		t.Errorf("a picture is %.40q", picture)
	}
}

func TestTheViewerFollowsARunInProgress(t *testing.T) {
	begun, proceed, ended := make(chan struct{}, 1), make(chan struct{}), make(chan struct{})
	plan := runtest.Plan{Data: data, Out: t.TempDir(), Settings: []string{"methods=speech", "limit=3", "families=find"},
		Meddle: func(req model.Request, observe func(model.Request) model.Reply) model.Reply {
			select {
			case begun <- struct{}{}:
			default:
			}
			<-proceed
			return observe(req)
		}}
	go func() {
		defer close(ended)
		plan.Run(t)
	}()
	<-begun
	url := serve(t, plan.Out).URL()
	await(t, url, "<b>0</b> of 3 rows")
	await(t, url, `class="status running"`)
	await(t, url+rowsPage, "waiting")
	close(proceed)
	<-ended
	await(t, url, "<b>3</b> of 3 rows")
	await(t, url+auditPage, "never-sampled</td>")
}

// BenchmarkServedPages opens every page of the run in RRBENCH_RUN, or of a small one, and reports the slowest.
func BenchmarkServedPages(b *testing.B) {
	run := os.Getenv("RRBENCH_RUN")
	if run == "" {
		run = runtest.Plan{Data: data, Settings: []string{"models=sim/noisy"}}.Run(b)
	}
	v := serve(b, run)
	await(b, v.URL()+auditPage, "Checks")
	slowest := map[string]time.Duration{}
	for b.Loop() {
		for path := range v.current.Load().pages {
			began := time.Now()
			get(b, v.URL()+path)
			kind, _, _ := strings.Cut(path, "/")
			slowest[kind] = max(slowest[kind], time.Since(began))
		}
	}
	for kind, took := range slowest {
		b.ReportMetric(took.Seconds()*1000, "worst-ms/"+kind)
	}
}
