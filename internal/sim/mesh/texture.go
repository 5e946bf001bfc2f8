package mesh

import (
	"image"

	"golang.org/x/image/draw"
)

// Every texture is a square of this side, and has this many levels of detail.
const (
	TextureSide   = 256
	TextureLevels = 8
)

// Texture is a picture that repeats. Each level has half the side of the one before.
type Texture [TextureLevels]*image.RGBA

// NewTexture stretches a picture over the square.
func NewTexture(picture image.Image) *Texture {
	t := new(Texture)
	for level := range t {
		t[level] = image.NewRGBA(image.Rect(0, 0, TextureSide>>level, TextureSide>>level))
		// At exactly half the size this averages four texels.
		draw.ApproxBiLinear.Scale(t[level], t[level].Rect, picture, picture.Bounds(), draw.Src, nil)
		picture = t[level]
	}
	return t
}
