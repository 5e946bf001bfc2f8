package cli

import (
	"context"
	"maps"

	"rrbench/internal/act/controller"
	"rrbench/internal/act/skill"
	"rrbench/internal/core/fact"
	"rrbench/internal/core/journal"
	"rrbench/internal/core/vocab"
	"rrbench/internal/data/dataset"
	"rrbench/internal/data/video"
	"rrbench/internal/family"
	"rrbench/internal/family/nextstep"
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
	// answerers let simulated observers answer its requests, by the name of their schema.
	answerers answerers
	// film, if set, shows a cell from its trace. An empty camera is the track's own choice.
	film func(ctx context.Context, d *dataset.Dataset, trace []byte, camera string, stride int) (*video.Film, error)
}

type answerers = map[string]observer.Answerer

// tracks are listed by the name that a run stores.
var tracks = map[string]trackParts{
	runner.RecallName: {results.Answers(family.All), solvers(), nil},
	choices.Name:      {choices.Grading(), answerers{choices.Name: choices.Observe}, nil},
	execution.Name:    {execution.Results(family.All), answerers{skill.Schema.Name: controller.Simulated}, execution.Film},
	subtask.Name:      {subtask.Grading(), answerers{nextstep.Family{}.Schema().Name: subtask.Observe}, subtask.Film},
}

func solvers() answerers {
	type solver interface {
		Solve(*vocab.Vocabulary, []fact.Fact, journal.Question) any
	}
	all := answerers{}
	for _, f := range family.All {
		if s, ok := f.(solver); ok {
			all[f.Schema().Name] = observer.Solver(s.Solve)
		}
	}
	return all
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

func openObserver(profile string, v *vocab.Vocabulary, eyes observer.Eyes) (model.Model, error) {
	all := answerers{}
	for _, track := range tracks {
		maps.Copy(all, track.answerers)
	}
	return observer.New(profile, v, eyes, all)
}
