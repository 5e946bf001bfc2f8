package render

import "math"

// point is a place on a grid, with a nearness between 0 and 32.
type point struct{ x, y, z float64 }

// sample holds a nearness above a 32-bit tag, so that the depth test is a maximum.
type sample = uint64

const nearnessScale = 1 << 26

// plane is a quantity that varies linearly over a grid.
type plane struct{ dx, dy, origin float64 }

func (p *plane) at(x, y float64) float64 { return p.dx*x + p.dy*y + p.origin }

// edge runs down from a corner.
type edge struct{ x, y, slope float64 }

// triangle is ready to be filled. The zero value fills nothing.
type triangle struct {
	long, upper, lower edge
	bottom             float64
	nearness           plane
	tag                uint32
}

// facing tells whether corners run anticlockwise on a grid whose y points down.
func facing(a, b, c *point) bool { return (b.x-a.x)*(c.y-a.y)-(b.y-a.y)*(c.x-a.x) < -1e-9 }

func (t *triangle) set(a, b, c *point, tag uint32) {
	if a.y > b.y {
		a, b = b, a
	}
	if b.y > c.y {
		b, c = c, b
	}
	if a.y > b.y {
		a, b = b, a
	}
	ux, uy, uz, vx, vy, vz := b.x-a.x, b.y-a.y, b.z-a.z, c.x-a.x, c.y-a.y, c.z-a.z
	scale := nearnessScale / (ux*vy - uy*vx)
	dx, dy := (uz*vy-uy*vz)*scale, (ux*vz-uz*vx)*scale
	t.long, t.upper, t.lower = edge{a.x, a.y, vx / vy}, edge{a.x, a.y, ux / uy}, edge{b.x, b.y, (c.x - b.x) / (c.y - b.y)}
	t.bottom, t.nearness, t.tag = c.y, plane{dx, dy, a.z*nearnessScale - dx*a.x - dy*a.y}, tag
}

// sampling gives each row of samples in a pixel its place across the pixel. Its length is a power of two.
type sampling []float64

var (
	centred = sampling{0.5}
	rotated = sampling{0.375, 0.875, 0.125, 0.625}
)

// row is the first row of samples at or below y.
func (s sampling) row(y float64) int { return int(math.Ceil(y*float64(len(s)) - 0.5)) }

// grid holds the rows of samples from top to bottom.
type grid struct {
	samples            []sample
	width, top, bottom int
	sampling           sampling
}

// fill marks the samples at which a triangle is the nearest so far.
func (g *grid) fill(t *triangle) {
	first, last := max(g.sampling.row(t.long.y), g.top), min(g.sampling.row(t.bottom), g.bottom)
	pitch, step := 1/float64(len(g.sampling)), sample(int64(t.nearness.dx))<<32
	for row := first; row < last; row++ {
		y, across := (float64(row)+0.5)*pitch, g.sampling[row&(len(g.sampling)-1)]
		short := &t.upper
		if y >= t.lower.y {
			short = &t.lower
		}
		a := int(math.Ceil(t.long.x + (y-t.long.y)*t.long.slope - across))
		b := int(math.Ceil(short.x + (y-short.y)*short.slope - across))
		left, right := max(min(a, b), 0), min(max(a, b), g.width)
		if left < right {
			start := (row - g.top) * g.width
			nearest(g.samples[start+left:start+right], sample(int64(t.nearness.at(float64(left)+across, y)))<<32|sample(t.tag), step)
		}
	}
}

func nearest(span []sample, s, step sample) {
	for ; len(span) >= 4; span, s = span[4:], s+4*step {
		span[0], span[1], span[2], span[3] = max(span[0], s), max(span[1], s+step), max(span[2], s+2*step), max(span[3], s+3*step)
	}
	for i := range span {
		span[i] = max(span[i], s)
		s += step
	}
}

const bandRows = 32

// bands fills a picture a few rows at a time, so that the samples stay in the processor's cache.
type bands struct {
	samples [bandRows * Width]sample
	members [Height * 4 / bandRows][]int32
}

// scan hands over the samples of each row of pixels, one row of samples after another.
func (b *bands) scan(triangles []triangle, s sampling, visit func(y int, samples []sample)) {
	rows := Height * len(s)
	for i := range b.members {
		b.members[i] = b.members[i][:0]
	}
	for i := range triangles {
		first, last := max(s.row(triangles[i].long.y), 0), min(s.row(triangles[i].bottom), rows)
		for band := first / bandRows; first < last && band*bandRows < last; band++ {
			b.members[band] = append(b.members[band], int32(i))
		}
	}
	for top := 0; top < rows; top += bandRows {
		clear(b.samples[:])
		g := grid{b.samples[:], Width, top, top + bandRows, s}
		for _, i := range b.members[top/bandRows] {
			g.fill(&triangles[i])
		}
		for row := 0; row < bandRows; row += len(s) {
			visit((top+row)/len(s), b.samples[row*Width:(row+len(s))*Width])
		}
	}
}
