package execution

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"rrbench/internal/act/env"
	"rrbench/internal/act/skill"
	"rrbench/internal/core/journal"
	"rrbench/internal/data/dataset"
	"rrbench/internal/data/recording"
	"rrbench/internal/sim/world"
)

const traceFormat = 1

// Trace is a cell turn by turn, with all that it takes to play it again.
type Trace struct {
	Format int `json:"format"`
	// The cell began at Frame of Context.
	Context string `json:"context"`
	Frame   int    `json:"frame"`
	// Plan is as the controller read it, a step a line. It is empty if there was none.
	Plan string `json:"plan"`
	// Driven is the whole path and Shortest the least that was needed, in metres, where they are known.
	Driven   *float64 `json:"driven,omitempty"`
	Shortest float64  `json:"shortest,omitempty"`
	Turns    []Turn   `json:"turns"`
	// The built-in world leaves a Timeline and Events, and any other its Stills.
	Timeline *world.Timeline `json:"timeline,omitempty"`
	Events   []journal.Event `json:"events,omitempty"`
	Stills   []Still         `json:"stills,omitempty"`
}

// Turn is one command and what came of it.
type Turn struct {
	skill.Turn
	// Felt is what a controller with no plan was told in place of the outcome.
	Felt skill.Outcome `json:"felt,omitzero"`
	// Said is the controller's raw text.
	Said string `json:"said"`
	// Before and After count steps, which are the frames of the replay. The controller saw frame Before.
	Before int `json:"before"`
	After  int `json:"after"`
}

// ReadTrace reads what is stored with a row.
func ReadTrace(stored []byte) (*Trace, error) {
	var t Trace
	if len(stored) == 0 {
		return nil, errors.New("the cell has not been played")
	}
	if err := json.Unmarshal(stored, &t); err != nil || t.Format != traceFormat {
		return nil, fmt.Errorf("the cell's trace is not of format %d", traceFormat)
	}
	return &t, nil
}

// Replay makes a recording of the cell, with a frame for each step and a segment for each turn.
// It needs neither the model nor the environment.
func (t *Trace) Replay(d *dataset.Dataset) (recording.Recording, error) {
	j := &journal.Journal{Context: t.Context, FPS: world.FPS, Cameras: cameras, Events: t.Events}
	for _, turn := range t.Turns {
		if turn.After > turn.Before {
			j.Segments = append(j.Segments, journal.Segment{Start: turn.Before, End: turn.After - 1, Text: turn.Command.String()})
		}
	}
	if len(t.Stills) > 0 {
		j.Frames = t.Stills[len(t.Stills)-1].Step + 1
		return &slides{j, t.Stills}, nil
	}
	if t.Timeline == nil {
		return nil, errors.New("the cell broke off before it had a picture")
	}
	rec, err := d.Recording(t.Context)
	if err != nil {
		return nil, err
	}
	scene, err := rec.Scene()
	if err != nil {
		return nil, err
	}
	j.Frames, j.Cameras = t.Timeline.Frames, []string{journal.Exo1, journal.Wrist, journal.Exo2}
	return recording.NewDrawn(j, scene, t.Timeline), t.Timeline.Check(scene)
}

// keep notes what it takes to show this moment again.
func (e *episode) keep(camera string, view env.View) error {
	if k, ok := e.env.(env.Recorder); ok {
		e.trace.Timeline, e.trace.Events = k.Recorded()
		return nil
	}
	for _, still := range e.trace.Stills {
		if still.Step == e.now.Steps && still.Camera == camera {
			return nil
		}
	}
	jpeg, err := view.JPEG()
	e.trace.Stills = append(e.trace.Stills, Still{e.now.Steps, camera, jpeg})
	return err
}

// look observes through each camera, and keeps the views for the replay.
func (e *episode) look(ctx context.Context) ([]env.View, error) {
	views := make([]env.View, len(cameras))
	for i, camera := range cameras {
		var err error
		views[i], err = e.env.Observe(ctx, camera)
		if err != nil {
			return nil, err
		}
		if err := e.keep(camera, views[i]); err != nil {
			return nil, err
		}
	}
	return views, nil
}
