package results

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"rrbench/internal/sys/lists"
)

// Breakdown is the headline score of every series, divided by one dimension.
type Breakdown struct {
	By       string `json:"by"`
	Title    string `json:"-"`
	Headline string `json:"-"`
	// Points go by family, band and series.
	Points []Point `json:"points"`

	late bool
}

// Point is one series on the unflagged queries of one band.
type Point struct {
	Side
	// Settings are those that set it apart from other series, beside the dimension itself.
	Settings settings `json:"settings"`
	// Family is AllFamilies for the rows of all together.
	Family string `json:"family"`
	Band
	Coverage Coverage `json:"coverage"`
	Score    *Score   `json:"score"`

	familyTitle, methodTitle string
	side                     side
}

// AllFamilies stands in a Point for every family.
const AllFamilies = "all"

// By divides the rows by one of Dimensions, or by a setting.
func (runs Runs) By(name string) (Breakdown, error) {
	d, err := runs.dimension(name)
	if err != nil {
		return Breakdown{}, err
	}
	b := Breakdown{By: name, Title: d.title, Headline: runs[0].Track.Headline, Points: []Point{}, late: d.late}
	others := runs.differences()
	for _, s := range runs.sides() {
		if d.applies != nil && !d.applies(s) {
			continue
		}
		maps.DeleteFunc(others[s.series], func(setting, _ string) bool { return d.implies != nil && d.implies(setting) })
		b.Points = append(b.Points, d.points(s, others[s.series])...)
	}
	b.partTwins()
	b.partNamesakes()
	places := map[string]int{AllFamilies: -1}
	for i, family := range runs[0].known {
		places[family.Name()] = i
	}
	slices.SortStableFunc(b.Points, func(p, q Point) int {
		return cmp.Or(places[p.Family]-places[q.Family], p.Compare(q.Band))
	})
	return b, nil
}

// Overall keeps the points of all families together.
func (b Breakdown) Overall() Breakdown {
	b.Points = lists.Where(b.Points, func(p Point) bool { return p.Family == AllFamilies })
	return b
}

func (d dimension) points(s side, others settings) (points []Point) {
	add := func(family, title string, rows []*Row) {
		for band, rows := range d.divide(s, rows) {
			points = append(points, Point{s.named(), others, family, band, CoverageOf(rows), ScoreOf(rows, s.run.Track.Headline), title, Label(s.series.Method), s})
		}
	}
	add(AllFamilies, "All", s.series.Headline(""))
	for _, family := range s.run.Families {
		add(family.Name(), family.Title(), s.series.Headline(family.Name()))
	}
	return points
}

// divide puts a row whose band is not known yet in every band, as it could end in any.
func (d dimension) divide(s side, rows []*Row) map[Band][]*Row {
	bandOf, parts := d.of(s), map[Band][]*Row{}
	var pending []*Row
	for _, row := range rows {
		if band := bandOf(row); d.late && !row.scored() {
			pending = append(pending, row)
		} else {
			parts[band] = append(parts[band], row)
		}
	}
	if len(parts) == 0 && pending != nil {
		parts[unknownBand] = nil
	}
	for band := range parts {
		parts[band] = append(parts[band], pending...)
	}
	return parts
}

// partTwins names the runs and setups if no setting tells two series in one band apart.
func (b Breakdown) partTwins() {
	type place struct{ method, settings, family, band string }
	taken := map[place]bool{}
	for _, p := range b.Points {
		taken[place{p.Method, p.Settings.String(), p.Family, p.Name}] = true
	}
	if len(taken) == len(b.Points) {
		return
	}
	for _, p := range b.Points {
		p.Settings["run"] = fmt.Sprintf("%s (%s)", p.Run, p.Setup)
	}
}

// partNamesakes gives plug-ins whose scripts have one name their whole commands.
func (b Breakdown) partNamesakes() {
	methods, shared := map[string]string{}, map[string]bool{}
	for _, p := range b.Points {
		shared[p.methodTitle] = shared[p.methodTitle] || cmp.Or(methods[p.methodTitle], p.Method) != p.Method
		methods[p.methodTitle] = p.Method
	}
	for i, p := range b.Points {
		if shared[p.methodTitle] {
			b.Points[i].methodTitle = p.Method
		}
	}
}
