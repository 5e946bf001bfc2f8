package cli

import (
	"fmt"
	"math"
	"path/filepath"
	"strconv"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"rrbench/internal/data/dataset"
	"rrbench/internal/data/importer"
	"rrbench/internal/data/recording"
	"rrbench/internal/family"
)

func newImport() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "import video|lerobot|molmospaces PATH --out DIR",
		Short: "Make a dataset of real recordings",
		Long: `Make a dataset of real recordings, and list its contexts. Videos stay where they are: the dataset
refers to them, and notices if one changes or moves. It needs ffmpeg.`,
		Example: "  rrbench import video kitchen.mp4 --utterances kitchen.srt --queries queries.jsonl --out data",
		Args:    cobra.NoArgs,
		RunE:    func(*cobra.Command, []string) error { return usagef("name a format: video, lerobot or molmospaces") },
	}
	cmd.AddCommand(newImportVideo(), newImportLeRobot(), newImportMolmoSpaces())
	return cmd
}

func newImportVideo() *cobra.Command {
	var utterances, wrist, order string
	var options importer.Options
	cmd := &cobra.Command{
		Use:   "video FILE|FOLDER --out DIR",
		Short: "Import a video file, or each one in a folder",
		Long: `Import a video file, or each one in a folder, as a context named after it.
An .srt or .vtt file named after it, such as kitchen.srt or kitchen.en.vtt, gives what the user said.`,
		Example: `  rrbench import video kitchen.mp4 --utterances said.csv --queries queries.jsonl --out data
  rrbench import video recordings/ --out data`,
	}
	cmd.Flags().StringVar(&utterances, "utterances", "", "what the user said: an SRT or VTT `FILE`, or a CSV file with columns t and text")
	cmd.Flags().StringVar(&wrist, "wrist", "", "the wrist camera's video `FILE`, starting at the same moment")
	addJoinFlags(cmd, &options, "the videos")
	addChoiceFlag(cmd, &order, "order", "join by recording time, if every video has one, or by name: time (default) or name", "time", "name")
	return importWith(cmd, &options, func(path string, note importer.Notes) ([]importer.Episode, error) {
		episodes, err := importer.Videos(path, utterances, wrist, note)
		if err == nil && options.Join > 1 && order != "name" {
			err = importer.SortByTime(cmd.Context(), episodes, note)
		}
		return episodes, err
	})
}

func newImportLeRobot() *cobra.Command {
	var episodes numberList
	var options importer.Options
	cmd := &cobra.Command{
		Use:   "lerobot FOLDER --out DIR",
		Short: "Import a LeRobot dataset (v2.0, v2.1 or v3.0)",
		Long: `Import a LeRobot dataset (v2.0, v2.1 or v3.0), with a context for each episode.
Each change of task or subtask starts a segment. Episodes whose files are missing are named and left out.`,
		Example: "  rrbench import lerobot ~/lerobot/kitchen --episodes 0-19 --join --out data",
	}
	cmd.Flags().Var(&episodes, "episodes", "a `LIST` of episodes, such as 0-19,25 (default all)")
	addMainCameraFlag(cmd, &options)
	addJoinFlags(cmd, &options, "consecutive episodes")
	return importWith(cmd, &options, func(path string, note importer.Notes) ([]importer.Episode, error) {
		return importer.LeRobot(path, episodes, note)
	})
}

func newImportMolmoSpaces() *cobra.Command {
	var python string
	var options importer.Options
	cmd := &cobra.Command{
		Use:   "molmospaces FOLDER|FILE.h5 --out DIR",
		Short: "Import MolmoSpaces recordings",
		Long: `Import every trajectories_batch_*.h5 with the videos beside it, and every traj.h5 with its
videos/ folder. The task becomes a segment, and the base's poses are kept. Episodes that
valid_traj_mask marks as invalid are left out. It needs Python with h5py.`,
		Example: "  rrbench import molmospaces runs/pick --queries queries.jsonl --out data",
	}
	addPythonFlag(cmd, &python, "h5py")
	addMainCameraFlag(cmd, &options)
	return importWith(cmd, &options, func(path string, note importer.Notes) ([]importer.Episode, error) {
		return importer.MolmoSpaces(cmd.Context(), path, python, note)
	})
}

func addMainCameraFlag(cmd *cobra.Command, options *importer.Options) {
	cmd.Flags().StringVar(&options.Camera, "camera", "", "the `NAME` of the camera that models get, as exo1 (default: chosen by its name)")
}

func addJoinFlags(cmd *cobra.Command, options *importer.Options, what string) {
	cmd.Flags().BoolFunc("join", "join "+what+" into one context", func(value string) error {
		join, err := strconv.ParseBool(value)
		if join {
			options.Join = math.MaxInt
		}
		return err
	})
	cmd.Flags().IntVar(&options.Join, "join-size", 0, "join them, but at most `N` into each context")
	cmd.MarkFlagsMutuallyExclusive("join", "join-size")
}

// importWith completes the command for a format, given its way to list episodes.
func importWith(cmd *cobra.Command, options *importer.Options, list func(path string, note importer.Notes) ([]importer.Episode, error)) *cobra.Command {
	var out string
	cmd.Args = cobra.ExactArgs(1)
	cmd.Flags().StringVar(&out, "out", "", "a new or empty `DIR` for the dataset")
	cmd.Flags().StringVar(&options.Queries, "queries", "", "a `FILE` of queries to check and attach, one JSON object a line")
	cmd.Flags().StringVar(&options.Vocabulary, "vocabulary", "", "a `FILE` of more names, as a JSON list of {\"kind\", \"name\"}")
	cmd.Flags().IntVar(&options.MaxSide, "max-side", recording.DefaultMaxSide, "scale larger pictures down to `N` pixels")
	require(cmd, "out")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if options.MaxSide < 1 || options.Join < 0 {
			return usagef("--max-side and --join-size must be 1 or more")
		}
		note := importNotes(cmd)
		episodes, err := list(args[0], note)
		if err != nil {
			return err
		}
		options.Families = family.Known
		contexts, err := importer.Write(cmd.Context(), out, cmd.Name()+" "+filepath.Base(args[0]), episodes, *options, note)
		if err != nil {
			return err
		}
		if options.Queries == "" {
			note("write queries into %s as docs/own-data.md shows, then give `rrbench run` --data %s", filepath.Join(out, dataset.QueriesFile), out)
		}
		table := tabwriter.NewWriter(cmd.OutOrStdout(), 0, 0, 2, ' ', 0)
		fmt.Fprintln(table, "context\tframes\tseconds\tcameras\tsegments\tutterances")
		for _, j := range contexts {
			fmt.Fprintf(table, "%s\t%d\t%.1f\t%s\t%d\t%d\n", j.Context, j.Frames, j.Time(j.Frames), strings.Join(j.Cameras, ","), len(j.Segments), len(j.Utterances))
		}
		return table.Flush()
	}
	return cmd
}

func importNotes(cmd *cobra.Command) importer.Notes {
	return func(format string, args ...any) { printNotes(cmd, fmt.Sprintf(format, args...)) }
}
