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
	scene  bool
	frames numberList
}

func newExport() *cobra.Command {
	f := exportFlags{truths: true}
	cmd := &cobra.Command{
		Use:   "export DATA --out DIR",
		Short: "Write a dataset's frames and queries for Hugging Face",
		Long: `Write the sampled frames and the queries as Parquet, with a dataset card. The folder opens with
datasets.load_dataset, and is itself a dataset for --data. The same command again resumes.

--scene takes a context's folder, and writes its home as glTF, with poses at the sampled frames.`,
		Example: `  rrbench export data --out hub
  rrbench export data --out challenge --truths off
  rrbench export data/contexts/home000_0 --scene --index 0-250 --out scenes`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if f.out == "" {
				return usagef("--out cannot be empty")
			}
			if f.scene {
				return f.exportScene(cmd, args[0])
			}
			if len(f.frames) > 0 {
				return usagef("--index goes with --scene")
			}
			return f.exportFrames(cmd, args[0])
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&f.out, "out", "", "a new or empty `DIR` for the export")
	flags.Var(&f.truths, "truths", "off leaves out the answers, and all that tells them")
	flags.Var(&f.shard, "shard", "only share I, from 0, of N, into the same DIR; the last to end finishes the export")
	flags.BoolVar(&f.scene, "scene", false, "write one context as glTF, for Blender or a simulator")
	flags.Var(&f.frames, "index", "with --scene, a `LIST` of frames for its poses, such as 0,187,300-310")
	cmd.MarkFlagsMutuallyExclusive("scene", "truths")
	cmd.MarkFlagsMutuallyExclusive("scene", "shard")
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

func (f *exportFlags) exportScene(cmd *cobra.Command, dir string) error {
	d, r, err := dataset.OpenContext(dir)
	if err != nil {
		return err
	}
	path, err := export.Scene(cmd.Context(), d, r, f.frames, f.out)
	if err == nil {
		_, err = fmt.Fprintln(cmd.OutOrStdout(), path)
	}
	return err
}
