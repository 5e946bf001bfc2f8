package dataset

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"

	"rrbench/internal/core/journal"
	"rrbench/internal/data/recording"
	"rrbench/internal/data/video"
	"rrbench/internal/sim/world"
)

func (d *Dataset) filmed(n *notes) (recording.Recording, error) {
	path := d.contextPath(n.Context, contextFile)
	if err := n.tidy(); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	var scene *world.Scene
	if n.House != "" {
		var err error
		// Without its file, a house is only a label for contexts that belong together.
		scene, err = d.scene(n)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
	}
	// All callers share the result, so no one caller's deadline applies.
	r, err := recording.OpenFilmed(context.Background(), d.contextPath(n.Context), n.Journal, n.Footage, scene)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return r, nil
}

var actions = []journal.Action{
	journal.Start, journal.Enter, journal.Pick, journal.Place, journal.Drop,
	journal.Knock, journal.Open, journal.Close, journal.Press, journal.Shift,
}

// tidy checks notes that were written by hand, and puts them in order of time.
func (n *notes) tidy() error {
	for i, u := range n.Utterances {
		if u.T < 0 || strings.TrimSpace(u.Text) == "" {
			return fmt.Errorf(`utterance %d needs a "t" of 0 or more, and a "text"`, i+1)
		}
	}
	for i, s := range n.Segments {
		if s.Start < 0 || s.End < s.Start {
			return fmt.Errorf(`segment %d runs from frame %d to %d: give its first frame as "start" and its last as "end"`, i+1, s.Start, s.End)
		}
	}
	for i := range n.Events {
		e := &n.Events[i]
		e.Action = journal.Action(strings.ToLower(string(e.Action)))
		if e.Frame < 0 || !slices.Contains(actions, e.Action) {
			return fmt.Errorf(`event %d needs a "frame" of 0 or more, and an "action" among %v`, i+1, actions)
		}
	}
	slices.SortStableFunc(n.Utterances, func(a, b journal.Utterance) int { return cmp.Compare(a.T, b.T) })
	slices.SortStableFunc(n.Segments, func(a, b journal.Segment) int { return a.Start - b.Start })
	slices.SortStableFunc(n.Events, func(a, b journal.Event) int { return a.Frame - b.Frame })
	return nil
}

// withVideos restates a filmed context's notes with each video's content in place of its path,
// so that a run resumes once a moved video's path is corrected. Other notes stay as they are.
func (d *Dataset) withVideos(id string, text []byte) ([]byte, error) {
	if _, err := os.Stat(d.contextPath(id, timelineFile)); err == nil {
		return text, nil
	}
	n, err := d.notes(id)
	if err != nil {
		return nil, err
	}
	for _, clips := range n.Videos {
		for i, clip := range clips {
			clip.SHA256, err = clip.Hash(d.contextPath(id))
			if err != nil {
				return nil, fmt.Errorf("%s: %w", d.contextPath(id, contextFile), err)
			}
			changed, err := video.Corrected(context.Background(), clip.File(d.contextPath(id)))
			if err != nil {
				return nil, fmt.Errorf("%s: %w", d.contextPath(id, contextFile), err)
			}
			if changed { // so that no run of release 0.1 goes on with other pictures
				clip.SHA256 += " corrected"
			}
			clip.Path = ""
			clips[i] = clip
		}
	}
	return json.Marshal(n)
}
