package recording

import (
	"bytes"
	"image"
	"image/jpeg"

	"golang.org/x/image/draw"
)

// Enlarge fills a picture's own size with a part of it, given as left, top, right and bottom in shares of that size.
func Enlarge(picture []byte, part [4]float64) ([]byte, error) {
	whole, err := jpeg.Decode(bytes.NewReader(picture))
	if err != nil {
		return nil, err
	}
	size := whole.Bounds().Size()
	point := func(x, y float64) image.Point { return image.Pt(int(x*float64(size.X)), int(y*float64(size.Y))) }
	from := image.Rectangle{point(part[0], part[1]), point(part[2], part[3])}
	scale := max(part[2]-part[0], part[3]-part[1])
	enlarged := point((part[2]-part[0])/scale, (part[3]-part[1])/scale)
	corner := size.Sub(enlarged).Div(2)
	canvas := image.NewRGBA(whole.Bounds())
	draw.BiLinear.Scale(canvas, image.Rectangle{corner, corner.Add(enlarged)}, whole, from, draw.Src, nil)
	var out bytes.Buffer
	err = jpeg.Encode(&out, canvas, &jpeg.Options{Quality: 85})
	return out.Bytes(), err
}
