package check

import (
	"bytes"
	"context"
	"image"
	"image/color"
	"image/draw"
	"image/jpeg"
	"slices"
	"strings"

	"rrbench/internal/model"
	"rrbench/internal/sys/lists"
)

type colour struct {
	name string
	rgb  color.RGBA
}

var colours = []colour{
	{"red", color.RGBA{220, 20, 20, 255}},
	{"blue", color.RGBA{20, 50, 220, 255}},
	{"yellow", color.RGBA{250, 230, 20, 255}},
	{"black", color.RGBA{0, 0, 0, 255}},
	{"green", color.RGBA{20, 170, 40, 255}},
	{"white", color.RGBA{255, 255, 255, 255}},
	{"purple", color.RGBA{130, 30, 170, 255}},
}

// swatch is the colour of the nth picture. Each round starts further on, so the end of the
// sequence does not give away its start.
func swatch(n int) colour { return colours[(n+2*(n/len(colours)))%len(colours)] }

// colourNames are sorted, so that repeating them is no answer.
func colourNames() string {
	names := lists.Map(colours, func(c colour) string { return c.name })
	slices.Sort(names)
	return strings.Join(names, ", ")
}

// swatches is a source of plain frames.
type swatches struct{}

func (swatches) JPEG(_ context.Context, p model.Picture) ([]byte, error) {
	frame := image.NewRGBA(image.Rect(0, 0, 640, 480))
	draw.Draw(frame, frame.Rect, image.NewUniform(swatch(p.Frame).rgb), image.Point{}, draw.Src)
	var encoded bytes.Buffer
	err := jpeg.Encode(&encoded, frame, nil)
	return encoded.Bytes(), err
}
