package recording

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"os"
	"path/filepath"

	"golang.org/x/sync/errgroup"

	"rrbench/internal/data/video"
	"rrbench/internal/sim/world"
)

// Film writes the filmed form of a drawn recording into a context's folder: a video for each
// camera, with keyframes at the default sampled frames, and all measurements.
func (d *Drawn) Film(ctx context.Context, dir string) (Footage, error) {
	j := d.journal
	files, ctx := errgroup.WithContext(ctx)
	files.Go(func() error {
		return WritePoses(dir, j.Frames, func(n int) world.Robot { return d.timeline.At(n).Robot })
	})
	files.Go(func() error { return d.writeObjects(filepath.Join(dir, objectsFile)) })
	for _, camera := range j.Cameras {
		files.Go(func() error { return d.writePixels(ctx, filepath.Join(dir, pixelsFile(camera)), camera) })
		files.Go(func() error {
			film := Play(ctx, d, camera, 1)
			film.Keyframes = j.Sampled(j.Frames - 1)
			return video.Write(ctx, filepath.Join(dir, camera+".mp4"), film)
		})
	}
	err := files.Wait()
	footage := Footage{Videos: map[string]Clips{}}
	for _, camera := range j.Cameras {
		clip := Clip{Path: camera + ".mp4", Frames: j.Frames}
		if err == nil {
			clip.SHA256, err = clip.Hash(dir)
		}
		footage.Videos[camera] = Clips{clip}
	}
	return footage, err
}

// WritePoses stores the robot's pose at each frame in a filmed context's folder.
func WritePoses(dir string, frames int, at func(frame int) world.Robot) error {
	return writeLines(filepath.Join(dir, robotFile), func(write func(any)) error {
		var before world.Robot
		for n := range frames {
			if robot := at(n); n == 0 || n == frames-1 || robot != before {
				write(robotLine{n, robot})
				before = robot
			}
		}
		return nil
	})
}

func (d *Drawn) writeObjects(path string) error {
	return writeLines(path, func(write func(any)) error {
		var before world.State
		for n := range d.journal.Frames {
			state := d.timeline.At(n)
			for i, pose := range state.Things {
				if n == 0 || pose != before.Things[i] {
					write(objectLine{Frame: n, Thing: &i, At: &pose.At, Yaw: pose.Yaw})
				}
			}
			for i, open := range state.Open {
				if (n == 0 && open != 0) || (n > 0 && open != before.Open[i]) {
					write(objectLine{Frame: n, Piece: &i, Open: &open})
				}
			}
			before = state
		}
		return nil
	})
}

func (d *Drawn) writePixels(ctx context.Context, path, camera string) error {
	return writeLines(path, func(write func(any)) error {
		for n := range d.journal.Frames {
			if n > 0 && d.still(n-1, n) {
				continue
			}
			coverage, err := d.Coverage(camera, n)
			if err := cmp.Or(err, ctx.Err()); err != nil {
				return err
			}
			write(pixelsLine{n, pixelCounts{patchRows(coverage.Things), patchRows(coverage.Pieces)}})
		}
		return nil
	})
}

func patchRows(patches []world.Patch) (rows [][6]int32) {
	for i, p := range patches {
		if p.Pixels > 0 {
			rows = append(rows, [6]int32{int32(i), int32(p.Pixels), int32(p.Box.Min.X), int32(p.Box.Min.Y), int32(p.Box.Max.X), int32(p.Box.Max.Y)})
		}
	}
	return rows
}

func writeLines(path string, fill func(write func(line any)) error) error {
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	out := bufio.NewWriter(file)
	lines := json.NewEncoder(out)
	fillErr := fill(func(line any) { err = cmp.Or(err, lines.Encode(line)) })
	return cmp.Or(fillErr, err, out.Flush(), file.Close())
}
