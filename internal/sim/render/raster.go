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

// triangle has its corners from top to bottom. The zero value fills nothing.
type triangle struct {
	a, b, c point
	tag     uint32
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
	t.a, t.b, t.c, t.tag = *a, *b, *c, tag
}

func (t *triangle) nearness() plane {
	ux, uy, uz, vx, vy, vz := t.b.x-t.a.x, t.b.y-t.a.y, t.b.z-t.a.z, t.c.x-t.a.x, t.c.y-t.a.y, t.c.z-t.a.z
	scale := nearnessScale / (ux*vy - uy*vx)
	dx, dy := (uz*vy-uy*vz)*scale, (ux*vz-uz*vx)*scale
	return plane{dx, dy, t.a.z*nearnessScale - dx*t.a.x - dy*t.a.y}
}

// sampling gives each row of samples in a pixel its place across the pixel, in eighths.
// Its length is a power of two.
type sampling []int64

var (
	centred = sampling{4}
	rotated = sampling{3, 7, 1, 5}
)

// row is the first row of samples at or below y.
func (s sampling) row(y float64) int { return int(math.Ceil(y*float64(len(s)) - 0.5)) }

// grid holds the rows of samples from top to bottom.
type grid struct {
	samples            []sample
	width, top, bottom int
	sampling           sampling
}

// edge is an x in fixed point, and its change from one row to the next. Whole numbers add up
// exactly, so two triangles agree on an edge that they share, wherever each starts on it.
type edge struct{ x, step int64 }

const fixedOne = 1 << 32

// edge starts at a row, on the line from one point down to another.
func (g *grid) edge(from, to *point, row int) edge {
	pitch, first := 1/float64(len(g.sampling)), g.sampling.row(from.y)
	slope := (to.x - from.x) / (to.y - from.y)
	x, step := int64((from.x+((float64(first)+0.5)*pitch-from.y)*slope)*fixedOne), int64(slope*pitch*fixedOne)
	return edge{x + int64(row-first)*step, step}
}

// fill marks the samples at which a triangle is the nearest so far.
func (g *grid) fill(t *triangle) {
	first, last := max(g.sampling.row(t.a.y), g.top), min(g.sampling.row(t.c.y), g.bottom)
	if first >= last {
		return
	}
	bend, nearness := min(max(g.sampling.row(t.b.y), first), last), t.nearness()
	if first < bend {
		g.fillBetween(g.edge(&t.a, &t.c, first), g.edge(&t.a, &t.b, first), first, bend, &nearness, t.tag)
	}
	if bend < last {
		g.fillBetween(g.edge(&t.a, &t.c, bend), g.edge(&t.b, &t.c, bend), bend, last, &nearness, t.tag)
	}
}

func (g *grid) fillBetween(left, right edge, first, last int, nearness *plane, tag uint32) {
	if half := int64(last-first) / 2; left.x+half*left.step > right.x+half*right.step {
		left, right = right, left
	}
	const eighths = 3 // bits: every sample lies on an eighth of a pixel
	across, down := int64(nearness.dx), int64(nearness.dy/float64(len(g.sampling)))
	origin := int64(nearness.at(0, (float64(first)+0.5)/float64(len(g.sampling))))
	for row := first; row < last; row++ {
		offset := g.sampling[row&(len(g.sampling)-1)]
		roundUp := fixedOne - 1 - offset*(fixedOne>>eighths)
		from, to := max((left.x+roundUp)>>32, 0), min((right.x+roundUp)>>32, int64(g.width))
		if from < to {
			start := int64((row - g.top) * g.width)
			span, s := g.samples[start+from:start+to], sample(origin+(from<<eighths+offset)*across>>eighths)<<32|sample(tag)
			if len(span) >= 4 && hasWide {
				nearestWide(span, s, sample(across)<<32)
			} else {
				nearest(span, s, sample(across)<<32)
			}
		}
		left.x, right.x, origin = left.x+left.step, right.x+right.step, origin+down
	}
}

// nearest raises a span of samples to s, which grows by step from each to the next.
func nearest(span []sample, s, step sample) {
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

// sort lists the triangles that reach into each band.
func (b *bands) sort(triangles []triangle, s sampling) {
	for i := range b.members {
		b.members[i] = b.members[i][:0]
	}
	for i := range triangles {
		first, last := max(s.row(triangles[i].a.y), 0), min(s.row(triangles[i].c.y), Height*len(s))
		for band := first / bandRows; first < last && band*bandRows < last; band++ {
			b.members[band] = append(b.members[band], int32(i))
		}
	}
}

func (b *bands) fill(triangles []triangle, s sampling, top int) {
	g := grid{b.samples[:], Width, top, top + bandRows, s}
	for _, i := range b.members[top/bandRows] {
		g.fill(&triangles[i])
	}
}

// scan hands over the samples of each row of pixels, one row of samples after another.
func (b *bands) scan(triangles []triangle, s sampling, visit func(y int, samples []sample)) {
	b.sort(triangles, s)
	for top := 0; top < Height*len(s); top += bandRows {
		clear(b.samples[:])
		b.fill(triangles, s, top)
		for row := 0; row < bandRows; row += len(s) {
			visit((top+row)/len(s), b.samples[row*Width:(row+len(s))*Width])
		}
	}
}

// count tells how many pixels triangles fill. It touches only the bands and columns that they reach.
func (b *bands) count(triangles []triangle) (pixels int) {
	b.sort(triangles, centred)
	for band, members := range b.members {
		left, right := float64(Width), 0.0
		for _, i := range members {
			t := &triangles[i]
			left, right = min(left, t.a.x, t.b.x, t.c.x), max(right, t.a.x, t.b.x, t.c.x)
		}
		from, to := int(max(left, 0)), int(min(right+1, Width))
		if from >= to {
			continue
		}
		for row := range bandRows {
			clear(b.samples[row*Width:][from:to])
		}
		b.fill(triangles, centred, band*bandRows)
		for row := range bandRows {
			for _, s := range b.samples[row*Width:][from:to] {
				pixels += int(min(s, 1))
			}
		}
	}
	return pixels
}
