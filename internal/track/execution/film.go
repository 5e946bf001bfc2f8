package execution

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"image/draw"

	"golang.org/x/image/font"
	"golang.org/x/image/font/inconsolata"
	"golang.org/x/image/math/fixed"

	"rrbench/internal/core/journal"
	"rrbench/internal/data/dataset"
	"rrbench/internal/data/recording"
	"rrbench/internal/data/video"
)

// Film shows every stride-th step of a cell, over the command being run and the outcome before it.
func Film(ctx context.Context, d *dataset.Dataset, trace []byte, camera string, stride int) (*video.Film, error) {
	t, err := ReadTrace(trace)
	if err != nil {
		return nil, err
	}
	rec, err := t.Replay(d)
	if err != nil {
		return nil, err
	}
	film := recording.Play(ctx, rec, cmp.Or(camera, journal.Exo1+"+"+journal.Wrist), stride)
	plain := film.Frame
	film.Frame = func(n int) (image.Image, error) {
		picture, err := plain(n)
		if err != nil {
			return nil, err
		}
		return captioned(picture, t.caption(n*stride)), nil
	}
	return &film, nil
}

func (t *Trace) caption(step int) (lines [2]string) {
	for i, turn := range t.Turns {
		lines[1] = fmt.Sprintf("Turn %d: %s", i+1, turn.Command)
		if step < turn.After {
			break
		}
		if turn.Outcome.Message != "" {
			lines[0] = turn.Outcome.Message
		}
	}
	return lines
}

func captioned(picture image.Image, lines [2]string) image.Image {
	const margin, lineHeight = 8, 18
	size := picture.Bounds().Size()
	out := image.NewRGBA(image.Rect(0, 0, size.X, size.Y+len(lines)*lineHeight+margin))
	draw.Draw(out, out.Rect, image.Black, image.Point{}, draw.Src)
	draw.Draw(out, image.Rectangle{Max: size}, picture, picture.Bounds().Min, draw.Src)
	for i, line := range lines {
		pen := font.Drawer{Dst: out, Src: image.White, Face: inconsolata.Regular8x16, Dot: fixed.P(margin, size.Y+(i+1)*lineHeight)}
		pen.DrawString(line)
	}
	return out
}
