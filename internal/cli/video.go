package cli

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"rrbench/internal/core/journal"
	"rrbench/internal/data/dataset"
	"rrbench/internal/data/recording"
	"rrbench/internal/data/video"
	"rrbench/internal/report/explain"
	"rrbench/internal/run/store"
)

// videoFlags are the flags of the video command.
type videoFlags struct {
	camera, data string
	speed        int
	// cell chooses a row of a run. An empty name fits any.
	cell store.Cell
}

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
	cmd.Flags().StringVar(&out, "out", "", "the mp4 `FILE` to write")
	cmd.Flags().IntVar(&flags.speed, "speed", 1, "play `N` times as fast, by leaving out frames")
	addCameraFlag(cmd, &flags.camera)
	cmd.Flags().StringVar(&flags.cell.Query, "query", "", "of a run: the cell's query `ID`")
	cmd.Flags().StringVar(&flags.cell.Method, "method", "", "of a run: the cell's `METHOD`")
	cmd.Flags().StringVar(&flags.cell.Setup, "setup", "", "of a run with several models or inputs: the `NAME` of one")
	cmd.Flags().IntVar(&flags.cell.Repeat, "repeat", 0, "of a run: the cell's repeat `N`, from 0")
	addDataFlag(cmd, &flags.data)
	require(cmd, "out")
	return cmd
}

func filmOf(ctx context.Context, source string, flags videoFlags) (*video.Film, error) {
	if store.IsRun(source) {
		return filmCell(ctx, source, flags)
	}
	_, r, err := dataset.OpenContext(source)
	if err != nil {
		return nil, err
	}
	film := recording.Play(ctx, r, cmp.Or(flags.camera, journal.Exo1), flags.speed)
	return &film, nil
}

func filmCell(ctx context.Context, dir string, flags videoFlags) (*video.Film, error) {
	s, err := store.Open(dir)
	if err != nil {
		return nil, err
	}
	defer s.Close()
	m, err := s.Manifest()
	if err != nil {
		return nil, err
	}
	film := tracks[m.Track].film
	if film == nil {
		return nil, fmt.Errorf("the cells of %s have no film: name a run of exec or subtask, or a context's folder", dir)
	}
	cell, err := chooseCell(s, flags.cell)
	if err != nil {
		return nil, err
	}
	trace, err := s.Trace(cell)
	if err != nil {
		return nil, err
	}
	d, err := explain.OpenData(m, flags.data)
	if err != nil {
		return nil, err
	}
	return film(ctx, d, trace, flags.camera, flags.speed)
}

func chooseCell(s *store.Store, want store.Cell) (store.Cell, error) {
	rows, err := s.Rows()
	if err != nil || len(rows) == 0 {
		return store.Cell{}, cmp.Or(err, fmt.Errorf("%s has no cells", s.Dir))
	}
	example := rows[0].Cell
	rows = slices.DeleteFunc(rows, func(r store.Row) bool {
		return r.Cell != store.Cell{
			Query: cmp.Or(want.Query, r.Query), Method: cmp.Or(want.Method, r.Method), Setup: cmp.Or(want.Setup, r.Setup), Repeat: want.Repeat,
		}
	})
	if len(rows) == 1 {
		return rows[0].Cell, nil
	}
	if len(rows) > 0 {
		example = rows[0].Cell
	}
	return store.Cell{}, usagef("%d cells of %s fit; choose one, as with --query %q --method %q --setup %q", len(rows), s.Dir, example.Query, example.Method, example.Setup)
}
