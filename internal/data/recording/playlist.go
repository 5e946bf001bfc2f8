package recording

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"runtime"
	"sort"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"rrbench/internal/core/journal"
	"rrbench/internal/data/video"
)

// openClip is a clip with its file and its place in a playlist.
type openClip struct {
	file                *video.File
	from, frames, start int
}

func (c Clip) open(dir string, open func() (*video.File, error)) (openClip, error) {
	if c.SHA256 != "" {
		if _, err := c.Hash(dir); err != nil {
			return openClip{}, err
		}
	}
	file, err := open()
	if err != nil {
		return openClip{}, explainMissing(err, c.File(dir))
	}
	s := openClip{file: file, from: c.From, frames: cmp.Or(c.Frames, file.Frames-c.From)}
	if s.from < 0 || s.frames <= 0 || s.frames > file.Frames-s.from {
		return s, fmt.Errorf("%s has frames 0 to %d, so it holds no clip of %d frames from frame %d", file.Path, file.Frames-1, s.frames, s.from)
	}
	return s, nil
}

// playlist is one camera's clips, joined.
type playlist struct {
	clips []openClip
	clock journal.Journal
}

func newPlaylist(clips []openClip) *playlist {
	r := &playlist{clips: clips, clock: journal.Journal{FPS: clips[0].file.FPS}}
	steady := true
	for i, s := range clips {
		clips[i].start = r.clock.Frames
		r.clock.Frames += s.frames
		steady = steady && s.file.Times == nil && sameRate(s.file.FPS, r.clock.FPS)
	}
	if steady {
		return r
	}
	elapsed := 0.0
	for _, s := range clips {
		own := journal.Journal{FPS: s.file.FPS, Times: s.file.Times}
		for n := range s.frames {
			r.clock.Times = append(r.clock.Times, elapsed+own.Time(s.from+n)-own.Time(s.from))
		}
		elapsed += own.Time(s.from+s.frames) - own.Time(s.from)
	}
	r.clock.FPS = float64(r.clock.Frames) / elapsed
	return r
}

func sameRate(a, b float64) bool { return math.Abs(a-b) < 1e-4*b }

// jpeg asks each file once for all of its frames.
func (r *playlist) jpeg(ctx context.Context, frames []int) ([][]byte, error) {
	type ask struct{ frames, places []int }
	asks := map[*video.File]ask{}
	for place, n := range frames {
		s := r.clips[sort.Search(len(r.clips), func(i int) bool { return r.clips[i].start > n })-1]
		asks[s.file] = ask{append(asks[s.file].frames, s.from+n-s.start), append(asks[s.file].places, place)}
	}
	pictures := make([][]byte, len(frames))
	files, ctx := errgroup.WithContext(ctx)
	for file, a := range asks {
		files.Go(func() error {
			found, err := file.JPEG(ctx, a.frames...)
			for i, picture := range found {
				pictures[a.places[i]] = picture
			}
			return err
		})
	}
	return pictures, files.Wait()
}

// openPlaylists indexes the files side by side. Clips of one file share it.
func (f Footage) openPlaylists(ctx context.Context, dir string) (map[string]*playlist, error) {
	if len(f.Videos[journal.Exo1]) == 0 {
		return nil, fmt.Errorf(`"videos" needs the camera %q, which is the one that models get`, journal.Exo1)
	}
	if f.MaxSide < 0 {
		return nil, errors.New(`"max_side" must be a number of pixels`)
	}
	openers := map[string]func() (*video.File, error){}
	byCamera := map[string][]openClip{}
	var opening errgroup.Group
	opening.SetLimit(runtime.GOMAXPROCS(0))
	for camera, clips := range f.Videos {
		if len(clips) == 0 || camera == "" || strings.ContainsAny(camera, `+/\`) {
			return nil, errors.Join(fmt.Errorf(`camera %q needs a clip, and a name without + or slashes`, camera), opening.Wait())
		}
		opened := make([]openClip, len(clips))
		byCamera[camera] = opened
		for i, clip := range clips {
			if openers[clip.Path] == nil {
				openers[clip.Path] = sync.OnceValues(func() (*video.File, error) {
					return video.Open(ctx, clip.File(dir), cmp.Or(f.MaxSide, DefaultMaxSide))
				})
			}
			open := openers[clip.Path]
			opening.Go(func() (err error) { opened[i], err = clip.open(dir, open); return err })
		}
	}
	if err := opening.Wait(); err != nil {
		return nil, err
	}
	playlists := map[string]*playlist{}
	for camera, clips := range byCamera {
		playlists[camera] = newPlaylist(clips)
	}
	return playlists, nil
}
