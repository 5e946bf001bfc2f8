package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"rrbench/internal/dataset"
	"rrbench/internal/family"
	"rrbench/internal/generate"
	"rrbench/internal/house"
	"rrbench/internal/progress"
)

func init() { register(newGenerate) }

func newGenerate() *cobra.Command {
	var o generate.Options
	var out string
	var filmed bool
	var families, houses []string
	splits := []string{generate.Dev, generate.Test}
	cmd := &cobra.Command{
		Use:   "generate --out DIR",
		Short: "Make a dataset",
		Long: `Make a benchmark: recordings of a robot at work, and queries whose truths are measured from the
final state and proven from the frames that a memory's writer gets. Finding and Restore share
their recordings. The same flags always give the same dataset.

The splits share no house. New houses are of the test split unless you ask for dev. Each ProcTHOR
house belongs to one split, and without --split all of them are used.`,
		Example: `  rrbench generate --out data
  rrbench generate --out dev --split dev --contexts 10 --family find,restore
  rrbench generate --out real --houses procthor/houses`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) (err error) {
			if o.Contexts < 1 || o.Contexts > mostContexts {
				return usagef("--contexts must be from 1 to %d", mostContexts)
			}
			if o.Split = strings.ToLower(o.Split); o.Split != "" && !slices.Contains(splits, o.Split) {
				return usagef("unknown split %q: use %s", o.Split, strings.Join(splits, " or "))
			}
			if out == "" || len(families) == 0 {
				return usagef("--out and --family cannot be empty")
			}
			for _, name := range families {
				f, err := family.All.Get(strings.TrimSpace(name))
				if err != nil {
					return usageError{err}
				}
				o.Families = append(o.Families, f)
			}
			if len(houses) > 0 {
				if o.Houses, err = house.ReadProcTHOR(houses...); err != nil {
					return err
				}
			}
			if filmed {
				return generateVideos(cmd, out, o)
			}
			return generateDataset(cmd, out, o)
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&out, "out", "", "a new or empty folder for the dataset")
	flags.Uint64Var(&o.Seed, "seed", 0, "the seed of all luck")
	flags.IntVar(&o.Contexts, "contexts", 100, "recordings for each of Finding/Restore, Routine and Resume, twins included")
	flags.StringSliceVar(&families, "family", family.All.Names(), "the families to make queries for")
	flags.StringArrayVar(&houses, "houses", nil, "a ProcTHOR file or a folder of them, in place of new houses; may be repeated")
	flags.StringVar(&o.Split, "split", "", "dev or test")
	flags.BoolVar(&filmed, "video", false, "store videos and measurements, for publishing; needs ffmpeg, and minutes a context")
	cobra.CheckErr(errors.Join(cmd.MarkFlagRequired("out"), cmd.MarkFlagDirname("out")))
	offer(cmd, "split", splits...)
	offer(cmd, "family", family.All.Names()...)
	return cmd
}

// mostContexts stops a slip of the finger from filling a disk.
const mostContexts = 100_000

func generateDataset(cmd *cobra.Command, out string, o generate.Options) error {
	bar := progress.Start(cmd.ErrOrStderr(), "generating", nil)
	o.Progress = bar.Set
	summary, err := generate.Dataset(cmd.Context(), out, o)
	bar.Stop()
	if err != nil {
		return err
	}
	_, err = fmt.Fprint(cmd.OutOrStdout(), summary.Text(family.All))
	return err
}

func generateVideos(cmd *cobra.Command, out string, o generate.Options) error {
	var bar *progress.Bar
	defer func() { bar.Stop() }()
	draw := func(scratch string) error {
		err := generateDataset(cmd, scratch, o)
		bar = progress.Start(cmd.ErrOrStderr(), "filming", nil)
		return err
	}
	return dataset.Film(cmd.Context(), out, draw, func(done, total int) { bar.Set(done, total) })
}
