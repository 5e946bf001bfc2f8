package importer

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"runtime"
	"slices"
	"strings"
	"unicode"

	"github.com/paulmach/orb"
	"golang.org/x/sync/errgroup"

	"rrbench/internal/core/journal"
	"rrbench/internal/data/dataset"
	"rrbench/internal/data/recording"
	"rrbench/internal/data/video"
	"rrbench/internal/sim/world"
)

// measured is an episode whose videos have been indexed, under our names for its cameras.
type measured struct {
	Episode
	clips map[string]recording.Clip
	// clock is that of the whole file of the main camera.
	clock journal.Journal
}

func measure(ctx context.Context, episodes []Episode, main string, note Notes) ([]measured, error) {
	all := make([]measured, len(episodes))
	files, ctx := errgroup.WithContext(ctx)
	files.SetLimit(runtime.GOMAXPROCS(0))
	var noted map[string]string
	for i, episode := range episodes {
		roles, err := cameraRoles(slices.Sorted(maps.Keys(episode.Videos)), main)
		if err != nil {
			return nil, errors.Join(fmt.Errorf("%s: %w", episode.Name, err), files.Wait())
		}
		if !maps.Equal(roles, noted) {
			noteRoles(roles, note)
			noted = roles
		}
		all[i] = measured{Episode: episode, clips: map[string]recording.Clip{}}
		files.Go(func() error { return all[i].measure(ctx, roles) })
	}
	return all, files.Wait()
}

func (t *measured) measure(ctx context.Context, roles map[string]string) error {
	for camera, role := range roles {
		part := t.Videos[camera]
		file, err := video.Open(ctx, part.Path, 0)
		if err != nil {
			return err
		}
		clock := journal.Journal{FPS: file.FPS, Times: file.Times}
		clip := recording.Clip{Path: file.Path, Frames: file.Frames}
		if len(part.Starts) > 0 {
			clip.From, clip.Frames = part.locate(&clock)
		}
		if clip.From < 0 || clip.Frames <= 0 || clip.Frames > file.Frames-clip.From {
			return fmt.Errorf("%s needs %d frames from frame %d of %s, which has only %d", t.Name, clip.Frames, clip.From, file.Path, file.Frames)
		}
		clip.SHA256, err = video.Hash(file.Path)
		if err != nil {
			return err
		}
		t.clips[role] = clip
		if role == journal.Exo1 {
			t.clock = clock
		}
	}
	return nil
}

// locate goes from one episode's first frame to the next. A table's times are sums of rounded
// lengths, so that they drift from the video's, while each difference is right to within a frame.
func (p Part) locate(clock *journal.Journal) (from, frames int) {
	after := func(frame int, seconds float64) int { return clock.Frame(clock.Time(frame) + seconds + 0.5/clock.FPS) }
	start := 0.0
	for _, next := range p.Starts {
		if next != start {
			from, start = after(from, next-start), next
		}
	}
	if math.IsInf(p.End, 1) {
		return from, p.Frames
	}
	return from, min(p.Frames, after(from, p.End-start)-from)
}

// join groups consecutive episodes that have the same cameras.
func join(episodes []measured, most int) (groups [][]measured) {
	sameCameras := func(a, b measured) bool {
		return maps.EqualFunc(a.clips, b.clips, func(_, _ recording.Clip) bool { return true })
	}
	for _, t := range episodes {
		if last := len(groups) - 1; last >= 0 && len(groups[last]) < most && t.Follows && sameCameras(t, groups[last][0]) {
			groups[last] = append(groups[last], t)
		} else {
			groups = append(groups, []measured{t})
		}
	}
	return groups
}

func addContext(w *dataset.Writer, episodes []measured, maxSide int, note Notes) (*journal.Journal, error) {
	first := episodes[0]
	if len(episodes) > 1 {
		dropShortCameras(episodes, note)
	}
	j := &journal.Journal{Context: contextID(first.Name), Cameras: slices.Sorted(maps.Keys(first.clips))}
	if len(episodes) > 1 {
		j.Context += "-" + contextID(episodes[len(episodes)-1].Name)
	}
	footage := recording.Footage{Videos: map[string]recording.Clips{}, MaxSide: maxSide}
	elapsed := 0.0
	for _, t := range episodes {
		if len(episodes) > 1 {
			t.align(note)
		}
		main := t.clips[journal.Exo1]
		if t.Steps != 0 && t.Steps != main.Frames {
			note("%s has %d steps in its tables but %d frames of video; the video's length is used", t.Name, t.Steps, main.Frames)
		}
		seconds := t.clock.Time(main.From+main.Frames) - t.clock.Time(main.From)
		if err := t.addWords(j, elapsed, seconds); err != nil {
			return nil, err
		}
		for camera, clip := range t.clips {
			footage.Videos[camera] = append(footage.Videos[camera], clip)
		}
		j.Frames, elapsed = j.Frames+main.Frames, elapsed+seconds
	}
	j.FPS = float64(j.Frames) / elapsed
	if math.Abs(j.FPS-first.clock.FPS) < 1e-6 {
		j.FPS = first.clock.FPS // free of rounding
	}
	dir, err := w.AddFilmed(j, first.House, footage)
	if err != nil || len(first.Poses) == 0 {
		return j, err
	}
	return j, recording.WritePoses(dir, len(first.Poses), func(n int) world.Robot {
		pose := first.Poses[n]
		return world.Robot{At: orb.Point{pose[0], pose[1]}, Yaw: pose[2], Holding: world.None, Pressing: world.None}
	})
}

// dropShortCameras keeps align from costing the main camera more than a frame or two of an episode.
func dropShortCameras(episodes []measured, note Notes) {
	const slack = 2
	for _, t := range episodes {
		for _, camera := range slices.Sorted(maps.Keys(t.clips)) {
			missing := t.clips[journal.Exo1].Frames - t.clips[camera].Frames
			if missing <= slack {
				continue
			}
			note("camera %s is left out of the context with %s, as it lacks %d frames of that", camera, t.Name, missing)
			for _, other := range episodes {
				delete(other.clips, camera)
			}
		}
	}
}

// align cuts every camera to the shortest, or the cameras of a joined context would drift apart.
func (t measured) align(note Notes) {
	shortest := slices.MinFunc(slices.Collect(maps.Values(t.clips)), func(a, b recording.Clip) int { return a.Frames - b.Frames })
	for _, camera := range slices.Sorted(maps.Keys(t.clips)) {
		if clip := t.clips[camera]; clip.Frames > shortest.Frames {
			note("%s: camera %s is cut from %d frames to the %d of the shortest", t.Name, camera, clip.Frames, shortest.Frames)
			clip.Frames = shortest.Frames
			t.clips[camera] = clip
		}
	}
}

// addWords appends the episode's segments and utterances to a journal that is elapsed seconds long so far.
func (t measured) addWords(j *journal.Journal, elapsed, seconds float64) error {
	last := t.clips[journal.Exo1].Frames - 1
	for i, s := range t.Segments {
		s.End = min(s.End, last)
		if i == len(t.Segments)-1 {
			s.End = last
		}
		if s.Start <= last {
			j.Segments = append(j.Segments, journal.Segment{Start: j.Frames + s.Start, End: j.Frames + s.End, Text: s.Text})
		}
	}
	if t.Utterances == "" {
		return nil
	}
	utterances, err := readUtterances(t.Utterances, seconds)
	for _, u := range utterances {
		j.Utterances = append(j.Utterances, journal.Utterance{T: elapsed + u.T, Text: u.Text})
	}
	return err
}

// contextID makes a name fit for a folder on any system, and for a command line.
func contextID(name string) string {
	words := strings.FieldsFunc(name, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !unicode.IsMark(r) && !strings.ContainsRune("._-", r)
	})
	return cmp.Or(strings.Trim(strings.Join(words, "_"), ".-_"), "video")
}
