package cli

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"rrbench/internal/dataset"
	"rrbench/internal/journal"
	"rrbench/internal/recording"
	"rrbench/internal/store"
	"rrbench/internal/video"
)

func init() { register(newVideo) }

// videoFlags are the flags of the video command.
type videoFlags struct {
	camera string
	speed  int
	// cell chooses a row of a run. An empty name fits any.
	cell store.Cell
}

// filmer makes a film of a source, or gives a nil film if the source is not of its kind.
type filmer func(ctx context.Context, source string, flags videoFlags) (*video.Film, error)

// filmers are tried in turn. A source that none takes must be a context.
var filmers []filmer

func newVideo() *cobra.Command {
	var flags videoFlags
	var out string
	cmd := &cobra.Command{
		Use:   "video SOURCE --out FILE",
		Short: "Make an mp4 of a context, or of one cell of a run",
		Long: `Make an mp4 of a context's folder, drawn or filmed, or of one cell of a run, which --query and
--method choose. It needs ffmpeg.`,
		Example: `  rrbench video data/contexts/h12_0 --out h12_0.mp4
  rrbench video data/contexts/h12_0 --camera exo1+wrist --speed 8 --out quick.mp4
  rrbench video runs/acting --query find:h12_0:q03 --method none --out cell.mp4`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if flags.speed < 1 {
				return usagef("--speed must be 1 or more")
			}
			if !strings.EqualFold(filepath.Ext(out), ".mp4") {
				return usagef("--out must name an .mp4 file")
			}
			film, err := filmOf(cmd.Context(), args[0], flags)
			if err != nil {
				return err
			}
			if err := video.Write(cmd.Context(), out, *film); err != nil {
				return err
			}
			fmt.Fprintln(cmd.OutOrStdout(), out)
			return nil
		},
	}
	cmd.Flags().StringVar(&out, "out", "", "the mp4 file to write")
	cmd.Flags().IntVar(&flags.speed, "speed", 1, "play this many times as fast, by leaving out frames")
	addCameraFlag(cmd, &flags.camera)
	cmd.Flags().StringVar(&flags.cell.Query, "query", "", "of a run: the cell's query `ID`")
	cmd.Flags().StringVar(&flags.cell.Method, "method", "", "of a run: the cell's method")
	cmd.Flags().StringVar(&flags.cell.Setup, "setup", "", "of a run with several models or inputs: the `NAME` of one")
	cmd.Flags().IntVar(&flags.cell.Repeat, "repeat", 0, "of a run: the cell's repeat, from 0")
	cobra.CheckErr(cmd.MarkFlagRequired("out"))
	return cmd
}

func filmOf(ctx context.Context, source string, flags videoFlags) (*video.Film, error) {
	for _, try := range filmers {
		if film, err := try(ctx, source, flags); film != nil || err != nil {
			return film, err
		}
	}
	_, r, err := dataset.OpenContext(source)
	if err != nil {
		return nil, err
	}
	film := recording.Play(ctx, r, cmp.Or(flags.camera, journal.Exo1), flags.speed)
	return &film, nil
}
