package cli

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"rrbench/internal/core/journal"
	"rrbench/internal/data/dataset"
	"rrbench/internal/data/recording"
	"rrbench/internal/data/video"
	"rrbench/internal/sys/lists"
)

func newFrames() *cobra.Command {
	var indices numberList
	var times []string
	var camera, out string
	cmd := &cobra.Command{
		Use:   "frames SOURCE --index LIST|--time LIST --out DIR",
		Short: "Save exact frames of a video or a context as JPEG files",
		Long: `Save frames of a video file, or of a context's folder, and print their paths.
Each is named by its frame, as 000187.jpg. Frame n is the nth that a player shows, counting
from 0, and the frame at a time is the one on screen then. A video's frames keep their size;
a context's are what models get. Videos need ffmpeg.`,
		Example: `  rrbench frames kitchen.mp4 --index 0,187,300-310 --out frames
  rrbench frames data/contexts/h12_0 --time 7.5,1:15 --camera wrist --out frames`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			seconds := make([]float64, len(times))
			for i, text := range times {
				var err error
				seconds[i], err = journal.ParseTime(text)
				if err != nil {
					return usagef("--time: %w", err)
				}
			}
			if len(indices)+len(times) == 0 {
				return usagef("--time lists no times")
			}
			source, err := openFrames(cmd.Context(), args[0], camera)
			if err != nil {
				return err
			}
			frames, err := source.choose(indices, seconds)
			if err != nil {
				return fmt.Errorf("%s: %w", args[0], err)
			}
			return source.save(cmd, frames, out)
		},
	}
	cmd.Flags().Var(&indices, "index", "a `LIST` of frames, such as 0,187,300-310")
	cmd.Flags().StringSliceVar(&times, "time", nil, "a `LIST` of times from the first frame, such as 7.5,1:15")
	cmd.Flags().StringVar(&out, "out", "", "the `DIR` for the pictures")
	addCameraFlag(cmd, &camera)
	cmd.MarkFlagsOneRequired("index", "time")
	cmd.MarkFlagsMutuallyExclusive("index", "time")
	require(cmd, "out")
	return cmd
}

// frameSource is a video file, or a camera of a context.
type frameSource struct {
	clock *journal.Journal
	jpeg  func(ctx context.Context, frames ...int) ([][]byte, error)
}

func openFrames(ctx context.Context, path, camera string) (frameSource, error) {
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		_, r, err := dataset.OpenContext(path)
		if err != nil {
			return frameSource{}, err
		}
		return frameSource{r.Journal(), func(ctx context.Context, frames ...int) ([][]byte, error) {
			return recording.Pictures(ctx, r, cmp.Or(camera, journal.Exo1), frames...)
		}}, nil
	}
	if camera != "" {
		return frameSource{}, usagef("--camera goes with a context's folder, not with a video file")
	}
	file, err := video.Open(ctx, path, 0)
	if err != nil {
		return frameSource{}, err
	}
	return frameSource{&journal.Journal{FPS: file.FPS, Frames: file.Frames, Times: file.Times}, file.JPEG}, nil
}

// choose gives the frames once each and in order, if all of them exist.
func (s frameSource) choose(frames []int, times []float64) ([]int, error) {
	length := s.clock.Time(s.clock.Frames)
	for _, t := range times {
		if t >= length || s.clock.Frame(t) >= s.clock.Frames {
			return nil, fmt.Errorf("nothing is on screen at %g s: it ends at %.3f s", t, length)
		}
		frames = append(frames, s.clock.Frame(t))
	}
	if last := slices.Max(frames); last >= s.clock.Frames {
		return nil, fmt.Errorf("there is no frame %d: its frames are 0 to %d", last, s.clock.Frames-1)
	}
	return lists.Distinct(frames), nil
}

func (s frameSource) save(cmd *cobra.Command, frames []int, dir string) error {
	const inMemory = 256
	for part := range slices.Chunk(frames, inMemory) {
		pictures, err := s.jpeg(cmd.Context(), part...)
		if err != nil {
			return err
		}
		if err := os.MkdirAll(dir, 0o755); err != nil {
			return err
		}
		for i, n := range part {
			path := filepath.Join(dir, fmt.Sprintf("%06d.jpg", n))
			if err := os.WriteFile(path, pictures[i], 0o644); err != nil {
				return err
			}
			fmt.Fprintln(cmd.OutOrStdout(), path)
		}
	}
	return nil
}
