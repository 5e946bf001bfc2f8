package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"rrbench/internal/data/dataset"
	"rrbench/internal/data/generate"
	"rrbench/internal/family"
	"rrbench/internal/sim/asset"
	"rrbench/internal/sim/house"
	"rrbench/internal/sys/progress"
)

func newGenerate() *cobra.Command {
	var o generate.Options
	var out, assets string
	var filmed bool
	var suite suiteFlags
	var families, houses []string
	cmd := &cobra.Command{
		Use:   "generate --out DIR",
		Short: "Make a dataset",
		Long: `Make a benchmark: recordings of a robot at work, and queries whose truths are measured from the
final state and proven from the frames that a memory's writer gets. The same flags always give
the same dataset.

short-1 has recordings of ten minutes, and suits small models. hour-1 has an hour in a lived-in home,
and week-1 an hour on each of seven days. --minutes, --days, --things and --people change one
thing about a long suite, which is hour-1 unless you name one.

The splits share no house. New houses are of the test split unless you ask for another. Each ProcTHOR
house belongs to dev or test, and without --split all of them are used.`,
		Example: `  rrbench generate --out data
  rrbench generate --out week --suite week-1
  rrbench generate --out fortnight --suite week-1 --days 14 --contexts 3
  rrbench generate --out dev --split dev --contexts 10 --family find,restore
  rrbench generate --out real --houses procthor/houses
  rrbench generate --out textured --suite hour-1 --assets /usr/share/sweethome3d/furniture`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) (err error) {
			if err := suite.apply(cmd, &o); err != nil {
				return usageError{err}
			}
			if filmed && o.Dials.Days > 0 {
				return usagef("--video is only for short-1: hours of video would take days to draw")
			}
			if o.Contexts < 1 || o.Contexts > mostContexts {
				return usagef("--contexts must be from 1 to %d", mostContexts)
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
				o.Houses, err = house.ReadProcTHOR(houses...)
				if err != nil {
					return err
				}
			}
			if cmd.Flags().Changed("assets") {
				o.Assets, err = withProgress(cmd, "importing models", func(report func(done, total int)) (*asset.Library, error) {
					return generate.ImportAssets(cmd.Context(), assets, o.Split, report)
				})
				if err != nil {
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
	flags.StringVar(&out, "out", "", "a new or empty `DIR` for the dataset")
	flags.Uint64Var(&o.Seed, "seed", 0, "the random seed `N`")
	suite.add(cmd)
	flags.IntVar(&o.Contexts, "contexts", 0, "`N` recordings, twins included: in all, or in short-1 for each of Finding/Restore, Routine and Resume (default: the suite's)")
	flags.StringSliceVar(&families, "family", family.All.Names(), "a `LIST` of the families to make queries for")
	flags.StringArrayVar(&houses, "houses", nil, "the `PATH` of a ProcTHOR file or a folder of them, in place of new houses; may be repeated")
	flags.StringVar(&assets, "assets", "", "furnish with the models in `DIR`: Sweet Home 3D libraries, and OBJ files that its models.csv lists")
	addChoiceFlag(cmd, &o.Split, "split", "train, dev or test", generate.Train, generate.Dev, generate.Test)
	flags.BoolVar(&filmed, "video", false, "store videos and measurements, for publishing; needs ffmpeg, and minutes a context")
	require(cmd, "out")
	offer(cmd, "family", family.All.Names()...)
	return cmd
}

// mostContexts stops a slip of the finger from filling a disk.
const mostContexts = 100_000

func generateDataset(cmd *cobra.Command, out string, o generate.Options) error {
	summary, err := withProgress(cmd, "generating", func(progress func(done, total int)) (generate.Summary, error) {
		o.Progress = progress
		return generate.Dataset(cmd.Context(), out, o)
	})
	if err != nil {
		return err
	}
	data, err := dataset.Open(out)
	if err != nil {
		return err
	}
	hashes, err := data.Hashes()
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(cmd.OutOrStdout(), "%ssuite: %s (recordings %s, queries %s)\n", summary.Text(family.All), hashes.Name(), hashes.Recordings, hashes.Queries)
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
