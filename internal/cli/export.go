package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"rrbench/internal/data/dataset"
	"rrbench/internal/data/export"
	"rrbench/internal/family"
	"rrbench/internal/memory/harness"
	"rrbench/internal/run/runner"
)

type exportFlags struct {
	out    string
	truths harness.Switch
	shard  runner.Shard
}

func newExport() *cobra.Command {
	f := exportFlags{truths: true}
	cmd := &cobra.Command{
		Use:   "export DATA --out DIR",
		Short: "Write a dataset's frames and queries for Hugging Face",
		Long: `Write the sampled frames and the queries as Parquet, with a dataset card. The folder opens with
datasets.load_dataset, and is itself a dataset for --data. The same command again resumes.`,
		Example: `  rrbench export data --out hub
  rrbench export data --out challenge --truths off`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if f.out == "" {
				return usagef("--out cannot be empty")
			}
			return f.exportFrames(cmd, args[0])
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&f.out, "out", "", "a new or empty `DIR` for the export")
	flags.Var(&f.truths, "truths", "off leaves out the answers, and all that tells them")
	flags.Var(&f.shard, "shard", "only share I, from 0, of N, into the same DIR; the last to end finishes the export")
	require(cmd, "out")
	return cmd
}

func (f *exportFlags) exportFrames(cmd *cobra.Command, dir string) error {
	d, err := dataset.Open(dir)
	if err != nil {
		return err
	}
	o := export.Options{Families: family.All, Truths: bool(f.truths), Shard: f.shard.I, Shards: f.shard.N}
	s, err := withProgress(cmd, "exporting frames", func(report func(done, total int)) (export.Summary, error) {
		o.Progress = report
		return export.Dataset(cmd.Context(), d, f.out, o)
	})
	switch {
	case err != nil:
	case s.Waiting > 0:
		_, err = fmt.Fprintf(cmd.OutOrStdout(), "This share is done. Other shards have %d of %d contexts left.\n", s.Waiting, s.Contexts)
	default:
		_, err = fmt.Fprintf(cmd.OutOrStdout(), "Exported %d frames of %d contexts, and %d queries, to %s.\n", s.Frames, s.Contexts, s.Queries, f.out)
	}
	return err
}
