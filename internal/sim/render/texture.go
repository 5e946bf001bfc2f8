package render

import (
	"encoding/binary"
	"sync"

	"rrbench/internal/sim/mesh"
)

const (
	textureLevels = mesh.TextureLevels
	textureSide   = mesh.TextureSide
)

// texture is a pattern that repeats, at ever coarser levels of detail.
type texture [textureLevels]textureLevel

// textureLevel keeps each texel together with its right, lower and diagonal neighbours, so that
// one load feeds a bilinear filter.
type textureLevel struct {
	quads []uint32
	// shift halves coordinates to this level, and bits is the logarithm of its side.
	shift, bits uint8
	mask        int64
}

// ink tells how much ink there is, from 0 to 255, at a point in 65536ths of a texel.
func (l *textureLevel) ink(u, v int64) rgb {
	quad := l.quads[(v>>16&l.mask)<<(l.bits&63)|u>>16&l.mask]
	left, right := quad&0xff00ff, quad>>8&0xff00ff
	rows := left<<8 + (right-left)*uint32(uint8(u>>8))
	upper, lower := rows&0xffff, rows>>16
	return rgb((upper<<8 + (lower-upper)*uint32(uint8(v>>8))) >> 16)
}

// texel filters an imported texture at a point in 65536ths of a texel of its finest level.
func texel(t *mesh.Texture, level int, u, v int64) rgb {
	const half = 1 << 15 // a texel's colour lies at its middle
	u, v = u>>level-half, v>>level-half
	pixels, mask := t[level].Pix, int64(textureSide>>level-1)
	at := func(x, y int64) rgb {
		c := rgb(binary.LittleEndian.Uint32(pixels[4*(y&mask*(mask+1)+x&mask):]))
		return c&0xff00ff | c&0xff00<<24
	}
	x, y, across := u>>16, v>>16, rgb(uint8(u>>8))
	return at(x, y).mix(at(x+1, y), across).mix(at(x, y+1).mix(at(x+1, y+1), across), rgb(uint8(v>>8)))
}

// textures are made on first use.
var textures = func() map[string]func() *texture {
	textures := map[string]func() *texture{}
	for name, p := range patterns {
		textures[name] = sync.OnceValue(func() *texture { return newTexture(p) })
	}
	return textures
}()

func newTexture(p pattern) *texture {
	side := textureSide
	ink := make([]float64, side*side)
	for i := range ink {
		ink[i] = min(max(p((float64(i%side)+0.5)/textureSide, (float64(i/side)+0.5)/textureSide), 0), 1)
	}
	t := new(texture)
	for level := range t {
		at := func(x, y int) float64 { return ink[y%side*side+x%side] }
		byteAt := func(x, y int) uint32 { return uint32(255 * at(x, y)) }
		quads, halved := make([]uint32, side*side), make([]float64, side*side/4)
		for i := range quads {
			x, y := i%side, i/side
			quads[i] = byteAt(x, y) | byteAt(x+1, y)<<8 | byteAt(x, y+1)<<16 | byteAt(x+1, y+1)<<24
			halved[y/2*side/2+x/2] += at(x, y) / 4
		}
		t[level] = textureLevel{quads, uint8(level), uint8(textureLevels - level), int64(side - 1)}
		ink, side = halved, side/2
	}
	return t
}
