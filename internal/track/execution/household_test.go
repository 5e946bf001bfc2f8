package execution

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"rrbench/internal/act/env"
	"rrbench/internal/core/journal"
	"rrbench/internal/core/vocab"
	"rrbench/internal/data/dataset"
	"rrbench/internal/data/generate"
	"rrbench/internal/data/life"
	"rrbench/internal/data/task"
	"rrbench/internal/family"
	"rrbench/internal/memory/harness"
	"rrbench/internal/run/runner"
	"rrbench/internal/sim/house"
	"rrbench/internal/sim/world"
	"rrbench/internal/sys/expect"
)

func finding(ref, more, place string) string {
	return `"family": "find", "query": "Find it.", "meaning": {"lived_in": true, "things": [{` + ref + `}]` + more + `}, "truth": [{` + place + `}]`
}

func storing(ref, category string) string {
	return `"family": "routine", "query": "Put it away.", "meaning": {"item": {` + ref + `}}, "truth": {"store": [{"category": "` + category + `", "room": "kitchen", "surface": "table"}]}`
}

const (
	stripedMug = `"category": "mug", "pattern": "striped"`
	onCounter  = `"room": "kitchen", "surface": "countertop"`
	onBed      = `"room": "blue bedroom", "surface": "bed"`
)

var householdQueries = map[string]string{
	"striped": finding(stripedMug, "", `"category": "mug", `+onCounter),
	"plain":   finding(`"category": "mug", "colour": "red", "pattern": "plain"`, "", `"category": "mug", `+onCounter),
	"twin":    finding(`"category": "bowl", "colour": "white"`, "", `"category": "bowl", `+onBed),
	"bagged":  finding(`"category": "watch"`, "", `"category": "watch", "hidden": true, `+onBed),
	"gone":    finding(stripedMug, "", `"category": "mug", "gone": true, `+onBed),
	"then":    finding(stripedMug, `, "when": {"from": 1, "to": 2}`, `"category": "mug", `+onBed),
	"custom":  storing(stripedMug, "mug"),
	"job": `"family": "resume", "query": "What is left?", "truth": {"pending": [{"utterance": "Take three bowls to the table.", "r": 3}]}, "meaning": {"given": {"from": 1, "to": 2},
		"tasks": [{"kind": "move", "count": 3, "category": "bowl", "to": {"room": "kitchen", "surface": "table"}, "said": {"t": 0, "text": "Take three bowls to the table."}}]}`,
	"out": storing(`"category": "hat"`, "hat"),
}

// household is one still moment of a lived-in home.
func household(t testing.TB) string {
	h := house.Generate("home", 1)
	counter, bed := world.Target{Piece: h.Named("kitchen", "countertop")[0]}, world.Target{Piece: h.Named("bedroom", "bed")[0]}
	h.Rooms[h.Furniture[bed.Piece].Room].Colour = "blue"
	scene := &world.Scene{House: h}
	for _, words := range []string{"striped red mug", "red mug", "white bowl", "white bowl", "green bag", "black watch", "pink hat", "blue bowl"} {
		scene.Things = append(scene.Things, journal.ParseThing(words))
	}
	w := world.Begin(scene, 1)
	expect.NoError(t, w.StandIn(slices.IndexFunc(h.Rooms, func(r house.Room) bool { return r.Type == "living room" })))
	for thing, target := range []world.Target{counter, counter, counter, bed, bed} {
		expect.NoError(t, w.Put(thing, target))
	}
	expect.NoError(t, w.Shift(world.TheRobot, 5, world.Target{Into: new(4)}))
	return stored(t, w, dataset.Manifest{LivedIn: true, Vocabulary: vocab.Household()}, householdQueries)
}

func TestTruePlansInALivedInHome(t *testing.T) {
	data := household(t)
	want := map[string][]string{
		"striped": {"Lift 1 striped red mug from the countertop", "You hold the striped red mug"},
		"plain":   {"Lift 1 plain red mug", "You hold the red mug"},
		"twin":    {"Lift 1 white bowl from the bed in the blue bedroom"},
		"bagged":  {"The green bag on it is shut", "open(bed, green bag) -> ok", "You hold the black watch"},
		"gone":    {"Point at the bed in the blue bedroom", "has gone"},
		"then":    {"You pointed at the bed in the blue bedroom"},
		"custom":  {"Move 1 striped red mug from the countertop in the kitchen to the table"},
		"job":     {"Step 2: Move 1 more bowl from the bed"}, // the third is out of the house
		"out":     {"Point at the table in the kitchen", "not in the house"},
	}
	for _, track := range []*Track{nil, child("none")} {
		cells, _ := rig{data: data, track: track}.play(t)
		for _, c := range cells {
			c.expect(t, "done", want[c.ID.Query]...)
		}
		if len(cells) != len(want) {
			t.Errorf("%d cells", len(cells))
		}
	}
	c := rig{data: data, track: child("no-patterns")}.one(t, "striped")
	if c.Status != task.Failed || !strings.Contains(c.Error, "no striped red mug") {
		t.Errorf("an environment without patterns: %s %s", c.Status, c.Error)
	}
}

func TestGoalsTellThingsAndPlacesApart(t *testing.T) {
	data := household(t)
	const (
		striped = "navigate kitchen/countertop/striped mug, pick striped mug"
		plain   = "navigate kitchen/countertop/plain mug, pick plain mug"
		bed     = "navigate bedroom/bed, point"
		table   = "navigate kitchen/table, point"
	)
	for _, c := range []struct {
		query, does string
		succeeds    bool
	}{
		{"striped", plain, false},
		{"plain", striped, false},
		{"striped", "navigate kitchen/countertop, point", false},
		{"twin", "navigate kitchen/countertop/bowl, pick bowl", false},
		{"bagged", "navigate bedroom/bed/bag, pick watch", false},
		{"bagged", "navigate bedroom/bed/bag, pick bag", true},
		{"gone", striped, true},
		{"gone", plain, false},
		{"gone", "navigate bedroom/bed", false},
		{"then", striped, false},
		{"then", table + ", " + bed, true},
		{"then", bed + ", " + table, false},
		{"then", "navigate bedroom/bed, navigate bedroom, point", false},
		{"custom", plain + ", navigate kitchen/table, place table", false},
		{"custom", table, false},
		{"out", bed, false},
		{"job", "navigate kitchen/countertop/bowl, pick_and_place kitchen/table/bowl", false},
	} {
		cell := rig{data: data, model: says(strings.Split(c.does+", done", ", ")...)}.one(t, c.query)
		if (cell.Scores["success"] == 1) != c.succeeds || cell.Status != task.OK || strings.Contains(cell.story(), "invalid") {
			t.Errorf("success should be %t: %s", c.succeeds, cell.story())
		}
	}
}

func TestAGeneratedHouseholdCanBeActedIn(t *testing.T) {
	data := filepath.Join(t.TempDir(), "data")
	dials := life.Dials{Minutes: 40, Days: 1, Things: 70, People: [2]int{2, 2}}
	_, err := generate.Dataset(t.Context(), data, generate.Options{Seed: 3, Contexts: 1, Families: family.All, Dials: dials})
	expect.NoError(t, err)
	cells, _ := rig{data: data}.play(t)
	for _, c := range cells {
		c.expect(t, "done")
	}

	const budget = 1500
	remembers := func(c *runner.Config) {
		c.Methods, c.Budget, c.Limit = []string{"none", "log"}, harness.Budget(budget), 2
	}
	r, answers := rig{data: data, config: remembers}, filepath.Join(t.TempDir(), "answers")
	expect.NoError(t, r.execute(t, runner.Recall{Families: family.All}, answers))
	r.track = &Track{Policy: env.Perfect, Recalled: expect.Value(OpenRecalled(answers, ""))}
	recalled, _ := r.play(t)
	for _, c := range recalled {
		if c.Scores["plan_right"] > c.Scores["success"] || c.Scores["success"] == 0 && c.Labels["cause"] != "memory" {
			t.Errorf("%v: %s", c.Scores, c.story())
		}
	}
	r.track = &Track{Open: true, MaxTurns: 2}
	open, _ := r.play(t)
	for _, cells := range [][]cell{recalled, open} {
		most := slices.MaxFunc(cells, func(a, b cell) int { return *a.MemoryTokens - *b.MemoryTokens })
		if tokens := *most.MemoryTokens; tokens > budget || tokens < budget/2 {
			t.Errorf("the largest memory has %d tokens, on a budget of %d", tokens, budget)
		}
	}
}
