package results

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"rrbench/internal/sys/lists"
	"rrbench/internal/sys/table"
)

// Arm is the points that share all settings but the dimension, and their methods' own.
type Arm struct {
	Title  string
	Points []Point
}

// Arms divides the points.
func (b Breakdown) Arms() []Arm {
	var arms []Arm
	index := map[string]int{}
	for _, p := range b.Points {
		shared, _ := p.split()
		i, seen := index[shared.String()]
		if !seen {
			i = len(arms)
			index[shared.String()], arms = i, append(arms, Arm{})
		}
		arms[i].Points = append(arms[i].Points, p)
	}
	for i, arm := range arms {
		var benchmarks []Benchmark
		seen := map[[2]string]bool{}
		for _, p := range arm.Points {
			run, setup := p.side.run, p.side.series.Setup
			if key := [2]string{run.Dir, setup.Name}; !seen[key] {
				seen[key], benchmarks = true, append(benchmarks, run.benchmark(setup, b.By))
			}
		}
		arms[i].Title = titled(arm.title(), benchmarks...)
	}
	return arms
}

// split parts the settings of the run from those of the method.
func (p Point) split() (shared, own settings) {
	shared, own = maps.Clone(p.Settings), settings{}
	for name, value := range p.Settings {
		if _, pinned := p.side.series.Method.Pins[name]; pinned {
			own[name] = value
			delete(shared, name)
		}
	}
	return shared, own
}

// Line names the point's method within its arm.
func (p Point) Line() string {
	if _, own := p.split(); len(own) > 0 {
		return fmt.Sprintf("(%s) %s", own, p.methodTitle)
	}
	return p.methodTitle
}

func (a Arm) title() string {
	titles := lists.Distinct(lists.Map(a.Points, func(p Point) string { return Title(p.side.series.Setup) }))
	shared, _ := a.Points[0].split()
	title := titles[0]
	if len(titles) > 1 {
		title = strings.Join(lists.Distinct(lists.Map(a.Points, func(p Point) string { return modelTitle(p.side.series.Setup) })), "; ")
	}
	maps.DeleteFunc(shared, func(name, _ string) bool {
		return name == "model" || name == "writer_model" || name == "input" && len(titles) == 1
	})
	if len(shared) > 0 {
		title += ", " + shared.String()
	}
	return title
}

// Lines names the arm's methods, in the order of their runs.
func (a Arm) Lines() []string {
	points := slices.SortedStableFunc(slices.Values(a.Points), func(p, q Point) int { return p.place() - q.place() })
	var lines []string
	for _, p := range points {
		if !slices.Contains(lines, p.Line()) {
			lines = append(lines, p.Line())
		}
	}
	return lines
}

func (p Point) place() int { return slices.Index(p.side.run.Series, p.side.series) }

// Tables gives a table for each arm: bands by methods.
func (b Breakdown) Tables() (tables []table.Table) {
	for _, arm := range b.Arms() {
		lines := arm.Lines()
		t := table.Table{Title: "By " + b.Title + ": " + arm.Title, Header: append([]string{"family", b.By, "n"}, lines...), Labels: 3}
		points := arm.Points
		families := lists.Distinct(lists.Map(points, func(p Point) string { return p.Family }))
		if len(families) == 2 || b.By == "kind" {
			points = lists.Where(points, func(p Point) bool { return p.Family != AllFamilies }) // it would repeat the others
		}
		for len(points) > 0 {
			row := lists.Where(points, func(p Point) bool { return p.Family == points[0].Family && p.Name == points[0].Name })
			t.Add(bandRow(row, lines)...)
			points = points[len(row):]
		}
		if len(families) == 1 { // the first column would only say "All"
			t.Header, t.Labels, t.Rows = t.Header[1:], t.Labels-1, lists.Map(t.Rows, func(row []string) []string { return row[1:] })
		}
		t.Notes = []string{fmt.Sprintf("Mean of %q with its 95%% interval, clustered by house.", b.Headline)}
		if b.late && slices.ContainsFunc(arm.Points, func(p Point) bool { return p.Score.Range != nil }) {
			t.Notes = append(t.Notes, "An unscored row counts in every band, as it could end in any.")
		}
		tables = append(tables, Mark(t))
	}
	return tables
}

func bandRow(points []Point, lines []string) []string {
	n := slices.Max(lists.Map(points, func(p Point) int { return p.Score.N }))
	cells := slices.Repeat([]string{nothing}, len(lines))
	for _, p := range points {
		cells[slices.Index(lines, p.Line())] = p.Score.among(n)
	}
	return append([]string{points[0].familyTitle, points[0].Name, strconv.Itoa(n)}, cells...)
}
