package execution

import (
	"bytes"
	"context"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"rrbench/internal/data/dataset"
	"rrbench/internal/model"
	"rrbench/internal/run/results"
	"rrbench/internal/sys/expect"
)

// unplanned plays a query with no plan, and gives the text of the last request too.
func unplanned(t *testing.T, data string, track *Track, id string, lines ...string) (c cell, text string) {
	t.Helper()
	track.Open = true
	script := says(lines...)
	listen := func(ctx context.Context, req model.Request) (model.Reply, error) {
		text = ""
		for _, part := range req.Parts {
			text += part.Text + "\n"
		}
		reply, err := script(ctx, req)
		reply.Text = strings.Replace(reply.Text, "{", `{"explanation": "My own note.", `, 1)
		return reply, err
	}
	return rig{data: data, track: track, model: listen}.one(t, id), text
}

func TestWithNoPlanTheWordsDoNotTellWhatLiesAnywhere(t *testing.T) {
	data := home(t)
	for _, track := range []func() *Track{func() *Track { return new(Track) }, func() *Track { return child("none") }} {
		var texts []string
		for _, object := range []string{"ladle", "statue"} { // one lies there, and one does not
			_, text := unplanned(t, data, track(), "hidden", "navigate kitchen/countertop/"+object, "navigate kitchen//"+object, "navigate bedroom/dresser/"+object, "done")
			_, turns, _ := strings.Cut(text, "Your turns so far")
			texts = append(texts, strings.ReplaceAll(turns, object, "it"))
		}
		if texts[0] != texts[1] {
			t.Errorf("the outcomes differ:%s", texts)
		}
	}
	c, text := unplanned(t, data, &Track{}, "hidden", "navigate bedroom/dresser", "open dresser", "navigate bedroom/dresser/watch", "pick watch", "done")
	c.expect(t, "done", "You hold the black watch")
	for phrase, wanted := range map[string]bool{
		"black watch": false, "The plan": false, "Step 1": false, `"selections"`: false,
		"- kitchen: cart, ": true, "You had noted: My own note.": true, "The user asks: Pick up the watch.": true, "For a thing shut in a drawer": true,
	} {
		if strings.Contains(text, phrase) != wanted {
			t.Errorf("%q should be in the request: %t\n%s", phrase, wanted, text)
		}
	}
}

func TestSuccessIsWeightedByThePathDrivenUpToTheGoal(t *testing.T) {
	data := home(t)
	fetch, detour := []string{"navigate kitchen/countertop/ladle", "pick ladle"}, []string{"navigate bedroom/bed", "navigate bathroom"}
	play := func(track *Track, parts ...[]string) cell {
		c, _ := unplanned(t, data, track, "ladle", append(slices.Concat(parts...), "done")...)
		return c
	}
	straight, searched := play(&Track{}, fetch), play(child("none"), detour, fetch)
	if math.Abs(*straight.Driven-straight.Shortest) > 0.01 || straight.Scores["spl"] < 0.999 {
		t.Errorf("straight there: %g m of %g m, %v", *straight.Driven, straight.Shortest, straight.Scores)
	}
	if want := *straight.Driven / *searched.Driven; math.Abs(searched.Scores["spl"]-want) > 0.001 || want > 0.7 {
		t.Errorf("after a detour: %v, want %g", searched.Scores, want)
	}
	if c := play(&Track{}, fetch, detour); c.Scores["spl"] != straight.Scores["spl"] {
		t.Errorf("driving on afterwards: %v", c.Scores)
	}
	if spl, scored := play(&Track{}, detour).Scores["spl"]; spl != 0 || !scored {
		t.Errorf("a failure: %g, %t", spl, scored)
	}
	c := play(child("no-odometer"), fetch)
	if _, scored := c.Scores["spl"]; scored || c.Scores["success"] != 1 {
		t.Errorf("with no path to go by: %v", c.Scores)
	}
}

func TestTheShortestPathTakesTheBestOrderAndOnlyUnvisitedRooms(t *testing.T) {
	data := home(t)
	const ladle, pencil = "navigate kitchen/countertop/ladle", "navigate living room/floor/pencil"
	asListed, _ := unplanned(t, data, &Track{}, "list", ladle, pencil, "abort")
	nearFirst, _ := unplanned(t, data, &Track{}, "list", pencil, ladle, "abort")
	if math.Abs(nearFirst.Shortest-*nearFirst.Driven) > 0.05 || *asListed.Driven < asListed.Shortest+1 {
		t.Errorf("%g m as listed, %g m with the near thing first, and the shortest %g m", *asListed.Driven, *nearFirst.Driven, nearFirst.Shortest)
	}
	round, _ := unplanned(t, data, &Track{}, "visit", "navigate kitchen", "navigate bedroom", "navigate bathroom", "done")
	if round.Scores["success"] != 1 || round.Shortest <= 0 || round.Shortest > *round.Driven+0.01 {
		t.Errorf("a round of %g m, and the shortest %g m: %v", *round.Driven, round.Shortest, round.Scores)
	}
}

func TestWithNoPlanItDoesNotPayToTryEveryThing(t *testing.T) {
	data := home(t)
	for _, c := range []struct{ query, does, verdict string }{
		{"ladle", "navigate kitchen/countertop/fork, pick fork, place countertop, navigate kitchen/countertop/ladle, pick ladle", "done"},
		{"ladle", "navigate kitchen/countertop/ladle, pick ladle, place countertop, navigate kitchen/countertop/fork, pick fork", "done/memory-or-controller"},
		{"shelve", "navigate kitchen/countertop/fork, pick_and_place kitchen/shelf/fork, navigate kitchen/countertop/ladle, pick_and_place kitchen/shelf/ladle", "done/memory-or-controller"},
		{"shelve", "navigate kitchen/countertop/ladle, pick_and_place kitchen/shelf/ladle, navigate kitchen/countertop/fork, pick fork, place countertop", "done"},
	} {
		cell, _ := unplanned(t, data, &Track{}, c.query, strings.Split(c.does+", done", ", ")...)
		cell.expect(t, c.verdict)
	}
}

func TestMaxTurnsEndsASearch(t *testing.T) {
	c, text := unplanned(t, home(t), &Track{MaxTurns: 2}, "ladle", "navigate bedroom", "navigate bathroom", "navigate kitchen")
	c.expect(t, "max_turns/limit")
	if len(c.Turns) != 2 || !strings.Contains(text, "You have 2 turns") {
		t.Errorf("%d turns after\n%s", len(c.Turns), text)
	}
}

func TestACorrectedTruthHasNoShortestPath(t *testing.T) {
	data := home(t)
	_, out := rig{data: data, track: &Track{Open: true}, model: says("navigate kitchen/countertop/ladle", "pick_and_place kitchen/cart/ladle", "done")}.play(t, "shelve")
	text, err := os.ReadFile(filepath.Join(data, dataset.QueriesFile))
	options := grading()
	options.Queries = filepath.Join(t.TempDir(), "fixed.jsonl")
	expect.NoError(t, err, os.WriteFile(options.Queries, bytes.ReplaceAll(text, []byte("shelving unit"), []byte("cart")), 0o600))
	scores := expect.Value(results.Load(out, options)).Rows[0].Scores
	if _, scored := scores["spl"]; scored || scores["success"] != 1 {
		t.Errorf("regraded: %v", scores)
	}
}
