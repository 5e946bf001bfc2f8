package execution

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"strings"
	"testing"
	"time"

	"rrbench/internal/act/env"
	"rrbench/internal/core/journal"
	"rrbench/internal/data/dataset"
	"rrbench/internal/data/task"
	"rrbench/internal/data/video/videotest"
	"rrbench/internal/family"
	"rrbench/internal/model"
	"rrbench/internal/run/results"
	"rrbench/internal/run/runner"
	"rrbench/internal/sys/expect"
)

func TestBadControllersEndCleanlyAndEarnNothing(t *testing.T) {
	data := home(t)
	rubbish := func(context.Context, model.Request) (model.Reply, error) {
		return model.Reply{Text: "Sure! {{{", Outcome: model.Answered}, nil
	}
	for name, c := range map[string]struct {
		model model.Func
		ends  string
	}{
		"rubbish":      {rubbish, "stalled"},
		"done at once": {says("done"), "done"},
		"gives up":     {says("abort"), "abort"},
		"stays":        {says("navigate living room/sofa"), "nav_loop"},
		"paces":        {says("again", "navigate living room/sofa", "navigate living room/tv stand"), "nav_loop budget_exhausted"},
		"grabs at air": {says("pick statue"), "stalled"},
		"fidgets":      {says("navigate bedroom/side table", "again", "open side table", "close side table"), "stalled"},
	} {
		cells, _ := rig{data: data, model: c.model}.play(t)
		for _, cell := range cells {
			if name == "done at once" && cell.ID.Query == "leave" {
				cell.expect(t, "done") // leaving it alone is the whole task
			} else if end, cause, _ := strings.Cut(cell.verdict(), "/"); !strings.Contains(c.ends, end) || cause != "controller" {
				t.Errorf("%s: %s: %s", name, cell.verdict(), cell.story())
			}
		}
	}
}

func TestTurnsRunOut(t *testing.T) {
	lines := []string{"navigate living room"}
	for _, thing := range strings.Fields("apple bowl cup mug vase pen") {
		lines = append(lines, "navigate living room//"+thing, "pick hat", "pick hat", "pick hat")
	}
	c := rig{data: home(t), model: says(lines...)}.one(t, "ladle")
	c.expect(t, "max_turns/controller")
	if len(c.Turns) != 22 {
		t.Errorf("%d turns for one object", len(c.Turns))
	}
}

func TestItemsWithoutARuleMustStayPut(t *testing.T) {
	data := home(t)
	rig{data: data}.one(t, "leave").expect(t, "done", "nothing to do", "The ladle is to stay where it is")
	rig{data: data}.one(t, "tidy").expect(t, "done", "Move 1 fork from the countertop in the kitchen to the table in the kitchen.\nThe ladle is to stay where it is")
	meddles := says("navigate kitchen/countertop/fork", "pick fork", "navigate kitchen/table", "place table", "navigate kitchen/countertop/ladle", "pick ladle", "done")
	rig{data: data, model: meddles}.one(t, "tidy").expect(t, "done/controller")
}

func TestPickAndPlaceIsOneTurnOfThreeParts(t *testing.T) {
	data := home(t)
	carry := says("navigate kitchen/countertop/ladle", "pick_and_place kitchen/shelf/ladle", "done")
	for _, track := range []*Track{nil, child("none")} {
		rig{data: data, track: track, model: carry}.one(t, "shelve").
			expect(t, "done", "Turn 2: pick_and_place(ladle, kitchen, shelf) -> ok. You hold the grey ladle. You stand at the shelf")
	}
	rig{data: data, track: child("drop-once"), model: carry}.one(t, "shelve").expect(t, "done/policy", "-> failed", "You dropped")
	c := rig{data: data, model: says("pick_and_place kitchen/shelf/ladle", "done")}.one(t, "shelve")
	c.expect(t, "done/controller", "-> refused")
	if c.Turns[0].After != 0 {
		t.Error("it drove off with an empty hand")
	}
}

func TestNavigateFindsNothingThatTheWordsDoNotLeadTo(t *testing.T) {
	data := home(t)
	rig{data: data, model: says("navigate kitchen/table/ladle", "done")}.one(t, "reach").expect(t, "done/controller", "You see no ladle there")
	rig{data: data, model: says("navigate bedroom//watch", "done")}.one(t, "hidden").expect(t, "done/controller", "-> absent")
}

func TestPartOfAGoalIsProgress(t *testing.T) {
	c := rig{data: home(t), model: says("navigate kitchen/countertop/ladle", "pick ladle", "abort")}.one(t, "list")
	c.expect(t, "abort/controller")
	if c.Scores["progress"] != 0.5 {
		t.Errorf("scores: %v", c.Scores)
	}
}

func TestAnEnvironmentThatCannotFindARightPlanIsToBlame(t *testing.T) {
	rig{data: home(t), track: child("blind")}.one(t, "ladle").expect(t, "abort/grounding")
}

func TestMeasuredPolicyIsTheSameLuckForEveryMethod(t *testing.T) {
	r := rig{data: home(t), track: &Track{Policy: env.Measured}, config: func(c *runner.Config) { c.Methods, c.Repeats = []string{"none", "log"}, 12 }}
	cells, _ := r.play(t, "ladle")
	stories, verdicts := map[int]string{}, map[string]int{}
	for _, c := range cells {
		if other, ok := stories[c.ID.Repeat]; ok && other != c.story() {
			t.Errorf("repeat %d differs between methods", c.ID.Repeat)
		}
		stories[c.ID.Repeat] = c.story()
		verdicts[c.verdict()]++
	}
	if verdicts["done"] == 0 || verdicts["budget_exhausted/policy"] == 0 {
		t.Errorf("verdicts: %v", verdicts)
	}
}

func TestAChildProcessGivesTheSameRowsAndPictures(t *testing.T) {
	data := home(t)
	d, err := dataset.Open(data)
	expect.NoError(t, err)
	ids, through := []string{"list", "chill", "tidy", "eggs", "visit"}, child("none")
	through.Copies = 2
	builtIn, _ := rig{data: data}.play(t, ids...)
	remote, _ := rig{data: data, track: through}.play(t, ids...)
	for i, want := range builtIn {
		got := remote[i]
		if got.Reply != want.Reply || !reflect.DeepEqual(got.Scores, want.Scores) || !reflect.DeepEqual(got.Turns, want.Turns) {
			t.Errorf("%s\n%s", got.story(), want.story())
		}
		// The child's stills were drawn live, so they also prove the replay of a stored timeline.
		var pictures [2][][]byte
		for n, c := range []cell{got, want} {
			replay, err := c.Replay(d)
			expect.NoError(t, err)
			pictures[n], err = replay.JPEG(t.Context(), journal.Exo1, c.Turns[1].Before, replay.Journal().Frames-1)
			expect.NoError(t, err)
		}
		if !reflect.DeepEqual(pictures[0], pictures[1]) || bytes.Equal(pictures[0][0], pictures[0][1]) {
			t.Errorf("%s: the replays differ, or stand still", got.ID.Query)
		}
	}
}

func TestABrokenEnvironmentLeavesOnlyItsOwnCellsUnscored(t *testing.T) {
	data := home(t)
	cells, _ := rig{data: data, track: child("crash")}.play(t, "ladle", "fork", "hidden")
	for _, c := range cells {
		if broke := c.ID.Query == "ladle"; broke != (c.Status == task.Failed) || broke != (c.Scores == nil) || broke != (c.Labels["cause"] == "infrastructure") {
			t.Errorf("%s: %s", c.Status, c.story())
		}
	}
	faults := map[string]*Track{"loading assets": child("rubbish"), `"chaise longue" is no surface`: child("foreign")}
	if runtime.GOOS != "windows" {
		// Only the first answer must come in time, and it needs no more than a shell.
		faults["gave no answer"] = &Track{Command: "read -r reset; echo {}; exec sleep 600", Copies: 1, Timeout: 3 * time.Second}
	}
	for want, track := range faults {
		if c := (rig{data: data, track: track}).one(t, "fork"); c.Status != task.Failed || !strings.Contains(c.Error, want) {
			t.Errorf("want %q; got %s %s", want, c.Status, c.Error)
		}
	}
}

func TestAFilmedDatasetWithItsMeasurementsIsPlayedToo(t *testing.T) {
	videotest.Need(t)
	data := filepath.Join(t.TempDir(), "filmed")
	expect.NoError(t, dataset.Film(t.Context(), data, func(scratch string) error { return os.CopyFS(scratch, os.DirFS(home(t))) }, func(int, int) {}))
	cells, _ := rig{data: data}.play(t)
	for _, c := range cells {
		c.expect(t, "done")
	}
	if len(cells) != len(queries) {
		t.Errorf("%d of %d queries were played", len(cells), len(queries))
	}

	measurements, _ := filepath.Glob(filepath.Join(data, "contexts", "c", "*.jsonl*"))
	for _, file := range measurements {
		expect.NoError(t, os.Remove(file))
	}
	err := rig{data: data}.execute(t, &Track{Families: family.All, Policy: env.Perfect}, filepath.Join(t.TempDir(), "run"))
	if err == nil || !strings.Contains(err.Error(), "through --env") {
		t.Errorf("without them: %v", err)
	}
}

func TestACorrectedTruthRegradesWithoutActingAgain(t *testing.T) {
	data := home(t)
	_, out := rig{data: data}.play(t, "shelve")
	text, err := os.ReadFile(filepath.Join(data, dataset.QueriesFile))
	options := grading()
	options.Queries = filepath.Join(t.TempDir(), "fixed.jsonl")
	expect.NoError(t, err, os.WriteFile(options.Queries, bytes.ReplaceAll(text, []byte("shelving unit"), []byte("cart")), 0o600))
	graded, err := results.Load(out, options)
	expect.NoError(t, err)
	if got := fmt.Sprint(graded.Rows[0].Scores["success"], graded.Rows[0].Labels["cause"]); got != "0memory" {
		t.Errorf("regraded: %s", got)
	}
}
