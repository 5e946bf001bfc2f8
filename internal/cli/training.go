package cli

import (
	"cmp"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"rrbench/internal/data/dataset"
	"rrbench/internal/family"
	"rrbench/internal/report/explain"
	"rrbench/internal/run/results"
	"rrbench/internal/run/runner"
	"rrbench/internal/sys/folder"
	"rrbench/internal/track/training"
)

// trainingMethod is the method whose examples a dataset gives, unless others are named.
const trainingMethod = "tagged"

// exportTraining takes a run's own replies, or for a dataset those of a run with the ideal observer.
func (f *exportFlags) exportTraining(cmd *cobra.Command, dir string) error {
	if err := cmp.Or(folder.Want(dir, folder.Dataset, folder.Run), training.CheckFolder(f.out)); err != nil {
		return err
	}
	switch {
	case folder.Run.At(dir) && len(f.methods) > 0:
		return usagef("--method goes with a dataset: a run gives the examples of its own methods")
	case folder.Run.At(dir):
		return f.exportExamples(cmd, dir)
	case f.data != "":
		return usagef("--data goes with a run")
	}
	d, err := dataset.Open(dir)
	if err == nil {
		err = training.Check(d)
	}
	if err != nil {
		return err
	}
	config := runner.Defaults()
	config.Data, config.Methods = dir, f.methods
	if len(f.methods) == 0 {
		config.Methods.Add(trainingMethod)
	}
	config.Models.Add("sim/ideal")
	config.Out, err = os.MkdirTemp("", "rrbench-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(config.Out)
	if err := execute(cmd, config, runner.Recall{Families: family.All}); err != nil {
		return err
	}
	return f.exportExamples(cmd, config.Out)
}

func (f *exportFlags) exportExamples(cmd *cobra.Command, dir string) error {
	run, err := results.Load(dir, grading())
	if err != nil {
		return err
	}
	d, err := explain.OpenData(run.Manifest, f.data)
	if err != nil {
		return err
	}
	s, err := withProgress(cmd, "writing examples", func(report func(done, total int)) (training.Summary, error) {
		return training.Export(cmd.Context(), run, d, f.out, report)
	})
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(cmd.OutOrStdout(), "Wrote %d examples for the writer and %d for the reader to %s.\nLeft out: %d answers that are wrong, missing or flagged, and %d windows that could not be read.\n",
		s.Writer, s.Reader, f.out, s.Wrong, s.Unread)
	return err
}
