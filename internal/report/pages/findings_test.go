package pages

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"rrbench/internal/data/audit"
	"rrbench/internal/data/dataset"
	"rrbench/internal/data/generate"
	"rrbench/internal/data/task"
	"rrbench/internal/family"
	"rrbench/internal/family/locate"
	"rrbench/internal/family/resume"
	"rrbench/internal/sys/expect"
	"rrbench/internal/sys/lists"
)

func TestAFindingShowsWhatProvesIt(t *testing.T) {
	b, dir := openBrowser(t), t.TempDir()
	expect.Value(generate.Dataset(t.Context(), dir, generate.Options{Contexts: 2, Families: family.All}))
	d := expect.Value(dataset.Open(dir))
	queries := expect.Value(d.Queries(family.All))
	groups := lists.Where(queries, func(q *task.Query) bool { return q.Kind == "all" })
	counted := lists.Where(queries, func(q *task.Query) bool { return q.Family == "resume" && !slices.Contains(q.Tags, "visit") })[0]

	// In two lists, the last thing gets a wrong room and is left out. A count is off by one.
	places := map[string]task.Place{}
	for i, q := range groups[:2] {
		var truth locate.FindTruth
		expect.NoError(t, json.Unmarshal(q.Truth, &truth))
		last := &truth[len(truth)-1]
		places[q.ID] = last.Place
		last.Room = map[bool]string{true: "kitchen", false: "bathroom"}[last.Room == "bathroom"]
		q.Truth = expect.Value(json.Marshal(truth[:len(truth)-i]))
	}
	var truth resume.Truth
	expect.NoError(t, json.Unmarshal(counted.Truth, &truth))
	truth.Pending[0].Remaining++
	counted.Truth = expect.Value(json.Marshal(truth))
	lines := lists.Map([]*task.Query{groups[0], groups[1], counted}, func(q *task.Query) []byte { return expect.Value(json.Marshal(q)) })
	expect.NoError(t, writeFile(dir, dataset.QueriesFile, bytes.Join(lines, []byte("\n"))))

	v := serve(t, dir)
	await(t, v.URL(), `href="#truth-progress"`)
	b.open(t, v.URL())
	for id, check := range map[string]string{groups[0].ID: "truth-place", groups[1].ID: "ambiguous", counted.ID: "truth-progress"} {
		b.want(t, `[...document.querySelectorAll("#%s + .found .card")].some((card) => card.innerText.includes(%q) && card.querySelector("rect"))`, check, id)
		checks := v.current.Load().findings.Checks
		found := lists.Where(checks[slices.IndexFunc(checks, func(r audit.Result) bool { return r.Name == check })].Findings, func(f audit.Finding) bool { return f.ID == id })[0]
		rec := expect.Value(d.Recording(found.Context))
		scene := expect.Value(rec.Scene())
		boxed := scene.Spot(scene.Rest(expect.Value(rec.State(*found.Frame)), *found.Thing))
		if want, listed := places[id]; listed && (boxed.Room != want.Room || boxed.Surface != want.Surface || !strings.Contains(found.Message, want.Room)) {
			t.Errorf("%q shows the thing at %v, and not at %v", found.Message, boxed, want)
		}
	}
}
