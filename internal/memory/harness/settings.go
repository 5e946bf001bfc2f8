package harness

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"rrbench/internal/core/journal"
	"rrbench/internal/memory/catalog"
)

// Settings are all that shapes memories and readers' requests. Start from Defaults.
type Settings struct {
	// Input names a preset. Frames and Cameras, when set, replace the preset's.
	Input   string   `yaml:"input" json:"input"`
	Frames  int      `yaml:"frames" json:"frames"`
	Cameras []string `yaml:"cameras" json:"cameras,omitempty"`
	// Window is a window's length in seconds, unless FollowSegments makes each segment one.
	Window         float64 `yaml:"window" json:"window"`
	FollowSegments bool    `yaml:"follow_segments" json:"follow_segments"`
	Budget         Budget  `yaml:"budget" json:"budget"`
	// Pictures caps the memory's pictures in a reader's request, where there is no budget.
	Pictures int    `yaml:"pictures" json:"pictures"`
	Speech   Switch `yaml:"speech" json:"speech"`
	View     Switch `yaml:"view" json:"view"`
	// Pose gives methods odometry, calibration and depth.
	Pose Choice `yaml:"pose" json:"pose"`
	// Prompts is a folder of overrides. A run is identified by their hashes, not by this path.
	Prompts string `yaml:"prompts" json:"-"`

	catalog.Settings `yaml:",inline"`

	livedIn bool
}

// Defaults gives the settings that published scores use.
func Defaults() Settings {
	return Settings{Input: "exo4", Window: journal.DefaultSampling.Seconds, Budget: byDataset, Pictures: 8, Speech: true, View: true, Settings: catalog.Defaults()}
}

// For settles what depends on whether the dataset is of lived-in homes.
func (s Settings) For(livedIn bool) Settings {
	s.livedIn = livedIn
	s.Pose = cmp.Or(s.Pose, Choice(Switch(livedIn).String()))
	if s.Budget == byDataset {
		s.Budget = NoBudget
		if livedIn {
			s.Budget = householdBudget
		}
	}
	return s
}

type preset struct {
	frames int
	wrist  bool
}

var presets = map[string]preset{
	"exo4":    {frames: journal.DefaultSampling.PerWindow},
	"exo10":   {frames: 10},
	"wrist10": {frames: 10, wrist: true},
}

// Inputs lists the presets.
func Inputs() []string { return slices.Sorted(maps.Keys(presets)) }

const maxPictures = 100 // the lowest limit of any hosted API

// Check refuses settings that make no sense.
func (s Settings) Check() error {
	switch _, known := presets[strings.ToLower(s.Input)]; {
	case !known:
		return fmt.Errorf("unknown input %q; choose from %s", s.Input, strings.Join(Inputs(), ", "))
	case s.Frames < 0 || s.Frames > maxPictures:
		return fmt.Errorf("frames must be from 1 to %d, or 0 for the preset's", maxPictures)
	case !(s.Window >= 1 && s.Window <= 86400):
		return errors.New("window must be from 1 to 86400 seconds")
	case s.Pictures < 0 || s.Pictures > maxPictures:
		return fmt.Errorf("pictures must be from 0 to %d", maxPictures)
	}
	return cmp.Or(s.Settings.Check(), s.checkCaps())
}
