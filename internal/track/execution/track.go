// Package execution is the track in which a controller acts on a plan or on its memory alone, and is judged by the
// state in which it leaves the world.
package execution

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"path/filepath"
	"strconv"
	"sync"
	"time"

	"rrbench/internal/act/controller"
	"rrbench/internal/act/env"
	"rrbench/internal/act/goal"
	"rrbench/internal/data/dataset"
	"rrbench/internal/data/recording"
	"rrbench/internal/data/task"
	"rrbench/internal/model"
	"rrbench/internal/run/runner"
	"rrbench/internal/run/store"
	"rrbench/internal/sim/physics"
	"rrbench/internal/sys/lists"
)

// Name is the track's name in a run's manifest.
const Name = "exec"

// Track implements runner.Track. Close it when the run has ended.
type Track struct {
	Families task.Families
	Policy   env.Policy
	// Recalled holds the answers to act on. Without it, plans come from the truth, unless Open withholds them.
	Recalled *Recalled
	Open     bool
	// MaxTurns, if set, takes the place of each goal's own limit.
	MaxTurns int
	// View says whether the controller sees through its cameras.
	View bool
	// Command starts a user's environment, of which up to Copies run at once, each with Timeout
	// for one message. Without it, cells run in the built-in world.
	Command string
	Copies  int
	Timeout time.Duration
	// Physics, if set, runs the built-in world in as many copies of MuJoCo.
	Physics *physics.Settings
	// Notes tell, after Queries, what was left out.
	Notes []string

	started sync.Once
	remotes chan env.Program
	broken  error
}

// About implements runner.Track.
func (t *Track) About() runner.About {
	settings := map[string]string{"plan": "truth", "policy": string(t.Policy), "env": "built-in"}
	about := runner.About{Name: Name, Settings: settings, Prompts: []string{controller.Prompt}}
	if t.Physics != nil {
		settings["env"] = "mujoco"
	}
	if t.Command != "" {
		settings["env"] = "exec:" + t.Command
	}
	settings["max_turns"] = strconv.Itoa(t.MaxTurns)
	if t.Open {
		settings["plan"], about.Prompts = "open", []string{controller.OpenPrompt}
	}
	if t.Recalled != nil {
		settings["plan"], settings["answers"] = "recalled", t.Recalled.hash
		about.Admits = func(c store.Cell) bool {
			_, asked := t.Recalled.row(c)
			return asked
		}
	}
	return about
}

// Queries implements runner.Track. It keeps those whose goal can be judged in the environment.
func (t *Track) Queries(d *dataset.Dataset, all []*task.Query) (kept []*task.Query, err error) {
	if t.Recalled != nil {
		all, err = t.Recalled.answered(d, all)
		if err != nil {
			return nil, err
		}
	}
	var reasons []string
	for _, q := range all {
		f, _ := t.Families.Get(q.Family)
		if _, acts := f.(goal.Family); !acts {
			continue
		}
		_, _, err := goalOf(f, d.Vocab, q)
		if err == nil && d.Manifest.Renderer == 0 {
			err = t.playable(d, q)
		}
		if err != nil {
			reasons = append(reasons, fmt.Sprintf("%s: %v", q.ID, err))
			continue
		}
		kept = append(kept, q)
	}
	if len(reasons) > 0 {
		note := fmt.Sprintf("%d queries cannot be acted on: %s", len(reasons), lists.Few(reasons, "; "))
		t.Notes = append(t.Notes, note)
		if len(kept) == 0 {
			return nil, errors.New(note)
		}
	}
	return kept, nil
}

// playable tells what a filmed recording lacks.
func (t *Track) playable(d *dataset.Dataset, q *task.Query) error {
	rec, err := d.Recording(q.Context)
	switch {
	case err != nil:
		return err
	case len(q.Rooms) > 0 && rec.Journal().Events == nil:
		return errors.New("its recording has no events to tell which rooms were visited")
	case t.Command != "":
		return nil
	}
	_, err = rec.Scene()
	if err == nil {
		_, err = rec.State(q.Frame)
	}
	if errors.Is(err, recording.ErrMissing) {
		return fmt.Errorf("%w, so it needs your own simulator through --env", err)
	}
	return err
}

// Do implements runner.Track.
func (t *Track) Do(ctx context.Context, c *runner.Cell) (runner.Result, error) {
	data, err := filepath.Abs(c.Data.Dir)
	if err != nil {
		return runner.Result{}, err
	}
	start := env.Start{
		Data: data, Context: c.Query.Context, Frame: c.Query.Frame, Policy: t.Policy,
		Seed: crc32.ChecksumIEEE(fmt.Append(nil, c.Query.ID, " ", c.ID.Repeat)),
	}
	t.started.Do(func() { t.broken = t.startRemotes(ctx, c.Data, start) })
	if t.broken != nil {
		return runner.Result{}, t.broken
	}
	ep, err := t.prepare(ctx, c)
	if err != nil {
		return runner.Result{}, err
	}
	ep.start, ep.env = start, builtIn(c.Data)
	if t.remotes != nil {
		remote := <-t.remotes
		defer func() { t.remotes <- remote }()
		ep.env = remote
	}
	return ep.play(ctx)
}

func builtIn(d *dataset.Dataset) *env.Kinematic {
	return env.NewKinematic(func(start env.Start) (recording.Recording, error) { return d.Recording(start.Context) })
}

// startRemotes tries the user's program once, so that one that cannot run stops the run before
// any memory is paid for.
func (t *Track) startRemotes(ctx context.Context, d *dataset.Dataset, start env.Start) error {
	program := func() env.Program { return env.NewRemote(t.Command, t.Timeout, d.Vocab) }
	if t.Physics != nil {
		program = func() env.Program { return env.NewPhysical(builtIn(d), *t.Physics) }
	} else if t.Command == "" {
		return nil
	}
	t.remotes = make(chan env.Program, t.Copies)
	first := program()
	t.remotes <- first
	for range t.Copies - 1 {
		t.remotes <- program()
	}
	if err := first.Reset(ctx, start); err != nil && !first.Running() {
		return model.Errorf(model.Fatal, "%v", err)
	}
	return nil
}

// prepare does all that needs no environment, so that none is held while a memory is written.
func (t *Track) prepare(ctx context.Context, c *runner.Cell) (*episode, error) {
	g, truth, err := goalOf(c.Family, c.Data.Vocab, c.Query)
	if err != nil {
		return nil, err
	}
	looks, err := meant(c)
	if err != nil {
		return nil, err
	}
	memory, err := c.Memory.Recall(ctx, c.Query.Question())
	if err != nil {
		return nil, err
	}
	if t.Open {
		g = g.Open()
	}
	g.Turns = cmp.Or(t.MaxTurns, g.Turns)
	ep := &episode{cell: c, goal: g, answer: truth.Answer(), meant: looks, memory: memory, view: t.View, record: record{Open: t.Open}}
	if t.Recalled != nil {
		reply, err := t.Recalled.reply(c.ID)
		if err != nil {
			return nil, err
		}
		ep.answer, _ = task.Read(c.Family, c.Data.Vocab, c.Query.Question(), reply) // a complaint was the reader's to heed
	}
	if ep.answer != nil {
		ep.record.Answer, err = json.Marshal(ep.answer)
		if err != nil {
			return nil, err
		}
	}
	return ep, nil
}

// Close ends the environment's processes.
func (t *Track) Close() {
	for len(t.remotes) > 0 {
		(<-t.remotes).Close()
	}
}
