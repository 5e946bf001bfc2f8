package recording

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"io/fs"
	"math"
	"path/filepath"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/paulmach/orb"

	"rrbench/internal/sim/world"
	"rrbench/internal/sys/textfile"
)

// The files of measurements in a filmed context's folder. Each line holds until a later one replaces it.
const (
	robotFile   = "robot.jsonl"
	objectsFile = "objects.jsonl"
)

func pixelsFile(camera string) string { return "pixels-" + camera + ".jsonl" }

type robotLine struct {
	Frame int `json:"frame"`
	world.Robot
}

// objectLine places a thing, or opens a piece.
type objectLine struct {
	Frame int         `json:"frame"`
	Thing *int        `json:"thing,omitempty"`
	At    *mgl64.Vec3 `json:"at,omitempty"`
	Yaw   float64     `json:"yaw,omitempty"`
	Piece *int        `json:"piece,omitempty"`
	Open  *float64    `json:"open,omitempty"`
}

type pixelsLine struct {
	Frame int `json:"frame"`
	pixelCounts
}

// pixelCounts lists what a frame shows, each as its index, its pixels, and the left, top, right and bottom of its box.
type pixelCounts struct {
	Things [][6]int32 `json:"things,omitempty"`
	Pieces [][6]int32 `json:"pieces,omitempty"`
}

func (c pixelCounts) coverage(scene *world.Scene) world.Coverage {
	patches := func(rows [][6]int32, n int) []world.Patch {
		all := make([]world.Patch, n)
		for _, r := range rows {
			all[r[0]] = world.Patch{Pixels: int(r[1]), Box: image.Rect(int(r[2]), int(r[3]), int(r[4]), int(r[5]))}
		}
		return all
	}
	return world.Coverage{Things: patches(c.Things, len(scene.Things)), Pieces: patches(c.Pieces, len(scene.House.Furniture))}
}

// readLines decodes each line over a copy of blank. A missing file is ErrMissing, by the name of what it holds.
func readLines[L any](path, holds string, blank L, use func(L) error) error {
	err := textfile.Lines(path, func(_ int, text []byte) error {
		line := blank
		if err := textfile.Unmarshal(text, &line); err != nil {
			return err
		}
		return use(line)
	})
	if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%s (%s): %w", holds, filepath.Base(path), ErrMissing)
	}
	return err
}

func checkIndex(what string, index, count int) error {
	if index < 0 || index >= count {
		return fmt.Errorf("there is no %s %d: this context has %d, numbered from 0", what, index, count)
	}
	return nil
}

func readRobot(path string, scene *world.Scene) (robot steps[world.Robot], err error) {
	blank := robotLine{Robot: world.Robot{At: orb.Point{math.NaN()}, Holding: world.None, Pressing: world.None}}
	err = readLines(path, "robot poses", blank, func(l robotLine) error {
		if math.IsNaN(l.At[0]) {
			return errors.New(`a pose needs "at"`)
		}
		for _, thing := range []int{l.Holding, l.Pressing} {
			if scene != nil && thing != world.None {
				if err := checkIndex("thing", thing, len(scene.Things)); err != nil {
					return err
				}
			}
		}
		return robot.add(l.Frame, l.Robot)
	})
	return robot, cmp.Or(err, robot.mustStart(path, "the robot"))
}

type objectSteps struct {
	things []steps[world.Pose]
	open   []steps[float64]
}

func readObjects(path string, scene *world.Scene) (*objectSteps, error) {
	o := &objectSteps{make([]steps[world.Pose], len(scene.Things)), make([]steps[float64], len(scene.House.Furniture))}
	err := readLines(path, "object positions", objectLine{}, o.add)
	for i, thing := range o.things {
		err = cmp.Or(err, thing.mustStart(path, fmt.Sprintf("thing %d (%s)", i, scene.Things[i])))
	}
	return o, err
}

func (o *objectSteps) add(l objectLine) error {
	switch {
	case l.Thing != nil && l.At != nil && l.Piece == nil:
		if err := checkIndex("thing", *l.Thing, len(o.things)); err != nil {
			return err
		}
		return o.things[*l.Thing].add(l.Frame, world.Pose{At: *l.At, Yaw: l.Yaw})
	case l.Piece != nil && l.Open != nil && l.Thing == nil:
		if err := checkIndex("piece", *l.Piece, len(o.open)); err != nil {
			return err
		}
		return o.open[*l.Piece].add(l.Frame, *l.Open)
	}
	return errors.New(`a line needs either "thing" and "at", or "piece" and "open"`)
}

func readPixels(path string, scene *world.Scene) (pixels steps[pixelCounts], err error) {
	err = readLines(path, "pixel counts", pixelsLine{}, func(l pixelsLine) (err error) {
		for _, row := range l.Things {
			err = cmp.Or(err, checkIndex("thing", int(row[0]), len(scene.Things)))
		}
		for _, row := range l.Pieces {
			err = cmp.Or(err, checkIndex("piece", int(row[0]), len(scene.House.Furniture)))
		}
		return cmp.Or(err, pixels.add(l.Frame, l.pixelCounts))
	})
	return pixels, cmp.Or(err, pixels.mustStart(path, "the camera"))
}
