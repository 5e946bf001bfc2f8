package render

import (
	"encoding/binary"
	"image"
	"math"
)

// stride is how many pixels lie between exact shadings. Those between are interpolated.
const stride = 8

// shading is a shader worked out at one point. Levels run to 256, and u and v count 65536ths of a texel.
type shading struct {
	brightness, sheen int64
	u, v              int64
	detail            int
}

func (f *frame) paint(picture *image.RGBA, colours palette) {
	for i := range f.instances {
		f.instances[i].prime()
	}
	p := painter{f, colours, vec(&f.camera.eye), vec(new(f.camera.towardLamp())), make([]material, len(f.groups))}
	f.bands.scan(f.triangles, rotated, func(y int, samples []sample) {
		p.paintRow(picture.Pix[y*picture.Stride:][:4*Width], (*[4 * Width]sample)(samples), float64(y))
	})
}

// paintRow shades each run of pixels within one face at once, and blends only where patches meet.
func (p *painter) paintRow(pixels []byte, samples *[4 * Width]sample, y float64) {
	for x := 0; x < Width; {
		start, tag := x, uint32(samples[x])
		x = endOfRun(samples, x, p.groups[p.faces[tag].group].tags)
		if x > start {
			p.paintRun(pixels[4*start:4*x], p.shader(tag), float64(start)+float64(rotated[0])/8, y+0.125)
			continue
		}
		four := [4]uint32{tag, uint32(samples[Width+x]), uint32(samples[2*Width+x]), uint32(samples[3*Width+x])}
		binary.LittleEndian.PutUint32(pixels[4*x:], p.blend(four, float64(x), y).pixel())
		x++
	}
}

// endOfRun passes over pixels whose first sample is in one face, and whose others are in its group.
//
//go:noinline
func endOfRun(samples *[4 * Width]sample, start int, group tags) int {
	tag, x := uint32(samples[start]), uint(start)
	for x < Width && uint32(samples[x]) == tag &&
		group.has(samples[Width+x]) && group.has(samples[2*Width+x]) && group.has(samples[3*Width+x]) {
		x++
	}
	return int(x)
}

// blend averages a pixel's samples, shading each patch among them once.
func (p *painter) blend(tags [4]uint32, x, y float64) rgb {
	var colours [4]rgb
	for i, tag := range tags {
		same := 0
		for p.faces[tags[same]].group != p.faces[tag].group {
			same++
		}
		if same == i {
			s := p.shader(tag)
			var at shading
			p.shade(&at, s, x+float64(rotated[i])/8, y+(float64(i)+0.5)/4)
			colours[i] = s.colourAt(&at)
		}
		colours[i] = colours[same]
	}
	return (colours[0] + colours[1] + colours[2] + colours[3]) >> 2 & channels
}

func (p *painter) paintRun(pixels []byte, s *shader, x, y float64) {
	from, to := new(shading), new(shading)
	p.shade(from, s, x, y)
	for len(pixels) > 4 {
		n := min(stride, len(pixels)/4-1)
		x += float64(n)
		p.shade(to, s, x, y)
		switch {
		case s.plain():
			paintPlain(pixels[:4*n], s.plainAt(from), s.plainAt(to))
		case s.picture != nil:
			s.paintPicture(pixels[:4*n], from, to)
		default:
			s.paintPattern(pixels[:4*n], from, to)
		}
		pixels, from, to = pixels[4*n:], to, from
	}
	binary.LittleEndian.PutUint32(pixels, s.colourAt(from).pixel())
}

// shares holds 256/n, to spare a division.
var shares = [stride + 1]int64{0, 256, 128, 85, 64, 51, 42, 36, 32}

func paintPlain(pixels []byte, from, to rgb) {
	// A channel's step may be negative and borrow from the next, but each sum is in range again.
	sum, step := from<<8, (to-from)*rgb(shares[len(pixels)/4])
	for ; len(pixels) >= 4; pixels, sum = pixels[4:], sum+step {
		binary.LittleEndian.PutUint32(pixels, (sum >> 8 & channels).pixel())
	}
}

func (s *shader) paintPattern(pixels []byte, from, to *shading) {
	share, level := shares[len(pixels)/4], &s.texture[from.detail]
	u, du := from.u>>level.shift, (to.u-from.u)*share>>(8+level.shift)
	v, dv := from.v>>level.shift, (to.v-from.v)*share>>(8+level.shift)
	brightness, step := from.brightness<<8, (to.brightness-from.brightness)*share
	paper, contrast := s.colour<<8, s.ink-s.colour
	for ; len(pixels) >= 4; pixels = pixels[4:] {
		colour := (paper + contrast*level.ink(u, v)) >> 8 & channels
		binary.LittleEndian.PutUint32(pixels, colour.dim(brightness>>8).pixel())
		u, v, brightness = u+du, v+dv, brightness+step
	}
}

func (s *shader) paintPicture(pixels []byte, from, to *shading) {
	share := shares[len(pixels)/4]
	u, du, v, dv := from.u, (to.u-from.u)*share>>8, from.v, (to.v-from.v)*share>>8
	light := s.colour.dim(from.brightness)
	sum, step := light<<8, (s.colour.dim(to.brightness)-light)*rgb(share)
	for ; len(pixels) >= 4; pixels = pixels[4:] {
		binary.LittleEndian.PutUint32(pixels, texel(s.picture, from.detail, u, v).times(sum>>8&channels).pixel())
		u, v, sum = u+du, v+dv, sum+step
	}
}

func (p *painter) shade(at *shading, s *shader, x, y float64) {
	depth := 1 / s.one.at(x, y)
	brightness := s.brightness.at(x, y) * depth
	if s.shadowed {
		if shade := p.shadows.shade(s.shadow[0].at(x, y)*depth, s.shadow[1].at(x, y)*depth, s.shadow[2].at(x, y)*depth); shade > 0 {
			brightness *= 1 - shade*s.exposure.at(x, y)*depth
		}
	}
	at.brightness = min(max(int64(256*brightness), 0), 256)
	if s.plain() {
		at.sheen = min(max(int64(256*s.sheen.at(x, y)*depth), 0), 256)
		return
	}
	at.u, at.v = int64(s.u.at(x, y)*depth*65536), int64(s.v.at(x, y)*depth*65536)
	exponent := int(math.Float64bits(s.blur*depth*depth*depth)>>52) - 1023
	at.detail = min(max((exponent+1)>>1, 0), textureLevels-1)
}

func (s *shader) plainAt(at *shading) rgb {
	return s.colour.dim(at.brightness).mix(white, rgb(at.sheen))
}

func (s *shader) colourAt(at *shading) rgb {
	if s.plain() {
		return s.plainAt(at)
	}
	if s.picture != nil {
		return texel(s.picture, at.detail, at.u, at.v).times(s.colour.dim(at.brightness))
	}
	level := &s.texture[at.detail]
	return s.colour.mix(s.ink, level.ink(at.u>>level.shift, at.v>>level.shift)).dim(at.brightness)
}
