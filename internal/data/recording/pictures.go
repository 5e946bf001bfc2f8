package recording

import (
	"bytes"
	"context"
	"image"
	"image/jpeg"
	"strings"

	"rrbench/internal/sys/progress"

	"golang.org/x/image/draw"
)

// Pictures gives frames as JPEG, of one camera or of several joined by "+".
func Pictures(ctx context.Context, r Recording, camera string, frames ...int) ([][]byte, error) {
	cameras := strings.Split(camera, "+")
	if len(cameras) == 1 {
		return r.JPEG(ctx, camera, frames...)
	}
	const together = 32 // enough for a video to decode them in one pass
	pictures := make([][]byte, len(frames))
	err := progress.Each(ctx, frames, together, nil, func(ctx context.Context, i, frame int) error {
		picture, err := sideBySide(cameras, func(camera string) (image.Image, error) { return r.Image(ctx, camera, frame) })
		if err != nil {
			return err
		}
		var out bytes.Buffer
		err = jpeg.Encode(&out, picture, &jpeg.Options{Quality: 85})
		pictures[i] = out.Bytes()
		return err
	})
	return pictures, err
}

// DecodeFirst takes what JPEG or Pictures gave for one frame.
func DecodeFirst(pictures [][]byte, err error) (image.Image, error) {
	if err != nil {
		return nil, err
	}
	return jpeg.Decode(bytes.NewReader(pictures[0]))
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
