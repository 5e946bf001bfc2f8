package dataset

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"rrbench/internal/core/journal"
	"rrbench/internal/data/recording"
	"rrbench/internal/sim/house"
	"rrbench/internal/sim/render"
	"rrbench/internal/sim/world"
	"rrbench/internal/sys/textfile"
)

// MaxKeyValues is the most values in a timeline: twice those of the longest that can be generated.
const MaxKeyValues = 6_000_000

var (
	notesRules    = textfile.Rules{Values: textfile.MaxValues, KnownFields: true}
	timelineRules = textfile.Rules{Values: MaxKeyValues}
)

// notes is context.json.
type notes struct {
	journal.Journal
	House  string          `json:"house,omitempty"`
	Things []journal.Thing `json:"things,omitempty"`
	Models []string        `json:"models,omitempty"`
	People []world.Person  `json:"people,omitempty"`
	recording.Footage
}

// header is the little of a context that is kept for all of them.
type header struct {
	house string
	// frames is 0 if only opening the video can tell.
	frames int
	// speech has the clock and utterances of a drawn context.
	speech *journal.Journal
}

// OpenContext opens a context's folder, and the dataset round it.
func OpenContext(dir string) (*Dataset, recording.Recording, error) {
	given := dir
	dir, err := filepath.Abs(dir)
	if err != nil {
		return nil, nil, err
	}
	if filepath.Base(filepath.Dir(dir)) != contextsDir {
		return nil, nil, fmt.Errorf("%s is not a context: name a folder under a dataset's %s/", given, contextsDir)
	}
	d, err := Open(filepath.Dir(filepath.Dir(dir)))
	if err != nil {
		return nil, nil, err
	}
	r, err := d.Recording(filepath.Base(dir))
	return d, r, err
}

// Recording opens one context.
func (d *Dataset) Recording(id string) (recording.Recording, error) {
	return d.recordings.get(id, func() (recording.Recording, error) { return d.OpenRecording(id) })
}

// OpenRecording is Recording for a caller that goes through them once, so none is kept.
func (d *Dataset) OpenRecording(id string) (recording.Recording, error) {
	n, err := d.notes(id)
	if err != nil {
		return nil, err
	}
	if n.Videos != nil {
		return d.filmed(n)
	}
	return d.drawn(n)
}

func (d *Dataset) header(id string) (header, error) {
	return d.headers.get(id, func() (header, error) {
		n, err := d.notes(id)
		if err != nil {
			return header{}, err
		}
		if n.Videos != nil {
			return header{house: n.House, frames: n.Videos[journal.Exo1].Frames()}, nil
		}
		return header{n.House, n.Frames, &journal.Journal{FPS: n.FPS, Frames: n.Frames, Utterances: n.Utterances}}, nil
	})
}

// length counts a context's frames, without opening it if its notes suffice.
func (d *Dataset) length(id string) (int, error) {
	if h, err := d.header(id); err != nil || h.frames > 0 {
		return h.frames, err
	}
	r, err := d.Recording(id)
	if err != nil {
		return 0, err
	}
	return r.Journal().Frames, nil
}

func (d *Dataset) contextPath(id string, file ...string) string {
	return filepath.Join(append([]string{d.Dir, contextsDir, id}, file...)...)
}

func (d *Dataset) notes(id string) (*notes, error) {
	if _, err := os.Stat(d.contextPath(id)); err != nil || checkID(id) != nil {
		return nil, fmt.Errorf("there is no context %q under %s", id, filepath.Join(d.Dir, contextsDir))
	}
	path := d.contextPath(id, contextFile)
	var n notes
	if err := notesRules.JSON(path, &n); err != nil {
		return nil, err
	}
	n.Context = id
	if n.Videos == nil && (n.FPS <= 0 || n.Frames <= 0 || len(n.Cameras) == 0) {
		return nil, fmt.Errorf(`%s: needs "videos", or for a drawn context "fps", "frames" and "cameras"`, path)
	}
	return &n, nil
}

func (d *Dataset) scene(n *notes) (*world.Scene, error) {
	if err := checkID(n.House); err != nil {
		return nil, fmt.Errorf(`%s: "house": %w`, d.contextPath(n.Context, contextFile), err)
	}
	scene := &world.Scene{House: new(house.House), Things: n.Things, Models: n.Models, People: n.People}
	path := filepath.Join(d.Dir, housesDir, n.House+".json")
	if err := textfile.JSON(path, scene.House); err != nil {
		return nil, err
	}
	if err := scene.House.Check(); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	var err error
	scene.Catalog, err = d.catalog()
	if err != nil {
		return nil, err
	}
	for _, id := range scene.Imported() {
		if _, ok := scene.Catalog.Asset(id); !ok {
			return nil, fmt.Errorf("context %s shows the model %q, which is not under %s", n.Context, id, filepath.Join(d.Dir, modelsDir))
		}
	}
	return scene, nil
}

func (d *Dataset) drawn(n *notes) (recording.Recording, error) {
	if d.Manifest.Renderer < 1 || d.Manifest.Renderer > render.Version {
		return nil, fmt.Errorf("%s was made for renderer version %d and this is version %d, so its pictures would differ: use the rrbench that made it, or generate it again",
			d.Dir, d.Manifest.Renderer, render.Version)
	}
	scene, err := d.scene(n)
	if err != nil {
		return nil, err
	}
	path := d.contextPath(n.Context, timelineFile)
	var timeline world.Timeline
	if err := timelineRules.JSON(path, &timeline); err != nil {
		return nil, err
	}
	if err := timeline.Check(scene); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	if timeline.Frames != n.Frames {
		return nil, fmt.Errorf("%s: has %d frames, but %s says %d", path, timeline.Frames, contextFile, n.Frames)
	}
	if scene.House.LivedIn {
		n.Rooms = scene.House.RoomNames()
	}
	r := recording.NewDrawn(&n.Journal, scene, &timeline)
	if d.Manifest.Photos > 0 {
		return r, r.UsePhotos(FramesFile(d.Dir, n.Context))
	}
	return r, nil
}

// checkID refuses an id that would lead out of its folder.
func checkID(id string) error {
	if !filepath.IsLocal(id) || strings.ContainsAny(id, `/\`) || strings.HasPrefix(id, ".") {
		return errors.New("an id must be a plain file name")
	}
	return nil
}
