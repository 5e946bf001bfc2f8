// Package figure draws a breakdown of scores for a paper. Lines differ in shape and dash, so that it reads in grey.
package figure

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"charm.land/lipgloss/v2"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgpdf"
	"gonum.org/v1/plot/vg/vgsvg"

	"rrbench/internal/run/results"
	"rrbench/internal/sys/lists"
	"rrbench/internal/sys/table"
)

// Formats are the names that Write takes.
var Formats = []string{"svg", "pdf"}

// A panel is as wide as the text of a one-column paper.
const (
	width, panelHeight = 6.5 * vg.Inch, 3 * vg.Inch
	textSize           = 9
	titleLetters       = 80
)

// Write draws all families together, in a panel for each arm.
func Write(w io.Writer, format string, b results.Breakdown) error {
	b.Points = lists.Where(b.Points, func(p results.Point) bool { return p.Family == results.AllFamilies && p.Known() })
	if b.Points == nil {
		return fmt.Errorf("there is nothing to draw, as the %s is unknown for every row", b.Title)
	}
	arms := b.Arms()
	var page vg.CanvasWriterTo = vgsvg.New(width, panelHeight*vg.Length(len(arms)))
	if format == "pdf" {
		page = pdf{vgpdf.New(width, panelHeight*vg.Length(len(arms)))}
	}
	tiles := draw.Tiles{Rows: len(arms), Cols: 1, PadTop: 4, PadBottom: 4, PadLeft: 4, PadRight: 4, PadY: 8}
	var names []string // a method keeps its style from panel to panel
	for _, arm := range arms {
		names = append(names, lists.Where(arm.Lines(), func(line string) bool { return !slices.Contains(names, line) })...)
	}
	for i, arm := range arms {
		drawPanel(tiles.At(draw.New(page), 0, i), b, arm, names)
	}
	_, err := page.WriteTo(w)
	return err
}

// pdf writes text in the only encoding that its fonts have.
type pdf struct{ *vgpdf.Canvas }

func (c pdf) FillString(face font.Face, at vg.Point, text string) {
	encoded, _ := encoding.ReplaceUnsupported(charmap.Windows1252.NewEncoder()).String(text)
	c.Canvas.FillString(face, at, encoded)
}

func drawPanel(c draw.Canvas, b results.Breakdown, arm results.Arm, names []string) {
	p, legend := plot.New(), plot.NewLegend()
	p.Title.Text, p.X.Label.Text, p.Y.Label.Text = lipgloss.Wrap(table.Plain(arm.Title), titleLetters, ""), table.Plain(b.Title), b.Headline+", with 95% interval"
	legend.Top, legend.Left, legend.ThumbnailWidth, legend.Padding = true, true, 24, 3
	for _, style := range []*draw.TextStyle{&p.Title.TextStyle, &p.X.Label.TextStyle, &p.Y.Label.TextStyle, &p.X.Tick.Label, &p.Y.Tick.Label, &legend.TextStyle} {
		style.Font.Size = textSize
	}
	place := axis(p, b)
	lines := arm.Lines()
	for i, name := range lines {
		l := line{style: slices.Index(names, name), joined: b.By != "kind" && b.By != "model"}
		for _, point := range lists.Where(arm.Points, func(point results.Point) bool { return point.Line() == name }) {
			l.marks = append(l.marks, mark{place(point.Band, (float64(i)+0.5)/float64(len(lines))-0.5), point.Score.Estimate})
		}
		p.Add(l)
		legend.Add(table.Plain(name), l)
	}
	for _, note := range notes(arm, lines) {
		legend.Add(note)
	}
	p.Y.Min, p.Y.Max, p.Title.Padding = 0, 1, 4
	p.Y.Tick.Marker = plot.ConstantTicks(lists.Map([]float64{0, 0.25, 0.5, 0.75, 1}, func(y float64) plot.Tick { return plot.Tick{Value: y, Label: fmt.Sprintf("%.2f", y)} }))
	room := min(legend.Rectangle(c).Size().X+textSize, width/2)
	p.Draw(draw.Crop(c, 0, -room-8, 0, 0))
	legend.Draw(draw.Crop(c, c.Size().X-room, 0, 0, -2*textSize))
}

// axis sets up the horizontal axis, and gives the place of a band on it. Within a band, lines stand side by side.
func axis(p *plot.Plot, b results.Breakdown) (place func(band results.Band, aside float64) float64) {
	if b.By == results.ByCost {
		p.X.Label.Text += " in US dollars"
		p.X.Min, p.X.Max = 0, 1.05*slices.Max(lists.Map(b.Points, func(p results.Point) float64 { return *p.To }))
		if p.X.Max == 0 {
			p.X.Max = 1
		}
		return func(band results.Band, _ float64) float64 { return *band.To }
	}
	names := slices.Compact(lists.Map(b.Points, func(p results.Point) string { return p.Name }))
	var ticks plot.ConstantTicks
	for i, name := range names {
		ticks = append(ticks, plot.Tick{Value: float64(i), Label: table.Plain(name)})
	}
	p.X.Min, p.X.Max, p.X.Tick.Marker = -0.5, float64(len(names))-0.5, ticks
	if longest := slices.Max(lists.Map(names, func(name string) int { return len(name) })); longest*len(names) > 70 {
		p.X.Tick.Label.Rotation, p.X.Tick.Label.XAlign, p.X.Tick.Label.YAlign = 0.6, draw.XRight, draw.YCenter
	}
	return func(band results.Band, aside float64) float64 {
		return float64(slices.Index(names, band.Name)) + 0.4*aside
	}
}

func notes(arm results.Arm, lines []string) (notes []string) {
	for _, note := range []string{"* privileged", "† exempt from the budget"} {
		sign, _, _ := strings.Cut(note, " ")
		if slices.ContainsFunc(lines, func(line string) bool { return strings.HasSuffix(line, sign) }) {
			notes = append(notes, note)
		}
	}
	if slices.ContainsFunc(arm.Points, func(p results.Point) bool { return p.Score.Range != nil }) {
		notes = append(notes, "wide bar: unscored rows")
	}
	return notes
}
