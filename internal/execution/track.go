// Package execution is the track in which a controller acts on a plan, and is judged by the
// state in which it leaves the world.
package execution

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"path/filepath"
	"sync"
	"time"

	"rrbench/internal/dataset"
	"rrbench/internal/execution/controller"
	"rrbench/internal/execution/env"
	"rrbench/internal/execution/goal"
	"rrbench/internal/recording"
	"rrbench/internal/run"
	"rrbench/internal/store"
	"rrbench/internal/task"
)

// Name is the track's name in a run's manifest.
const Name = "exec"

// Track implements run.Track. Close it when the run has ended.
type Track struct {
	Families task.Families
	Policy   env.Policy
	// Recalled holds the answers to act on. Without it, plans come from the truth.
	Recalled *Recalled
	// View says whether the controller sees through its cameras.
	View bool
	// Command starts a user's environment, of which up to Copies run at once, each with Patience
	// for one message. Without it, cells run in the built-in world.
	Command  string
	Copies   int
	Patience time.Duration
	// Notes tell, after Queries, what was left out.
	Notes []string

	started sync.Once
	remotes chan *env.Remote
}

// About implements run.Track.
func (t *Track) About() run.About {
	settings := map[string]string{"plan": "truth", "policy": string(t.Policy), "env": "built-in"}
	about := run.About{Name: Name, Settings: settings, Prompts: []string{controller.Prompt}}
	if t.Command != "" {
		settings["env"] = "exec:" + t.Command
	}
	if t.Recalled != nil {
		settings["plan"], settings["answers"] = "recalled", t.Recalled.hash
		about.Admits = func(c store.Cell) bool {
			_, answered := t.Recalled.reply(c)
			return answered
		}
	}
	return about
}

// Queries implements run.Track. It keeps those whose goal can be judged in the environment.
func (t *Track) Queries(d *dataset.Dataset, all []*task.Query) (kept []*task.Query, err error) {
	if t.Recalled != nil {
		if all, err = t.Recalled.answered(d, all); err != nil {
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
		if err == nil && t.Command == "" && d.Manifest.Renderer == 0 {
			err = playable(d, q)
		}
		if err != nil {
			reasons = append(reasons, fmt.Sprintf("%s: %v", q.ID, err))
			continue
		}
		kept = append(kept, q)
	}
	if len(reasons) > 0 {
		note := fmt.Sprintf("%d queries cannot be acted on: %s", len(reasons), store.Few(reasons, "; "))
		if t.Notes = []string{note}; len(kept) == 0 {
			return nil, errors.New(note)
		}
	}
	return kept, nil
}

func playable(d *dataset.Dataset, q *task.Query) error {
	rec, err := d.Recording(q.Context)
	if err == nil {
		if _, err = rec.Scene(); err == nil {
			_, err = rec.State(q.Frame)
		}
	}
	if errors.Is(err, recording.ErrMissing) {
		return fmt.Errorf("%w, so it needs your own simulator through --env", err)
	}
	return err
}

// Do implements run.Track.
func (t *Track) Do(ctx context.Context, c *run.Cell) (run.Result, error) {
	ep, err := t.prepare(ctx, c)
	if err != nil {
		return run.Result{}, err
	}
	if ep.env = env.NewKinematic(func(env.Start) (recording.Recording, error) { return c.Data.Recording(c.Query.Context) }); t.Command != "" {
		t.started.Do(func() {
			t.remotes = make(chan *env.Remote, t.Copies)
			for range t.Copies {
				t.remotes <- env.NewRemote(t.Command, t.Patience, c.Data.Vocab)
			}
		})
		remote := <-t.remotes
		defer func() { t.remotes <- remote }()
		ep.env = remote
	}
	return ep.play(ctx)
}

// prepare does all that needs no environment, so that none is held while a memory is written.
func (t *Track) prepare(ctx context.Context, c *run.Cell) (*episode, error) {
	g, truth, err := goalOf(c.Family, c.Data.Vocab, c.Query)
	if err != nil {
		return nil, err
	}
	data, err := filepath.Abs(c.Data.Dir)
	if err != nil {
		return nil, err
	}
	memory, err := c.Memory.Recall(ctx, c.Query.Question())
	if err != nil {
		return nil, err
	}
	ep := &episode{cell: c, goal: g, answer: truth.Answer(), view: t.View}
	if t.Recalled != nil {
		reply, _ := t.Recalled.reply(c.ID)
		ep.answer, _ = task.Read(c.Family, c.Data.Vocab, c.Query.Question(), reply) // a complaint was the reader's to heed
	}
	if ep.answer != nil {
		if ep.record.Answer, err = json.Marshal(ep.answer); err != nil {
			return nil, err
		}
	}
	ep.brief = controller.Brief{Instructions: c.Harness.Prompts.Text(controller.Prompt), Names: c.Harness.NameLists(), Memory: memory, Query: c.Query.Text}
	ep.start = env.Start{
		Data: data, Context: c.Query.Context, Frame: c.Query.Frame, Policy: t.Policy,
		Seed: crc32.ChecksumIEEE(fmt.Append(nil, c.Query.ID, " ", c.ID.Repeat)),
	}
	return ep, nil
}

// Close ends the environment's processes.
func (t *Track) Close() {
	for len(t.remotes) > 0 {
		(<-t.remotes).Close()
	}
}
