package dataset

import (
	"bytes"
	"context"
	"image"
	"image/jpeg"
	"strings"

	"golang.org/x/image/draw"

	"rrbench/internal/fact"
	"rrbench/internal/model"
	"rrbench/internal/recording"
)

// JPEG implements model.Gallery.
func (d *Dataset) JPEG(ctx context.Context, p model.Picture) ([]byte, error) {
	p.T = 0
	return d.pictures.get(p, func() ([]byte, error) {
		// Others may wait for this picture, so one caller's timeout must not end the work.
		ctx := context.WithoutCancel(ctx)
		r, err := d.Recording(p.Context)
		if err != nil {
			return nil, err
		}
		if cameras := strings.Split(p.Camera, "+"); len(cameras) > 1 {
			return sideBySide(ctx, r, cameras, p.Frame)
		}
		pictures, err := r.JPEG(ctx, p.Camera, p.Frame)
		if err != nil {
			return nil, err
		}
		return pictures[0], nil
	})
}

// Sight tells a simulated observer what a picture shows.
func (d *Dataset) Sight(p model.Picture) (fact.Sight, error) {
	p.T = 0
	return d.sights.get(p, func() (fact.Sight, error) {
		r, err := d.Recording(p.Context)
		if err != nil {
			return fact.Sight{}, err
		}
		cameras := strings.Split(p.Camera, "+")
		return recording.Sight(r, cameras[0], p.Frame, cameras[1:]...)
	})
}

// sideBySide keeps the first camera whole, since evidence is certified in it, and fits each
// other into a panel half as wide: 960x480 for two.
func sideBySide(ctx context.Context, r recording.Recording, cameras []string, frame int) ([]byte, error) {
	var canvas *image.RGBA
	var main image.Point
	for i, camera := range cameras {
		view, err := r.Image(ctx, camera, frame)
		if err != nil {
			return nil, err
		}
		size := view.Bounds().Size()
		if i == 0 {
			main = size
			canvas = image.NewRGBA(image.Rect(0, 0, main.X+main.X/2*(len(cameras)-1), main.Y))
			draw.Copy(canvas, image.Point{}, view, view.Bounds(), draw.Src, nil)
			continue
		}
		width := main.X / 2
		height := min(main.Y, size.Y*width/size.X)
		panel := image.Rect(0, 0, width, height).Add(image.Pt(main.X+(i-1)*width, (main.Y-height)/2))
		draw.ApproxBiLinear.Scale(canvas, panel, view, view.Bounds(), draw.Src, nil)
	}
	var out bytes.Buffer
	err := jpeg.Encode(&out, canvas, &jpeg.Options{Quality: 85})
	return out.Bytes(), err
}
