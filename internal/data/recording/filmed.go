package recording

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"maps"
	"math"
	"path/filepath"
	"slices"
	"sync"

	"rrbench/internal/core/journal"
	"rrbench/internal/sim/world"
)

// Filmed is a recording kept as video files, with whatever else is known in the files of its folder.
type Filmed struct {
	journal   *journal.Journal
	stated    journal.Journal
	scene     *world.Scene
	playlists map[string]*playlist
	robot     func() (steps[world.Robot], error)
	objects   func() (*objectSteps, error)
	pixels    map[string]func() (steps[pixelCounts], error)
}

// OpenFilmed opens the footage of a context's folder. The journal's length and rate give way to
// the video's own. The scene is nil if the house is unknown.
func OpenFilmed(ctx context.Context, dir string, j journal.Journal, footage Footage, scene *world.Scene) (*Filmed, error) {
	playlists, err := footage.openPlaylists(ctx, dir)
	if err != nil {
		return nil, err
	}
	f := &Filmed{journal: &j, stated: j, scene: scene, playlists: playlists, pixels: map[string]func() (steps[pixelCounts], error){}}
	clock := playlists[journal.Exo1].clock
	j.FPS, j.Frames, j.Times = clock.FPS, clock.Frames, clock.Times
	if cameras := slices.Sorted(maps.Keys(playlists)); !slices.Equal(cameras, slices.Sorted(slices.Values(j.Cameras))) {
		j.Cameras = cameras
	}
	f.robot = sync.OnceValues(func() (steps[world.Robot], error) { return readRobot(filepath.Join(dir, robotFile), scene) })
	f.objects = sync.OnceValues(func() (*objectSteps, error) { return readObjects(filepath.Join(dir, objectsFile), scene) })
	for camera := range playlists {
		f.pixels[camera] = sync.OnceValues(func() (steps[pixelCounts], error) { return readPixels(filepath.Join(dir, pixelsFile(camera)), scene) })
	}
	return f, nil
}

func (f *Filmed) Journal() *journal.Journal { return f.journal }

func (f *Filmed) Scene() (*world.Scene, error) {
	if f.scene == nil {
		return nil, fmt.Errorf("a house: %w", ErrMissing)
	}
	return f.scene, nil
}

func (f *Filmed) State(frame int) (world.State, error) {
	_, err := f.Scene()
	if err := cmp.Or(CheckFrame(f.journal, journal.Exo1, frame), err); err != nil {
		return world.State{}, err
	}
	robot, robotErr := f.robot()
	objects, objectsErr := f.objects()
	if err := cmp.Or(robotErr, objectsErr); err != nil {
		return world.State{}, err
	}
	return world.State{Robot: robot.at(frame), Things: allAt(objects.things, frame), Open: allAt(objects.open, frame)}, nil
}

func (f *Filmed) Coverage(camera string, frame int) (world.Coverage, error) {
	_, err := f.Scene()
	if err := cmp.Or(CheckFrame(f.journal, camera, frame), err); err != nil {
		return world.Coverage{}, err
	}
	pixels, err := f.pixels[camera]()
	if err != nil {
		return world.Coverage{}, err
	}
	return pixels.at(frame).coverage(f.scene), nil
}

func (f *Filmed) Image(ctx context.Context, camera string, frame int) (image.Image, error) {
	return DecodeFirst(f.JPEG(ctx, camera, frame))
}

func (f *Filmed) JPEG(ctx context.Context, camera string, frames ...int) ([][]byte, error) {
	own := make([]int, len(frames))
	for i, frame := range frames {
		if err := CheckFrame(f.journal, camera, frame); err != nil {
			return nil, err
		}
		clock := &f.playlists[camera].clock
		own[i] = frame
		if clock.Frames != f.journal.Frames { // a camera with a rate of its own
			own[i] = clock.Frame(f.journal.Time(frame))
		}
		if own[i] >= clock.Frames {
			return nil, fmt.Errorf("context %s: the video of camera %s ends before frame %d", f.journal.Context, camera, frame)
		}
	}
	if len(frames) == 0 {
		return nil, nil
	}
	return f.playlists[camera].jpeg(ctx, own)
}

// Disagreements lists where the videos, the robot's poses and the notes differ about the
// recording's length or rate, and any of its files that cannot be read.
func (f *Filmed) Disagreements() []string {
	var found []string
	report := func(differs bool, format string, args ...any) {
		if differs {
			found = append(found, fmt.Sprintf(format, args...))
		}
	}
	j := f.journal
	report(f.stated.Frames != 0 && f.stated.Frames != j.Frames, "the notes give %d frames, but the video has %d", f.stated.Frames, j.Frames)
	report(f.stated.FPS != 0 && !sameRate(f.stated.FPS, j.FPS), "the notes give %g frames a second, but the video has %g", f.stated.FPS, j.FPS)
	for _, camera := range j.Cameras {
		clock := &f.playlists[camera].clock
		length, own := j.Time(j.Frames), clock.Time(clock.Frames)
		apart := sameRate(clock.FPS, j.FPS) || math.Abs(length-own) > 1/min(clock.FPS, j.FPS)
		report(clock.Frames != j.Frames && apart, "camera %s has %d frames (%.2f s), but %s has %d (%.2f s)", camera, clock.Frames, own, journal.Exo1, j.Frames, length)
	}
	robot, err := f.robot()
	report(err != nil && !errors.Is(err, ErrMissing), "%v", err)
	report(err == nil && robot.end() != j.Frames-1, "the robot's poses end at frame %d, but the video ends at frame %d", robot.end(), j.Frames-1)
	return found
}
