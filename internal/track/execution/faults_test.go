package execution

// Each test here is a fault that a harness like this one has had.

import (
	"context"
	"encoding/json"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"rrbench/internal/act/env"
	"rrbench/internal/act/skill"
	"rrbench/internal/data/dataset"
	"rrbench/internal/data/generate"
	"rrbench/internal/family"
	"rrbench/internal/model"
	"rrbench/internal/run/runner"
	"rrbench/internal/sys/expect"
)

func TestItStopsBesideTheObjectAndPicksOnlyWithinReach(t *testing.T) {
	r := rig{data: home(t), model: says("navigate kitchen/countertop", "pick ladle", "navigate kitchen/countertop/ladle", "pick ladle", "done")}
	c := r.one(t, "ladle")
	c.expect(t, "done", "pick(ladle) -> refused. No ladle is within reach (0.7 m); navigate first.")
	if refused := c.Turns[1]; refused.After != refused.Before {
		t.Error("a refused pick cost steps")
	}
	if pick := c.Turns[3]; pick.After-pick.Before > 128 {
		t.Errorf("a pick took %d steps", pick.After-pick.Before)
	}
	state := c.Timeline.At(c.Turns[2].After)
	if d := math.Hypot(state.Robot.At[0]-state.Things[0].At[0], state.Robot.At[1]-state.Things[0].At[1]); d > 0.7 {
		t.Errorf("it stopped %.2f m from the ladle", d)
	}

	// A refusal must not use up a draw either: the same number of misses follows it.
	misses := func(lines ...string) (n []int) {
		r := rig{data: r.data, track: &Track{Policy: env.Measured}, config: func(c *runner.Config) { c.Repeats = 6 }, model: says(lines...)}
		cells, _ := r.play(t, "shelve")
		for _, c := range cells {
			n = append(n, strings.Count(c.story(), "-> failed"))
		}
		return n
	}
	plain, eager := misses("navigate kitchen/countertop/ladle", "pick ladle"), misses("pick ladle", "navigate kitchen/countertop/ladle", "pick ladle")
	if !slices.Equal(plain, eager) || slices.Max(plain) == 0 {
		t.Errorf("misses by repeat: %v, and after a refusal %v", plain, eager)
	}
}

func TestEachTurnIsGroundedByItsOwnWords(t *testing.T) {
	rig{data: home(t)}.one(t, "list").expect(t, "done", "You hold the grey ladle", "navigate(living room, floor, pencil) -> ok", "You hold the red pencil")
}

func TestThingsThatWordsCannotTellApartCountAlike(t *testing.T) {
	data := home(t)
	for _, fork := range []string{"red fork", "blue fork"} {
		rig{data: data, model: says("navigate kitchen/countertop/"+fork, "pick "+fork, "done")}.one(t, "fork").expect(t, "done", "You hold the "+fork)
	}
	rig{data: data}.one(t, "forks").expect(t, "done", "You hold the red fork", "You hold the blue fork")
	twice := says("navigate kitchen/countertop/red fork", "pick red fork", "place countertop", "pick red fork", "done")
	rig{data: data, model: twice}.one(t, "forks").expect(t, "done/controller")
}

func TestARoomAloneIsAValidCommand(t *testing.T) {
	rig{data: home(t)}.one(t, "visit").expect(t, "done", "navigate(bathroom) -> ok")

	var schema struct {
		Properties struct{ Skill struct{ Enum []string } }
	}
	expect.NoError(t, json.Unmarshal(skill.Schema.JSON, &schema))
	for _, name := range schema.Properties.Skill.Enum {
		if !strings.Contains(skill.List(), "- "+name+"(") {
			t.Errorf("the prompt leaves out %s", name)
		}
	}
	if len(schema.Properties.Skill.Enum) != 10 || !strings.Contains(skill.List(), "navigate(room, surface?, object?)") {
		t.Errorf("the schema has %q, and the prompt\n%s", schema.Properties.Skill.Enum, skill.List())
	}
}

func TestAPlacingIsJudgedFromTheState(t *testing.T) {
	data := home(t)
	carry := says("navigate kitchen/countertop/ladle", "pick ladle", "navigate kitchen/shelf", "place shelf", "done")
	rig{data: data, track: child("idle-place"), model: carry}.one(t, "shelve").expect(t, "done/policy", "place(shelf) -> failed. You still hold the grey ladle.")
	rig{data: data, track: child("drop-once"), model: carry}.one(t, "shelve").expect(t, "done/policy", "You dropped the grey ladle, and it came to rest at the floor in the kitchen.")
	rig{data: data, track: child("drop-once")}.one(t, "shelve").expect(t, "done", "You dropped", "place(shelf) -> ok")
	rig{data: data, track: child("slip-once")}.one(t, "shelve").expect(t, "done", "navigate(kitchen, floor, ladle)", "place(shelf) -> ok")
}

func TestWhatWasMovedBeforeTheCutDoesNotCount(t *testing.T) {
	data := home(t)
	rig{data: data, model: says("done")}.one(t, "eggs").expect(t, "done/controller")
	one := []string{"navigate bedroom/bed/egg", "pick egg", "navigate bathroom/laundry basket", "place laundry basket"}
	rig{data: data, track: child("drop-once"), model: says(append(one, "done")...)}.one(t, "eggs").expect(t, "done/policy", "You dropped the brown egg")
	rig{data: data, model: says(slices.Concat(one, one, []string{"done"})...)}.one(t, "eggs").expect(t, "done/controller")
	again := says("navigate bathroom/laundry basket/egg", "pick egg", "place laundry basket", "done")
	rig{data: data, model: again}.one(t, "eggs").expect(t, "done/controller", "place(laundry basket) -> ok")
}

func TestThePlanSaysWhatRemains(t *testing.T) {
	c := rig{data: home(t)}.one(t, "eggs")
	c.expect(t, "done")
	if want := "Step 1: Move 1 more egg from the bed in the bedroom to the laundry basket in the bathroom."; c.Plan != want {
		t.Errorf("the plan is %q", c.Plan)
	}
}

func TestTwoInvalidRepliesCostOneTurn(t *testing.T) {
	c := rig{data: home(t), model: says("navigate kitchen/piano", "navigate kitchen/sofa", "navigate kitchen/countertop/ladle", "pick ladle", "done")}.one(t, "ladle")
	c.expect(t, "done", "Turn 1: no command -> invalid.", "The living room holds: armchair,", "There is no sofa there. The kitchen holds: cart,")
	if len(c.Calls) != len(c.Turns)+1 {
		t.Errorf("%d calls in %d turns; the invalid reply should be asked again once", len(c.Calls), len(c.Turns))
	}
}

func TestStepsCountUpToTheGoalWhichMustStillHold(t *testing.T) {
	data := home(t)
	wander := []string{"navigate bathroom", "navigate living room", "navigate bedroom/bed", "navigate kitchen", "navigate bathroom/toilet", "navigate living room/sofa"}
	fetch := []string{"navigate kitchen/countertop/ladle", "pick ladle"}
	rig{data: data, model: says(slices.Concat(fetch, wander)...)}.one(t, "ladle").expect(t, "budget_exhausted")
	undo := []string{"navigate kitchen/shelf", "place shelf", "pick ladle", "done"}
	rig{data: data, model: says(slices.Concat(fetch, undo)...)}.one(t, "shelve").expect(t, "done/controller")
	rig{data: data, track: child("slow")}.one(t, "reach").expect(t, "budget_exhausted/limit", "is within reach")
}

func TestOneVocabularyNamesTheFurniture(t *testing.T) {
	synonyms := says("navigate Kitchen/the counter/ladles", "pick Ladle", "navigate kitchen/bookshelf", "place ShelvingUnit", "done")
	rig{data: home(t), model: synonyms}.one(t, "shelve").expect(t, "done", "place(shelf) -> ok")
}

func TestThingsInDrawersAreFetched(t *testing.T) {
	data := home(t)
	rig{data: data}.one(t, "hidden").expect(t, "done", "-> shut", "open(dresser) -> ok", "You hold the black watch")
	rig{data: data}.one(t, "chill").expect(t, "done", "The fridge is shut; open it first.", "place(fridge) -> ok")
	rig{data: data, model: says("navigate bedroom/dresser/watch", "pick watch", "done")}.one(t, "hidden").expect(t, "done/controller", "pick(watch) -> refused")
}

// answers makes a run in which each repeat of each method gives the place that where says.
func answers(t *testing.T, data string, where func(draw int, heard bool) string) *Recalled {
	out := filepath.Join(t.TempDir(), "answers")
	r := rig{data: data, config: func(c *runner.Config) { c.Methods, c.Repeats = []string{"none", "log"}, 2 }}
	r.model = func(_ context.Context, req model.Request) (model.Reply, error) {
		remembers := slices.ContainsFunc(req.Parts, func(p model.Part) bool { return p.Kind == model.Memory })
		text := fmt.Sprintf(`{"selections": [{"category": "spoon", "room": "kitchen", "surface": %q}]}`, where(req.Draw, remembers))
		return model.Reply{Text: strings.Replace(text, `""}]}`, "", 1), Outcome: model.Answered}, nil
	}
	expect.NoError(t, r.execute(t, runner.Recall{Families: family.All}, out, "ladle"))
	recalled, err := OpenRecalled(out, "")
	expect.NoError(t, err)
	return recalled
}

func TestEachCellActsOnItsOwnMethodsAnswerOfItsOwnRepeat(t *testing.T) {
	data := home(t)
	recalled := answers(t, data, func(draw int, remembers bool) string {
		return map[[2]bool]string{{true, true}: "countertop", {true, false}: "table", {false, true}: "cart"}[[2]bool{remembers, draw == 0}]
	})
	r := rig{data: data, track: &Track{Recalled: recalled}, config: func(c *runner.Config) { c.Methods, c.Repeats = recalled.Methods, 2 }}
	cells, out := r.play(t)
	if len(cells) != 4 {
		t.Fatalf("%d cells from 4 answers", len(cells))
	}
	for _, c := range cells {
		want := map[string][2]string{
			"log0": {"done", "Lift 1 ladle from the countertop"}, "log1": {"abort/memory", "from the table"},
			"none0": {"abort/memory", "from the cart"}, "none1": {"abort/memory", "could not be read"},
		}[fmt.Sprint(c.ID.Method, c.ID.Repeat)]
		c.expect(t, want[0], want[1])
	}
	r.track.Recalled = answers(t, data, func(int, bool) string { return "countertop" })
	if err := r.execute(t, r.track, out); err == nil || !strings.Contains(err.Error(), "exec.answers") {
		t.Errorf("a second run's answers went into the same rows: %v", err)
	}
}

func TestACellWithNoAnswerToActOnIsUnscoredAndNotLeftOut(t *testing.T) {
	data, source := home(t), filepath.Join(t.TempDir(), "answers")
	r := rig{data: data, config: func(c *runner.Config) { c.Methods, c.Repeats = []string{"none"}, 2 }}
	r.model = func(_ context.Context, req model.Request) (model.Reply, error) {
		return model.Reply{Text: `{"abstain": true}`, Outcome: []model.Outcome{model.Answered, model.Truncated}[req.Draw%2]}, nil
	}
	if r.execute(t, runner.Recall{Families: family.All}, source, "ladle") == nil {
		t.Fatal("no reply was cut off")
	}
	r.model, r.track = nil, &Track{Families: family.All, Policy: env.Perfect, Recalled: expect.Value(OpenRecalled(source, ""))}
	err := r.execute(t, r.track, filepath.Join(t.TempDir(), "acted"))
	if err == nil || !strings.Contains(err.Error(), "1 of 2 rows") || !strings.Contains(err.Error(), "no answer to act on") {
		t.Errorf("got %v", err)
	}
}

func TestEveryGeneratedQueryCanBeFinished(t *testing.T) {
	data := filepath.Join(t.TempDir(), "data")
	_, err := generate.Dataset(t.Context(), data, generate.Options{Seed: 5, Contexts: 3, Families: family.All})
	expect.NoError(t, err)
	d, err := dataset.Open(data)
	expect.NoError(t, err)
	all, err := d.Queries(family.All)
	expect.NoError(t, err)
	cells, _ := rig{data: data}.play(t)
	for _, c := range cells {
		c.expect(t, "done")
	}
	if len(cells) != len(all) {
		t.Errorf("%d of %d queries were played", len(cells), len(all))
	}
}
