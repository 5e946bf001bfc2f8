package pages

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"rrbench/internal/report/explain"
	"rrbench/internal/run/results"
	"rrbench/internal/run/store"
	"rrbench/internal/sys/lists"
)

// The scatter chart's plot area, within a view of 620 by 300.
const (
	plotLeft, plotRight = 44.0, 550.0
	plotTop, plotBottom = 12.0, 258.0
)

// scatter is each method's score against what it costs.
type scatter struct {
	Title, Axis string
	XTicks      []tick
	YTicks      []tick
	Points      []point
}

type tick struct {
	At   float64
	Text string
}

type point struct {
	Label     seriesLabel
	X, LabelY float64
	Y         interval
	Tip       string
}

// price is a way to count cost.
type price struct {
	name, axis string
	of         func(store.Usage) float64
}

// prices are tried in turn, as a simulated or local model has no price in dollars.
var prices = []price{
	{"cost", "US dollars per query", func(u store.Usage) float64 { return u.Cost }},
	{"tokens", "tokens per query", func(u store.Usage) float64 { return u.Input + u.Output }},
	{"pictures", "pictures shown per query", func(u store.Usage) float64 { return u.Pictures }},
	{"calls", "calls per query", func(u store.Usage) float64 { return u.Calls }},
}

// newScatter gives nil while nothing is scored.
func newScatter(all []*series) *scatter {
	spent := all[0].run.Spent
	known := prices
	if spent.Unpriced > 0 {
		known = prices[1:]
	}
	by := known[max(0, slices.IndexFunc(known, func(p price) bool { return p.of(spent) > 0 }))]
	chart := &scatter{Title: "Score against " + by.name, Axis: by.axis + ", writing included"}
	y, most := func(score float64) float64 { return plotBottom - score*(plotBottom-plotTop) }, 0.0
	for _, s := range all {
		rows := lists.Where(s.Headline(""), func(row *results.Row) bool { return row.Status.Scored() })
		if score := results.ScoreOf(s.Headline(""), s.run.Track.Headline); rows != nil {
			cost := by.of(results.UsageOf(rows)) / float64(len(rows))
			most = max(most, cost)
			chart.Points = append(chart.Points, point{Label: s.label(), X: cost, Y: place(score.Estimate, y),
				Tip: fmt.Sprintf("%s: %s at %.3g %s", results.Label(s.Method), score, cost, by.axis)})
		}
	}
	if most == 0 {
		return nil
	}
	step := roundStep(most / 5)
	steps := math.Ceil(most / step)
	x := func(cost float64) float64 { return plotLeft + cost/(steps*step)*(plotRight-plotLeft) }
	for i := 0.0; i <= steps; i++ {
		chart.XTicks = append(chart.XTicks, tick{x(i * step), fmt.Sprintf("%.6g", i*step)})
	}
	for _, score := range []float64{0, 0.25, 0.5, 0.75, 1} {
		chart.YTicks = append(chart.YTicks, tick{y(score), fmt.Sprintf("%.2f", score)})
	}
	for i := range chart.Points {
		chart.Points[i].X = x(chart.Points[i].X)
	}
	placeLabels(chart.Points)
	return chart
}

// roundStep is the least of 1, 2, 5, 10, 20 and so on that is no smaller.
func roundStep(least float64) float64 {
	unit := math.Pow(10, math.Floor(math.Log10(least)))
	for _, times := range []float64{1, 2, 5} {
		if times*unit >= least {
			return times * unit
		}
	}
	return 10 * unit
}

// placeLabels keeps labels off one another: by moving them up from the axis, and then down from the top.
func placeLabels(points []point) {
	const width, height = 76, 13
	slices.SortStableFunc(points, func(a, b point) int { return cmp.Compare(b.Y.At, a.Y.At) })
	near := func(a, b point) bool { return math.Abs(a.X-b.X) < width }
	for i := range points {
		points[i].LabelY = min(points[i].Y.At, plotBottom-height/2)
		for _, below := range points[:i] {
			if near(below, points[i]) {
				points[i].LabelY = min(points[i].LabelY, below.LabelY-height)
			}
		}
	}
	for i := len(points) - 1; i >= 0; i-- {
		points[i].LabelY = max(points[i].LabelY, plotTop)
		for _, above := range points[i+1:] {
			if near(above, points[i]) {
				points[i].LabelY = max(points[i].LabelY, above.LabelY+height)
			}
		}
	}
}

// causeChart has a bar for each method: its wrong rows as a share of all its rows.
type causeChart struct {
	Bars   []causeBar
	Legend []causeKey
}

type causeBar struct {
	Label  seriesLabel
	Slices []causeSlice
	Wrong  string
}

type causeSlice struct {
	X, Width  float64
	Colour    int
	Href, Tip string
}

type causeKey struct {
	Cause  explain.Cause
	Colour int
}

// causeChart gives nil if no row has a cause.
func (d *draft) causeChart(all []*series) *causeChart {
	report := all[0].run.explained
	if report == nil {
		return nil
	}
	methods, chart := report.Under(all[0].Setup), new(causeChart)
	for i, cause := range explain.CausesOf(methods) {
		colour := slices.Index(explain.Causes, cause)
		if colour < 0 { // another track's cause
			colour = (1 + 2*i) % len(explain.Causes)
		}
		chart.Legend = append(chart.Legend, causeKey{cause, colour})
	}
	for i, m := range methods {
		coverage := results.CoverageOf(all[i].Headline(""))
		bar, x := causeBar{Label: all[i].label(), Wrong: explain.Share{N: m.Wrong, Of: m.Scored}.String()}, 0.0
		unscored := coverage.Rows - coverage.Scored
		if unscored > 0 {
			bar.Wrong = fmt.Sprintf("%d, and %d unscored", m.Wrong, unscored)
		}
		bar.Label.Arm, bar.Label.Simulated = "", false // the heading says both
		for _, key := range lists.Where(chart.Legend, func(key causeKey) bool { return m.Causes[key.Cause] > 0 }) {
			n := m.Causes[key.Cause]
			width := 100 * float64(n) / float64(m.Scored+unscored)
			bar.Slices = append(bar.Slices, causeSlice{x, width, key.Colour, d.rowsHref(all[i], "cause", string(key.Cause)), fmt.Sprintf("%s: %d of %d rows", key.Cause, n, m.Scored+unscored)})
			x += width
		}
		chart.Bars = append(chart.Bars, bar)
	}
	if chart.Legend == nil {
		return nil
	}
	return chart
}
