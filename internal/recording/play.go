package recording

import (
	"bytes"
	"context"
	"image"
	"image/jpeg"
	"slices"
	"strings"

	"golang.org/x/image/draw"
	"golang.org/x/sync/errgroup"

	"rrbench/internal/video"
)

// Pictures gives frames as JPEG, of one camera or of several joined by "+".
func Pictures(ctx context.Context, r Recording, camera string, frames ...int) ([][]byte, error) {
	cameras := strings.Split(camera, "+")
	if len(cameras) == 1 {
		return r.JPEG(ctx, camera, frames...)
	}
	const together = 32 // enough for a video to decode them in one pass
	pictures := make([][]byte, len(frames))
	all, ctx := errgroup.WithContext(ctx)
	all.SetLimit(together)
	for i, frame := range frames {
		all.Go(func() error {
			picture, err := sideBySide(cameras, func(camera string) (image.Image, error) { return r.Image(ctx, camera, frame) })
			if err != nil {
				return err
			}
			var out bytes.Buffer
			err = jpeg.Encode(&out, picture, &jpeg.Options{Quality: 85})
			pictures[i] = out.Bytes()
			return err
		})
	}
	return pictures, all.Wait()
}

// sideBySide keeps the first camera whole, since evidence is certified in it, and fits each
// other into a panel half as wide: 960x480 for two.
func sideBySide(cameras []string, look func(camera string) (image.Image, error)) (image.Image, error) {
	first, err := look(cameras[0])
	if err != nil || len(cameras) == 1 {
		return first, err
	}
	main := first.Bounds().Size()
	panel := image.Pt(main.X/2, main.Y)
	canvas := image.NewRGBA(image.Rect(0, 0, main.X+panel.X*(len(cameras)-1), main.Y))
	draw.Copy(canvas, image.Point{}, first, first.Bounds(), draw.Src, nil)
	for i, camera := range cameras[1:] {
		view, err := look(camera)
		if err != nil {
			return nil, err
		}
		size := view.Bounds().Size()
		size = image.Pt(min(panel.X, size.X*panel.Y/size.Y), min(panel.Y, size.Y*panel.X/size.X))
		corner := image.Pt(main.X+i*panel.X, 0).Add(panel.Sub(size).Div(2))
		draw.ApproxBiLinear.Scale(canvas, image.Rectangle{corner, corner.Add(size)}, view, view.Bounds(), draw.Src, nil)
	}
	return canvas, nil
}

// Play makes a film of every stride-th frame, of one camera or of several joined by "+".
func Play(ctx context.Context, r Recording, camera string, stride int) video.Film {
	j, cameras := r.Journal(), strings.Split(camera, "+")
	players := map[string]func(frame int) (image.Image, error){}
	for _, camera := range cameras {
		if d, ok := r.(*Drawn); ok {
			players[camera] = d.drawChanges(ctx, camera)
		} else {
			players[camera] = decodeAhead(ctx, r, camera, stride)
		}
	}
	return video.Film{FPS: j.FPS, Frames: (j.Frames-1)/stride + 1, Frame: func(n int) (image.Image, error) {
		return sideBySide(cameras, func(camera string) (image.Image, error) { return players[camera](n * stride) })
	}}
}

// drawChanges draws a dwell once.
func (d *Drawn) drawChanges(ctx context.Context, camera string) func(frame int) (image.Image, error) {
	var picture image.Image
	var drawn int
	return func(frame int) (_ image.Image, err error) {
		if picture == nil || !d.still(drawn, frame) {
			drawn = frame
			picture, err = d.Image(ctx, camera, frame)
		}
		return picture, err
	}
}

// still tells whether two frames look the same.
func (d *Drawn) still(frame, other int) bool {
	a, b := d.timeline.At(frame), d.timeline.At(other)
	return a.Robot == b.Robot && slices.Equal(a.Things, b.Things) && slices.Equal(a.Open, b.Open)
}

// decodeAhead gives every stride-th frame, which must be asked for in order.
func decodeAhead(ctx context.Context, r Recording, camera string, stride int) func(frame int) (image.Image, error) {
	const ahead = 250
	var waiting [][]byte
	return func(frame int) (_ image.Image, err error) {
		if len(waiting) == 0 {
			var frames []int
			for ; frame < r.Journal().Frames && len(frames) < ahead; frame += stride {
				frames = append(frames, frame)
			}
			if waiting, err = r.JPEG(ctx, camera, frames...); err != nil {
				return nil, err
			}
		}
		next := waiting[0]
		waiting = waiting[1:]
		return jpeg.Decode(bytes.NewReader(next))
	}
}
