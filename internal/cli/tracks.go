package cli

import (
	"context"

	"rrbench/internal/act/skill"
	"rrbench/internal/core/vocab"
	"rrbench/internal/data/dataset"
	"rrbench/internal/data/task"
	"rrbench/internal/data/video"
	"rrbench/internal/family"
	"rrbench/internal/model"
	"rrbench/internal/model/observer"
	"rrbench/internal/model/provider"
	"rrbench/internal/run/results"
	"rrbench/internal/run/runner"
	"rrbench/internal/sys/version"
	"rrbench/internal/track/choices"
	"rrbench/internal/track/execution"
	"rrbench/internal/track/subtask"
)

// trackParts are what other commands need of a track.
type trackParts struct {
	grading results.Track
	// film, if set, shows a cell from its trace. An empty camera is the track's own choice.
	film func(ctx context.Context, d *dataset.Dataset, trace []byte, camera string, stride int) (*video.Film, error)
}

// tracks are listed by the name that a run stores.
var tracks = map[string]trackParts{
	runner.RecallName: {results.Answers(family.All), nil},
	choices.Name:      {choices.Grading(), nil},
	execution.Name:    {execution.Results(family.All), execution.Film},
	subtask.Name:      {subtask.Grading(), subtask.Film},
}

// grading is how every command reads runs.
func grading() results.Options {
	options := results.Options{Families: family.Known, Tracks: map[string]results.Track{}}
	for name, track := range tracks {
		options.Tracks[name] = track.grading
	}
	return options
}

func program() runner.Program {
	return runner.Program{Version: version.String(), Families: family.Known, Open: provider.Open, Observer: openObserver}
}

func openObserver(profile string, v *vocab.Vocabulary, eyes observer.Eyes, asked task.Lookup) (model.Model, error) {
	answerers := family.Answerers(family.All, asked)
	answerers[choices.Name] = choices.Observer(asked)
	answerers[skill.Schema.Name] = execution.Observer(family.All, asked)
	answerers[subtask.Name] = subtask.Observe
	return observer.New(profile, v, eyes, answerers)
}
