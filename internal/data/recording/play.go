package recording

import (
	"bytes"
	"context"
	"image"
	"image/jpeg"
	"strings"

	"rrbench/internal/data/video"
)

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
	return d.timeline.At(frame).Equal(d.timeline.At(other))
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
			waiting, err = r.JPEG(ctx, camera, frames...)
			if err != nil {
				return nil, err
			}
		}
		next := waiting[0]
		waiting = waiting[1:]
		return jpeg.Decode(bytes.NewReader(next))
	}
}
