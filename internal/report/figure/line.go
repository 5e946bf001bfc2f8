package figure

import (
	"image/color"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"rrbench/internal/run/stats"
)

// Their counts share no factor, so the first 35 styles all differ.
var (
	shapes = []draw.GlyphDrawer{draw.CircleGlyph{}, draw.SquareGlyph{}, draw.PyramidGlyph{}, draw.RingGlyph{}, draw.BoxGlyph{}, draw.TriangleGlyph{}, draw.CrossGlyph{}}
	dashes = [][]vg.Length{nil, {4, 2}, {1, 2}, {6, 2, 1, 2}, {8, 4}}
)

// line is one method's scores.
type line struct {
	style  int
	joined bool
	marks  []mark
}

type mark struct {
	x float64
	stats.Estimate
}

func (l line) stroke() draw.LineStyle {
	return draw.LineStyle{Color: color.Black, Width: 0.8, Dashes: dashes[l.style%len(dashes)]}
}

func (l line) glyph() draw.GlyphStyle {
	return draw.GlyphStyle{Color: color.Black, Radius: 2.5, Shape: shapes[l.style%len(shapes)]}
}

// Plot implements plot.Plotter. A score with unscored rows is a bar over its range, which no line joins.
func (l line) Plot(c draw.Canvas, p *plot.Plot) {
	x, y := p.Transforms(&c)
	for i, m := range l.marks {
		if m.Range != nil {
			c.StrokeLine2(draw.LineStyle{Color: color.Gray{Y: 190}, Width: 4}, x(m.x), y(m.Worst().Mean), x(m.x), y(m.Best().Mean))
			c.DrawGlyphNoClip(l.glyph(), vg.Point{X: x(m.x), Y: y(m.Worst().Mean)})
			c.DrawGlyphNoClip(l.glyph(), vg.Point{X: x(m.x), Y: y(m.Best().Mean)})
			continue
		}
		c.StrokeLine2(draw.LineStyle{Color: color.Gray{Y: 130}, Width: 0.5}, x(m.x), y(m.Low), x(m.x), y(m.High))
		if before := l.marks[max(i-1, 0)]; l.joined && before.Range == nil {
			c.StrokeLine2(l.stroke(), x(before.x), y(before.Mean), x(m.x), y(m.Mean))
		}
		c.DrawGlyphNoClip(l.glyph(), vg.Point{X: x(m.x), Y: y(m.Mean)})
	}
}

// Thumbnail implements plot.Thumbnailer.
func (l line) Thumbnail(c *draw.Canvas) {
	if l.joined {
		c.StrokeLine2(l.stroke(), c.Min.X, c.Center().Y, c.Max.X, c.Center().Y)
	}
	c.DrawGlyphNoClip(l.glyph(), c.Center())
}
