package cli

import (
	"os"

	"github.com/spf13/cobra"

	"rrbench/internal/core/vocab"
	"rrbench/internal/data/task"
	"rrbench/internal/family"
	"rrbench/internal/model"
	"rrbench/internal/model/endpoint"
	"rrbench/internal/model/observer"
	"rrbench/internal/run/results"
	"rrbench/internal/run/runner"
	"rrbench/internal/track/external"
)

// newLend serves the Python package's task for Inspect AI.
func newLend() *cobra.Command {
	config := runner.Defaults()
	cmd := &cobra.Command{
		Use:    "lend --data DIR --method NAME",
		Short:  "Give another program the reader's requests and their grades, as JSON lines",
		Hidden: true,
		Args:   cobra.NoArgs,
	}
	flags := addRunFlags(cmd, &config, &config, "out", "model", "dry-run")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if err := flags.resolve(cmd); err != nil {
			return err
		}
		if len(config.Methods) != 1 || len(config.Inputs) > 1 || len(config.Varied) > 0 || config.Repeats != 1 {
			return usagef("give one method, and one value of each setting")
		}
		track := &external.Track{Recall: runner.Recall{Families: family.All}}
		run, err := collectRequests(cmd, config, track)
		if err != nil {
			return err
		}
		return track.Serve(cmd.Context(), run, cmd.InOrStdin(), cmd.OutOrStdout())
	}
	return cmd
}

// collectRequests goes through a run that can call no model, and keeps nothing of it on disk.
func collectRequests(cmd *cobra.Command, config runner.Config, track runner.Track) (_ *results.Run, err error) {
	config.Models = runner.List[runner.Model]{{Spec: "openai/elsewhere"}}
	config.Out, err = os.MkdirTemp("", "rrbench-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(config.Out)
	p := program()
	p.Open = func(endpoint.Endpoint, model.PictureSource) (model.Model, error) { return external.NoModel, nil }
	p.Observer = func(string, *vocab.Vocabulary, observer.Eyes, task.Lookup) (model.Model, error) {
		return external.NoModel, nil
	}
	r, err := runner.New(cmd.Context(), config, track, p)
	if err != nil {
		return nil, asUsage(err)
	}
	defer r.Close()
	printNotes(cmd, r.Notes...)
	if err := r.Execute(cmd.Context(), func(int, int) {}); err != nil {
		return nil, err
	}
	return results.Load(config.Out, grading())
}
