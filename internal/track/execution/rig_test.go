package execution

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"rrbench/internal/act/env"
	"rrbench/internal/act/skill"
	"rrbench/internal/core/journal"
	"rrbench/internal/core/vocab"
	"rrbench/internal/data/dataset"
	"rrbench/internal/data/recording"
	"rrbench/internal/data/task"
	"rrbench/internal/family"
	"rrbench/internal/model"
	"rrbench/internal/model/observer"
	"rrbench/internal/run/results"
	"rrbench/internal/run/runner"
	"rrbench/internal/run/store"
	"rrbench/internal/sim/house"
	"rrbench/internal/sim/render"
	"rrbench/internal/sim/world"
	"rrbench/internal/sys/expect"
)

// TestMain also serves as a child environment, with the fault that its argument names.
func TestMain(m *testing.M) {
	if len(os.Args) == 3 && os.Args[1] == "serve" {
		open := func(s env.Start) (recording.Recording, error) {
			d, err := dataset.Open(s.Data)
			if err != nil {
				return nil, err
			}
			return d.Recording(s.Context)
		}
		if err := env.Serve(context.Background(), &faulty{Kinematic: env.NewKinematic(open), fault: os.Args[2]}, os.Stdin, os.Stdout); err != nil {
			os.Exit(1)
		}
		return
	}
	os.Exit(m.Run())
}

func child(fault string) *Track {
	return &Track{Command: fmt.Sprintf("%q serve %s", os.Args[0], fault), Copies: 1, Timeout: 30 * time.Second}
}

// faulty is the built-in world with one fault.
type faulty struct {
	*env.Kinematic
	fault  string
	struck bool
}

func (f *faulty) Do(ctx context.Context, c skill.Command) (skill.Outcome, error) {
	switch {
	case f.fault == "idle-place" && c.Skill == skill.Place:
		return skill.Outcome{Result: skill.OK}, nil
	case f.fault == "drop-once" && c.Skill == skill.Place && !f.struck:
		f.struck, c.Surface = true, vocab.Floor
	case f.fault == "slip-once" && c.Skill == skill.Navigate && c.Object == "" && !f.struck:
		f.struck = true
		_, err := f.Kinematic.Do(ctx, skill.Command{Skill: skill.Place, Surface: vocab.Floor})
		return skill.Outcome{Result: skill.Failed, Message: "It came to rest at the floor in the kitchen."}, err
	case f.fault == "blind" && c.Object != "":
		return skill.Outcome{Result: skill.Absent}, nil
	case f.fault == "crash" && c.Object == "ladle":
		os.Exit(3)
	case f.fault == "rubbish":
		fmt.Println("loading assets")
	}
	return f.Kinematic.Do(ctx, c)
}

func (f *faulty) State(ctx context.Context) (env.State, error) {
	s, err := f.Kinematic.State(ctx)
	switch f.fault {
	case "slow":
		s.Steps *= 40
	case "no-patterns":
		for i := range s.Things {
			s.Things[i].Pattern = ""
		}
	case "no-odometer":
		s.Driven = nil
	case "foreign":
		s.Things[0].Surface = "chaise longue"
	}
	return s, err
}

const eggOrder = `"commands": [{"t": 0, "text": "Move three eggs from the bed to the laundry basket."}], "rooms": ["bathroom", "bedroom", "kitchen", "living room"]`

// queries are asked in the home that home makes.
var queries = map[string]string{
	"ladle":  `"family": "find", "query": "Pick up the ladle.", "truth": [{"category": "ladle", "room": "kitchen", "surface": "countertop"}]`,
	"reach":  `"family": "find", "query": "Navigate to the ladle.", "truth": [{"category": "ladle", "room": "kitchen", "surface": "countertop"}]`,
	"list":   `"family": "find", "query": "Pick up the ladle and the pencil.", "truth": [{"category": "ladle", "room": "kitchen", "surface": "countertop"}, {"category": "pencil", "room": "living room", "surface": "floor"}]`,
	"fork":   `"family": "find", "query": "Pick up the fork.", "truth": [{"category": "fork", "room": "kitchen", "surface": "countertop"}]`,
	"forks":  `"family": "find", "query": "Pick up all the forks.", "truth": [{"category": "fork", "room": "kitchen", "surface": "countertop"}, {"category": "fork", "room": "kitchen", "surface": "countertop"}]`,
	"hidden": `"family": "find", "query": "Pick up the watch.", "truth": [{"category": "watch", "room": "bedroom", "surface": "dresser", "hidden": true}]`,
	"chill":  `"family": "restore", "query": "Put the watch back.", "truth": [{"category": "watch", "now": {"room": "bedroom", "surface": "dresser"}, "original": {"room": "kitchen", "surface": "fridge"}}]`,
	"shelve": `"family": "restore", "query": "Put the ladle back.", "truth": [{"category": "ladle", "now": {"room": "kitchen", "surface": "countertop"}, "original": {"room": "kitchen", "surface": "shelving unit"}}]`,
	"leave":  `"family": "routine", "query": "Put away the ladle on the countertop.", "truth": {"store": [], "leave": ["ladle"]}`,
	"tidy":   `"family": "routine", "query": "Clear the countertop: the fork and the ladle.", "truth": {"store": [{"category": "fork", "room": "kitchen", "surface": "table"}], "leave": ["ladle"]}`,
	"eggs":   `"family": "resume", "query": "What is left?", ` + eggOrder + `, "truth": {"pending": [{"utterance": "Move three eggs from the bed to the laundry basket.", "r": 1}]}`,
	"visit":  `"family": "resume", "query": "What is left?", "commands": [{"t": 0, "text": "Visit every room."}], "rooms": ["bathroom", "bedroom", "kitchen", "living room"], "truth": {"pending": [{"utterance": "Visit every room.", "r": 3}]}`,
}

// home makes a dataset of one still moment, with the robot in the living room.
func home(t testing.TB) string {
	h := house.Generate("home", 1)
	room := slices.IndexFunc(h.Rooms, func(r house.Room) bool { return r.Type == "living room" })
	at := func(room, name string) world.Target { return world.Target{Piece: h.Named(room, name)[0]} }
	counter, basket, bed, drawer := at("kitchen", "countertop"), at("bathroom", "laundry basket"), at("bedroom", "bed"), at("bedroom", "dresser")
	drawer.Inside = true
	scene := &world.Scene{House: h}
	for _, words := range []string{"grey ladle", "red fork", "blue fork", "red pencil", "black watch", "white egg", "white egg", "brown egg", "brown egg"} {
		scene.Things = append(scene.Things, journal.ParseThing(words))
	}
	w := world.Begin(scene, 1)
	expect.NoError(t, w.StandIn(room))
	for thing, target := range []world.Target{counter, counter, counter, {Piece: world.None, Room: room}, drawer, basket, basket, bed, bed} {
		expect.NoError(t, w.Put(thing, target))
	}
	return stored(t, w, dataset.Manifest{}, queries)
}

// stored makes a dataset of a world, with queries at its last frame.
func stored(t testing.TB, w *world.World, m dataset.Manifest, queries map[string]string) string {
	w.Wait(50)
	dir, scene := filepath.Join(t.TempDir(), "data"), w.Scene()
	m.Renderer = render.Version
	out, err := dataset.Create(dir, m)
	expect.NoError(t, err)
	j := &journal.Journal{Context: "c", FPS: world.FPS, Frames: w.Frame() + 1, Cameras: []string{journal.Wrist, journal.Exo1, journal.Exo2}, Events: w.Scene().Describe(w.Events())}
	expect.NoError(t, out.AddHouse(scene.House), out.AddDrawn(j, scene, w.Timeline()))
	for id, fields := range queries {
		q := task.Query{ID: id, Context: "c", Frame: w.Frame()}
		expect.NoError(t, json.Unmarshal([]byte("{"+fields+"}"), &q), out.AddQueries(&q))
	}
	expect.NoError(t, out.Close())
	return dir
}

// rig is a run that a test sets up.
type rig struct {
	data   string
	track  *Track
	config func(*runner.Config)
	// model stands in for the simulated observer.
	model model.Func
}

func (r rig) execute(t testing.TB, track runner.Track, out string, ids ...string) error {
	c := runner.Defaults()
	c.Data, c.Out, c.Models, c.Methods, c.Queries = r.data, out, []runner.Model{{Spec: "sim/ideal"}}, []string{"none"}, ids
	if r.config != nil {
		r.config(&c)
	}
	observer := func(profile string, v *vocab.Vocabulary, eyes observer.Eyes, asked task.Lookup) (model.Model, error) {
		if r.model != nil {
			return r.model, nil
		}
		answerers := family.Answerers(family.All, asked)
		answerers[skill.Schema.Name] = Observer(family.All, asked)
		return observer.New(profile, v, eyes, answerers)
	}
	planned, err := runner.New(t.Context(), c, track, runner.Program{Families: family.All, Observer: observer})
	if err != nil {
		return err
	}
	defer planned.Close()
	return planned.Execute(t.Context(), func(int, int) {})
}

type cell struct {
	*results.Row
	*Trace
}

// verdict gives "done" for a success that ended so, and "abort/memory" for a failure.
func (c cell) verdict() string {
	if c.Scores["success"] == 1 {
		return c.Labels["end"] + c.Labels["cause"]
	}
	return c.Labels["end"] + "/" + c.Labels["cause"]
}

func (c cell) story() string {
	var turns []skill.Turn
	for _, turn := range c.Turns {
		turns = append(turns, turn.Turn)
	}
	return fmt.Sprintf("%s %s\n%s\n%s", c.ID.Query, c.Error, c.Plan, skill.History(turns))
}

func (c cell) expect(t testing.TB, verdict string, phrases ...string) {
	t.Helper()
	if c.verdict() != verdict {
		t.Errorf("got %s, want %s: %s", c.verdict(), verdict, c.story())
	}
	for _, phrase := range phrases {
		if !strings.Contains(c.story(), phrase) {
			t.Errorf("no %q in %s", phrase, c.story())
		}
	}
}

func grading() results.Options {
	return results.Options{Families: family.All, Tracks: map[string]results.Track{Name: Results(family.All)}}
}

// play runs some queries, or all, and gives their cells and the run's folder.
func (r rig) play(t testing.TB, ids ...string) (cells []cell, out string) {
	t.Helper()
	track := cmp.Or(r.track, &Track{})
	track.Families, track.View, track.Policy = family.All, true, cmp.Or(track.Policy, env.Perfect)
	defer track.Close()
	out = filepath.Join(t.TempDir(), "run")
	if err := r.execute(t, track, out, ids...); !errors.Is(err, runner.ErrUnfinished) {
		expect.NoError(t, err)
	}
	graded, err := results.Load(out, grading())
	expect.NoError(t, err)
	s, err := store.Open(out)
	expect.NoError(t, err)
	defer s.Close()
	for _, row := range graded.Rows {
		stored, errStored := s.Trace(row.ID)
		trace, err := ReadTrace(stored)
		expect.NoError(t, errStored, err)
		cells = append(cells, cell{row, trace})
	}
	return cells, out
}

func (r rig) one(t testing.TB, id string) cell {
	t.Helper()
	cells, _ := r.play(t, id)
	return cells[0]
}

// says is a controller with a line for each turn, such as "navigate kitchen/table/mug". After the
// last it goes back to the line "again", or repeats the last.
func says(lines ...string) model.Func {
	loop := len(lines) - 1
	if i := slices.Index(lines, "again"); i >= 0 {
		lines, loop = slices.Delete(lines, i, i+1), i
	}
	return func(_ context.Context, req model.Request) (model.Reply, error) {
		turn := 0
		for _, part := range req.Parts {
			turn += len(skill.ReadHistory(part.Text))
		}
		if turn >= len(lines) {
			turn = loop + (turn-loop)%(len(lines)-loop)
		}
		name, rest, _ := strings.Cut(lines[turn], " ")
		c, words := skill.Command{Skill: skill.Name(name), Surface: rest, Object: rest}, strings.Split(rest+"//", "/")
		switch {
		case c.Skill == skill.Navigate || c.Skill == skill.PickAndPlace:
			c.Room, c.Surface, c.Object = words[0], words[1], words[2]
		case words[1] != "":
			c.Surface, c.Object = words[0], words[1]
		}
		text, err := json.Marshal(c)
		return model.Reply{Text: string(text), Outcome: model.Answered}, err
	}
}
