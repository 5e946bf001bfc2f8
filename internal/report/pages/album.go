package pages

import (
	"context"
	"fmt"
	"image"
	"strconv"
	"strings"
	"sync"

	"rrbench/internal/act/controller"
	"rrbench/internal/data/dataset"
	"rrbench/internal/data/recording"
	"rrbench/internal/model"
	"rrbench/internal/sim/render"
	"rrbench/internal/sys/lists"
)

// album holds the pictures that pages refer to, by path. It is safe for concurrent use.
type album struct {
	mu       sync.Mutex
	pictures map[string]painter
	// reels paint any frame of a camera, by its folder.
	reels map[string]func(frame int) painter
	// room is how many more it takes, and refused those that found none.
	room    int
	refused map[string]bool
	// added, if set, is told of each new picture.
	added func(path string, paint painter)
}

// painter draws one picture as a JPEG.
type painter func(context.Context) ([]byte, error)

func newAlbum(room int) *album {
	return &album{pictures: map[string]painter{}, reels: map[string]func(int) painter{}, refused: map[string]bool{}, room: room}
}

func reelDir(p model.Picture) string { return framesDir + "/" + slug(p.Context, p.Camera) + "/" }

// addReel takes every frame of a picture's camera, without counting them.
func (a *album) addReel(data *dataset.Dataset, p model.Picture) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.reels[reelDir(p)] = func(frame int) painter {
		return painterOf(data, model.Picture{Context: p.Context, Camera: p.Camera, Frame: frame})
	}
}

// add gives a picture's path, or "" if there is no room for it.
func (a *album) add(p model.Picture, paint painter) string {
	path := fmt.Sprintf("%s%06d.jpg", reelDir(p), p.Frame)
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
	a.pictures[path] = paint
	if a.added != nil {
		a.added(path, paint)
	}
	return path
}

func (a *album) find(path string) painter {
	a.mu.Lock()
	defer a.mu.Unlock()
	folder := path[:strings.LastIndex(path, "/")+1]
	number, isJPEG := strings.CutSuffix(path[len(folder):], ".jpg")
	frame, err := strconv.Atoi(number)
	if a.reels[folder] != nil && isJPEG && err == nil {
		return a.reels[folder](frame)
	}
	return a.pictures[path]
}

// figure is a picture on a page. Without a Src, it stands in for one that was left out.
type figure struct {
	Src, Caption, Moment string
	T                    float64
	Boxes                []image.Rectangle
}

// ViewBox is the size of the pictures that can have boxes.
func (figure) ViewBox() string { return fmt.Sprintf("0 0 %d %d", render.Width, render.Height) }

func painterOf(data *dataset.Dataset, p model.Picture) painter {
	return func(ctx context.Context) ([]byte, error) {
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
}

func (d *draft) figure(p model.Picture, caption string) figure {
	f, paint := figure{Caption: caption, T: p.T}, painterOf(d.data, p)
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

// boxed shows a frame with a box round some things, if the recording knows where they are. Its time leads to that moment.
func (d *draft) boxed(rec recording.Recording, frame int, caption string, things ...int) figure {
	const margin = 6 // pixels
	p := view(rec, frame)
	f := d.figure(p, caption)
	f.Moment = d.momentHref(rec.Journal(), frame)
	things = lists.Where(things, func(thing int) bool { return thing >= 0 })
	if f.Src == "" || things == nil {
		return f
	}
	seen, err := rec.Coverage(p.Camera, frame)
	for _, thing := range lists.Distinct(things) {
		if err == nil && thing < len(seen.Things) && !seen.Things[thing].Box.Empty() {
			f.Boxes = append(f.Boxes, seen.Things[thing].Box.Inset(-margin))
		}
	}
	return f
}

func draw(ctx context.Context, rec recording.Recording, camera string, frame int) ([]byte, error) {
	pictures, err := recording.Pictures(ctx, rec, camera, frame)
	if err != nil {
		return nil, err
	}
	return pictures[0], nil
}
