// Package subtask is the track of step-wise subtask prediction, the form in which a keyframe memory
// is deployed: at every step the model names the current subtask and the frames worth keeping, and
// the last step asks it to recall.
package subtask

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"rrbench/internal/data/dataset"
	"rrbench/internal/data/task"
	"rrbench/internal/run/runner"
)

// Name is the track's name in a run's manifest.
const Name = "subtask"

// The contracts say what is carried from step to step, and what the task is meanwhile.
const (
	// Faithful carries keyframes and no text. Each step's task is its segment's.
	Faithful = "faithful"
	// FIFO carries keyframes and no text. The task is the recall query throughout.
	FIFO = "fifo"
	// Transcript carries the whole conversation. Each step's task is its segment's.
	Transcript = "transcript"
)

// Contracts lists them.
var Contracts = []string{Faithful, FIFO, Transcript}

// Settings say which frames make a step.
type Settings struct {
	// Stride is the distance between sampled frames; 0 takes as many frames as make 2.5 s.
	Stride int `yaml:"stride" json:"stride"`
	// Step is the number of sampled frames from one step to the next.
	Step int `yaml:"step" json:"step"`
	// OldPictures keeps the pictures of earlier turns in a transcript, and not only their words.
	OldPictures bool `yaml:"old_pictures" json:"old_pictures"`
}

// Defaults make 30 steps of ten minutes, and show every sampled frame once.
func Defaults() Settings { return Settings{Step: recentFrames, OldPictures: true} }

const defaultStride = 2.5 // seconds

// Track runs some contracts, each as a method of the run.
type Track struct {
	contracts []string
	settings  Settings
}

// New checks the contracts and settings.
func New(contracts []string, s Settings) (Track, error) {
	t := Track{settings: s}
	if s.Stride < 0 || s.Step < 1 {
		return t, errors.New("subtask.step must be 1 or more, and so must subtask.stride unless it is 0 for 2.5 s")
	}
	for _, contract := range contracts {
		contract = strings.ToLower(contract)
		if !slices.Contains(Contracts, contract) {
			return t, fmt.Errorf("unknown contract %q; choose from %s", contract, strings.Join(Contracts, ", "))
		}
		if !slices.Contains(t.contracts, contract) {
			t.contracts = append(t.contracts, contract)
		}
	}
	if t.contracts == nil {
		t.contracts = []string{Faithful}
	}
	return t, nil
}

// About implements runner.Track.
func (t Track) About() runner.About {
	return runner.About{Name: Name, Settings: t.settings, Methods: t.contracts, Prompts: []string{"again", "names"}}
}

// Queries implements runner.Track.
func (Track) Queries(d *dataset.Dataset, all []*task.Query) ([]*task.Query, error) {
	if err := d.RefuseLivedIn("subtask", "its steps know a thing by its category alone"); err != nil {
		return nil, err
	}
	queries, err := derive(d.Vocab, all)
	if err == nil && len(queries) == 0 {
		err = fmt.Errorf(`%s has no recall query: that takes a Finding query about one thing that the robot moved, or a line of family "subtask" in %s`,
			d.Dir, dataset.QueriesFile)
	}
	return queries, err
}
