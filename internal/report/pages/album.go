package pages

import (
	"context"
	"fmt"
	"image"
	"slices"
	"strings"
	"sync"

	"rrbench/internal/act/controller"
	"rrbench/internal/data/recording"
	"rrbench/internal/data/task"
	"rrbench/internal/model"
	"rrbench/internal/report/explain"
	"rrbench/internal/sim/render"
	"rrbench/internal/sim/world"
)

// album holds the pictures that pages refer to, by path. It is safe for concurrent use.
type album struct {
	mu       sync.Mutex
	pictures map[string]painter
	// room is how many more it takes, and refused those that found none.
	room    int
	refused map[string]bool
	// added, if set, is told of each new picture.
	added func(path string, paint painter)
}

// painter draws one picture as a JPEG.
type painter func(context.Context) ([]byte, error)

func newAlbum(room int) *album {
	return &album{pictures: map[string]painter{}, refused: map[string]bool{}, room: room}
}

// add gives a picture's path, or "" if there is no room for it.
func (a *album) add(p model.Picture, paint painter) string {
	path := fmt.Sprintf("%s/%s/%06d.jpg", framesDir, slug(p.Context, p.Camera), p.Frame)
	if p.Crop != (model.Crop{}) {
		path = strings.TrimSuffix(path, ".jpg") + fmt.Sprintf("-%.3f-%.3f-%.3f-%.3f.jpg", p.Crop[0], p.Crop[1], p.Crop[2], p.Crop[3])
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	if _, ok := a.pictures[path]; ok {
		return path
	}
	if a.room <= 0 {
		a.refused[path] = true
		return ""
	}
	a.room--
	if a.pictures[path] = paint; a.added != nil {
		a.added(path, paint)
	}
	return path
}

func (a *album) find(path string) painter {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.pictures[path]
}

// figure is a picture on a page. Without a Src, it stands in for one that was left out.
type figure struct {
	Src, Caption string
	T            float64
	Boxes        []image.Rectangle
}

// ViewBox is the size of the pictures that can have boxes.
func (figure) ViewBox() string { return fmt.Sprintf("0 0 %d %d", render.Width, render.Height) }

func (d *draft) figure(p model.Picture, caption string) figure {
	f, data := figure{Caption: caption, T: p.T}, d.data
	paint := func(ctx context.Context) ([]byte, error) {
		// Not by way of the dataset's cache: a page's pictures are seldom drawn twice.
		rec, err := data.Recording(p.Context)
		if err != nil {
			return nil, err
		}
		picture, err := draw(ctx, rec, p.Camera, p.Frame)
		if err != nil || p.Crop == (model.Crop{}) {
			return picture, err
		}
		return recording.Enlarge(picture, p.Crop)
	}
	if d.replay != nil && strings.Contains(p.Camera, controller.Live) {
		p, paint = d.replay(p)
	} else if rec, err := d.recording(p.Context); err != nil || p.Frame < 0 || p.Frame >= rec.Journal().Frames || recording.Lacks(rec, p.Camera, p.Frame) {
		return f
	}
	if path := d.album.add(p, paint); path != "" {
		f.Src = d.href(path)
	}
	return f
}

// view is the picture that models get at a frame.
func view(rec recording.Recording, frame int) model.Picture {
	j := rec.Journal()
	return model.Picture{Context: j.Context, Camera: j.MainCamera(), Frame: frame, T: j.Clock(frame)}
}

// boxed shows a frame with a box round a thing, if the recording knows where that is.
func (d *draft) boxed(rec recording.Recording, frame, thing int, caption string) figure {
	const margin = 6 // pixels
	p := view(rec, frame)
	f := d.figure(p, caption)
	if f.Src == "" {
		return f
	}
	if seen, err := rec.Coverage(p.Camera, frame); err == nil && thing >= 0 && thing < len(seen.Things) && !seen.Things[thing].Box.Empty() {
		f.Boxes = []image.Rectangle{seen.Things[thing].Box.Inset(-margin)}
	}
	return f
}

var roleWords = map[task.Role]string{task.Now: "where it is now", task.Original: "where it was", task.Store: "where such things are kept"}

// evidence shows the frames that a query's answer rests on. Things in one frame share a figure.
func (d *draft) evidence(rec recording.Recording, q *task.Query) []figure {
	var figures []figure
	at := map[int]int{}
	scene, err := rec.Scene()
	for _, e := range q.Evidence {
		caption := "Evidence"
		if err == nil && e.Thing >= 0 && e.Thing < len(scene.Things) {
			caption = scene.Things[e.Thing].String()
		}
		f := d.boxed(rec, e.Frame, e.Thing, caption)
		if i, shared := at[e.Frame]; shared {
			figures[i].Boxes, figures[i].Caption = append(figures[i].Boxes, f.Boxes...), caption+", "+figures[i].Caption
			continue
		}
		if words := roleWords[e.Role]; words != "" && len(q.Commands) == 0 {
			f.Caption += ": " + words
		}
		at[e.Frame], figures = len(figures), append(figures, f)
	}
	return append(figures, d.units(rec, q)...)
}

// units shows the first sampled frame after each unit of a pending task.
func (d *draft) units(rec recording.Recording, q *task.Query) []figure {
	const most = 12
	family, _ := d.Grading.Families.Get(q.Family)
	explainer, ok := family.(task.Explainer)
	truth := d.truthOf(q)
	if !ok || truth == nil {
		return nil
	}
	var figures []figure
	j := rec.Journal()
	sampled, scene := j.Sampled(min(q.Frame, j.Frames-1)), new(world.Scene)
	if known, err := rec.Scene(); err == nil {
		scene = known
	}
	for _, unit := range explain.Units(d.vocab(), rec, q, truth, explainer.Needs(d.vocab(), q, truth)) {
		if i, _ := slices.BinarySearch(sampled, j.Frame(unit.T)); i < len(sampled) && len(figures) < most {
			figures = append(figures, d.boxed(rec, sampled[i], slices.Index(scene.Things, unit.Thing), "after "+unit.String()))
		}
	}
	return figures
}

func draw(ctx context.Context, rec recording.Recording, camera string, frame int) ([]byte, error) {
	pictures, err := recording.Pictures(ctx, rec, camera, frame)
	if err != nil {
		return nil, err
	}
	return pictures[0], nil
}
