package pages

import (
	"html"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"rrbench/internal/data/dataset"
	"rrbench/internal/data/task"
	"rrbench/internal/data/video/videotest"
	"rrbench/internal/family"
	"rrbench/internal/run/store"
	"rrbench/internal/sys/expect"
	"rrbench/internal/sys/lists"
	"rrbench/internal/track/runtest"
)

var reference = regexp.MustCompile(`(?:href|src)="([^"#]*)[^"]*"|"((?:\.\./frames|queries)/[^"#]+[^"/])"`)

// wantWholeLinks checks that whatever a page refers to is in the folder.
func wantWholeLinks(t *testing.T, out string) {
	t.Helper()
	expect.NoError(t, fs.WalkDir(os.DirFS(out), ".", func(page string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(page, ".html") {
			return err
		}
		for _, m := range reference.FindAllStringSubmatch(readFile(t, out, page), -1) {
			if target := html.UnescapeString(m[1] + m[2]); target != "" {
				if _, err := fs.Stat(os.DirFS(out), path.Join(path.Dir(page), target)); err != nil {
					t.Errorf("%s refers to %s: %v", page, target, err)
				}
			}
		}
		return nil
	}))
}

func TestAReportKeepsToItsBudgetsAndSaysSo(t *testing.T) {
	run := runtest.Plan{Data: data, Settings: []string{"methods=[log, uniform]"}}.Run(t)
	out := filepath.Join(t.TempDir(), "report")
	summary, err := report(t.Context(), out, []string{run}, options(12), 1)
	expect.NoError(t, err)
	frames, _ := filepath.Glob(filepath.Join(out, framesDir, "*", "*.jpg"))
	index := readFile(t, summary.Index)
	if len(frames) != 12 || summary.Pictures != 12 || len(summary.LeftOut) != 2 || !strings.Contains(summary.LeftOut[1], "6 of 6 contexts") {
		t.Errorf("%d pictures, and %+v", len(frames), summary)
	}
	for _, note := range summary.LeftOut {
		if !strings.Contains(index, withoutAdvice(note)) {
			t.Errorf("the first page does not say %q", note)
		}
	}
	for _, mark := range []string{"A simulated observer, not a model", `class="tag privileged"`} {
		if !strings.Contains(index, mark) {
			t.Errorf("the first page lacks %q", mark)
		}
	}
	wantWholeLinks(t, out)
}

func TestAMethodWithUnscoredRowsHasARangeAndNoLead(t *testing.T) {
	run := runtest.Plan{Data: data, Settings: []string{"methods=[none, tracker]", "families=[find]"}}.Run(t)
	w := expect.Value(store.Create(run))
	rows := lists.Where(expect.Value(w.Rows()), func(row store.Row) bool { return row.Method == "tracker" })
	for _, row := range rows[1:] {
		expect.NoError(t, w.PutRow(store.Row{Cell: row.Cell, Status: task.Truncated}, nil))
	}
	expect.NoError(t, w.Close())
	index := readFile(t, expect.Value(report(t.Context(), filepath.Join(t.TempDir(), "report"), []string{run}, options(1), 1)).Index)
	if !strings.Contains(index, " to 1.00<svg") || regexp.MustCompile(`<b>1\.000|NaN|score best|status (better|worse)`).MatchString(index) {
		t.Errorf("the first page is\n%s", index)
	}
}

func TestAReportReplacesOnlyAReport(t *testing.T) {
	dirs, out := []string{runtest.Plan{Data: data, Settings: []string{"methods=log", "limit=1"}}.Run(t)}, t.TempDir()
	mine := filepath.Join(out, "notes.txt")
	_, err := Report(t.Context(), out, dirs, options(2))
	expect.NoError(t, err)
	expect.NoError(t, os.WriteFile(mine, []byte("mine"), 0o666))
	_, err = Report(t.Context(), out, dirs, options(0))
	expect.NoError(t, err)
	if _, err := os.Stat(filepath.Join(out, framesDir)); err == nil || readFile(t, mine) != "mine" {
		t.Error("the old pictures are still there, or another file is not")
	}
	for _, taken := range []string{data, dirs[0], mine} {
		if _, err := Report(t.Context(), taken, dirs, options(0)); err == nil {
			t.Errorf("wrote to %s", taken)
		}
	}
}

func TestARunWithoutItsDatasetIsStillShown(t *testing.T) {
	moved := runtest.Copy(t, data)
	run := runtest.Plan{Data: moved, Settings: []string{"methods=[summary, keyframes]", "limit=1", "families=routine"}}.Run(t)
	expect.NoError(t, os.RemoveAll(moved))
	out := t.TempDir()
	summary, err := Report(t.Context(), out, []string{run}, options(2))
	expect.NoError(t, err)
	if summary.Pictures != 0 || !strings.Contains(strings.Join(summary.LeftOut, ""), "--data") {
		t.Errorf("got %+v", summary)
	}
	wantWholeLinks(t, out)

	found := options(2)
	found.Data = data
	summary, err = Report(t.Context(), out, []string{run}, found)
	if err != nil || summary.Pictures != 2 {
		t.Errorf("with the dataset named: %+v, %v", summary, err)
	}
}

func TestAMissingVideoCostsOnlyItsOwnPictures(t *testing.T) {
	videotest.Need(t)
	dir, queries := t.TempDir(), ""
	for _, id := range []string{"kept", "lost"} {
		expect.NoError(t, writeFile(dir, "contexts/"+id+"/context.json", []byte(`{"videos": {"exo1": "clip.mp4"}}`)))
		videotest.Clip(t, filepath.Join(dir, "contexts", id, "clip.mp4"), 0, 10)
		queries += `{"id": "` + id + `", "family": "find", "context": "` + id + `", "query": "Get the mug.", "truth": [{"category": "mug", "room": "kitchen", "surface": "table"}]}` + "\n"
	}
	expect.NoError(t, writeFile(dir, dataset.QueriesFile, []byte(queries)), writeFile(dir, dataset.ManifestFile, []byte(`{"format": 2}`)))
	// No observer sees real pictures, so the run is only planned.
	run, filmed := t.TempDir(), expect.Value(dataset.Open(dir))
	w := expect.Value(store.Create(run))
	expect.NoError(t, w.Plan(store.Manifest{Track: "run", Dataset: dir, Pins: map[string]string{store.RecordingsPin: expect.Value(filmed.Hash())},
		Setups: []store.Setup{{Name: "s"}}, Methods: []store.Method{{Name: "none"}}}, expect.Value(filmed.Queries(family.All)),
		[]store.Cell{{Query: "kept", Method: "none", Setup: "s"}, {Query: "lost", Method: "none", Setup: "s"}}), w.Close())
	expect.NoError(t, os.Remove(filepath.Join(dir, "contexts", "lost", "clip.mp4")))
	b, out := openBrowser(t), t.TempDir()
	summary := expect.Value(Report(t.Context(), out, []string{run}, options(5)))
	b.open(t, "file://"+summary.Index)
	b.want(t, `main.innerText.includes("could not be checked against the run")`)
	b.open(t, "file://"+filepath.Join(out, queryPath("kept")))
	b.want(t, `document.images[0].naturalWidth > 0`)
	b.open(t, "file://"+filepath.Join(out, queryPath("lost")))
	b.want(t, `!document.images.length && main.innerText.includes("there is no video at")`)
}

func TestRunsOfOtherRecordingsAreNotShownTogether(t *testing.T) {
	other := runtest.Copy(t, data)
	expect.NoError(t, os.CopyFS(filepath.Join(other, "contexts", "extra"), os.DirFS(filepath.Join(other, "contexts", "moves000_0"))))
	settings := []string{"methods=none", "limit=1"}
	dirs := []string{runtest.Plan{Data: data, Settings: settings}.Run(t), runtest.Plan{Data: other, Settings: settings}.Run(t)}
	if _, err := Report(t.Context(), t.TempDir(), dirs, options(0)); err == nil || !strings.Contains(err.Error(), "different recordings") {
		t.Errorf("got %v", err)
	}
}

func TestSlugsAreSafeAndDistinct(t *testing.T) {
	safe := regexp.MustCompile(`^[a-z0-9_-]{9,57}$`)
	rapid.Check(t, func(t *rapid.T) {
		id := rapid.String().Draw(t, "id")
		if !safe.MatchString(slug(id)) || slug(id+"a") == slug(id+"A") {
			t.Fatalf("%q gives %q", id, slug(id))
		}
	})
}

func TestAPageKeepsANotesFactsAndDropsItsAdvice(t *testing.T) {
	for note, want := range map[string]string{
		"Truths have been edited. To use them, add --queries a/queries.jsonl":                   "Truths have been edited",
		"Left out: pictures, as the dataset is no longer at /a.b; give its folder with --data.": "Left out: pictures, as the dataset is no longer at /a.b.",
		"Left out: 3 of 9 pictures. See them all with rrbench view, or raise the --pictures.":   "Left out: 3 of 9 pictures.",
		"Out of date: there is no such folder; did you mean a or b?.":                           "Out of date: there is no such folder.",
		"One is 0.5; the other is not. Both stay.":                                              "One is 0.5; the other is not. Both stay.",
	} {
		if got := withoutAdvice(note); got != want {
			t.Errorf("%q becomes %q", note, got)
		}
	}
}

func TestWhatChangedIsBySentence(t *testing.T) {
	filler := strings.Repeat("The sofa is still a sofa. ", 12)
	before, after := statements(filler+"The mug is on the desk."), statements(filler+"The mug is on the bed. The sofa is still a sofa.")
	if added, removed := strings.Join(without(after, before), "|"), strings.Join(without(before, after), "|"); added != "The mug is on the bed.|The sofa is still a sofa." || removed != "The mug is on the desk." {
		t.Errorf("added %q, removed %q", added, removed)
	}
}

// BenchmarkReport writes the report of the run in RRBENCH_RUN, or of a small one, without pictures.
func BenchmarkReport(b *testing.B) {
	run := os.Getenv("RRBENCH_RUN")
	if run == "" {
		run = runtest.Plan{Data: data, Settings: []string{"models=sim/noisy"}}.Run(b)
	}
	for b.Loop() {
		expect.Value(Report(b.Context(), b.TempDir(), []string{run}, options(0)))
	}
}
