package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"rrbench/internal/data/dataset"
	"rrbench/internal/data/export"
	"rrbench/internal/data/photo"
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
	photo  bool
	tracer photo.Tracer

	training bool
	methods  runner.List[string]
	data     string
}

func newExport() *cobra.Command {
	f := exportFlags{truths: true}
	cmd := &cobra.Command{
		Use:   "export DATA|CONTEXT|RUN --out DIR",
		Short: "Write frames and queries for Hugging Face, a scene, or training examples",
		Long: `Write the sampled frames and the queries as Parquet, with a dataset card. The folder opens with
datasets.load_dataset, and is itself a dataset for --data. The same command again resumes.

--photo path-traces the frames with Blender, at seconds a frame without a GPU.
--scene takes a context's folder, and writes its home as glTF, with poses at the sampled frames.
--training writes chat examples for TRL, with a run's own replies, or for a dataset with those of
the ideal observer. It refuses the test split.`,
		Example: `  rrbench export data --out hub
  rrbench export data --out challenge --truths off
  rrbench export data --out photos --photo --shard 0/8
  rrbench export data/contexts/home000_0 --scene --index 0-250 --out scenes
  rrbench export train --training --method tracker --out examples`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if f.out == "" {
				return usagef("--out cannot be empty")
			}
			if err := checkExportFlags(cmd); err != nil {
				return err
			}
			if f.training {
				return f.exportTraining(cmd, args[0])
			}
			if f.scene {
				return f.exportScene(cmd, args[0])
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
	flags.BoolVar(&f.photo, "photo", false, "path-trace the frames; needs Python with bpy")
	flags.IntVar(&f.tracer.Samples, "samples", photo.DefaultSamples, "with --photo, `N` paths for each pixel")
	addPythonFlag(cmd, &f.tracer.Python, "bpy")
	flags.BoolVar(&f.training, "training", false, "write chat examples for fine-tuning")
	flags.Var(listOf(&f.methods), "method", "with --training, the memory methods of a dataset's examples (default "+trainingMethod+")")
	addDataFlag(cmd, &f.data)
	for _, flag := range []string{"truths", "shard", "photo"} {
		cmd.MarkFlagsMutuallyExclusive("scene", "training", flag)
	}
	require(cmd, "out")
	return cmd
}

// checkExportFlags refuses a flag that would do nothing.
func checkExportFlags(cmd *cobra.Command) error {
	for _, pair := range [][2]string{{"index", "scene"}, {"samples", "photo"}, {"python", "photo"}, {"method", "training"}, {"data", "training"}} {
		if cmd.Flags().Changed(pair[0]) && !cmd.Flags().Changed(pair[1]) {
			return usagef("--%s goes with --%s", pair[0], pair[1])
		}
	}
	return nil
}

func (f *exportFlags) exportFrames(cmd *cobra.Command, dir string) error {
	const mostSamples = 4096
	if f.tracer.Samples < 1 || f.tracer.Samples > mostSamples {
		return usagef("--samples must be from 1 to %d", mostSamples)
	}
	d, err := dataset.Open(dir)
	if err != nil {
		return err
	}
	o := export.Options{Families: family.All, Truths: bool(f.truths), Shard: f.shard.I, Shards: f.shard.N}
	if f.photo {
		o.Photo = &f.tracer
	}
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
