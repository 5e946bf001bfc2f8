package pages

import (
	"html/template"
	"slices"
	"strings"

	"rrbench/internal/data/recording"
	"rrbench/internal/data/task"
	"rrbench/internal/sys/lists"
)

type contextRow struct {
	Link            link
	House, Families string
	Queries         int
}

func (d *draft) contextList() (any, error) {
	d.template, d.title = "contexts", "Contexts"
	var rows []contextRow
	for _, c := range d.contexts {
		row := contextRow{Link: d.contextLink(c.id), Queries: len(c.queries)}
		var families []string
		for _, q := range c.queries {
			if title := d.familyTitle(q); !slices.Contains(families, title) {
				families = append(families, title)
			}
		}
		row.Families = strings.Join(families, ", ")
		if len(d.runs) > 0 {
			row.House = d.runs[0].Manifest.Houses[c.id]
		} else {
			row.House = d.data.House(c.id)
		}
		rows = append(rows, row)
	}
	return rows, nil
}

type contextPage struct {
	ID, Trouble string
	Findings    []string
	Seconds     float64
	Plan        template.HTML
	Stops       []stop
	// Sparse says that some of the frames that writers see were left out.
	Sparse   bool
	Cameras  []string
	Timeline timeline
	Events   []event
	Queries  []contextQuery
	Memories []memoryLink
	Brief    bool
}

type contextQuery struct {
	Link                link
	Family, Text, Truth string
}

type memoryLink struct {
	Label   seriesLabel
	Href    string
	Current bool
}

func (d *draft) memoryLinks(c *shownContext) []memoryLink {
	var links []memoryLink
	for _, e := range lists.Where(d.memoriesOf(c), func(entry) bool { return !d.brief }) {
		links = append(links, memoryLink{e.series.label(), d.href(e.memoryPath()), e.memoryPath() == d.path})
	}
	return links
}

// stop is a position of the scrubber: a picture from each camera, and the robot's place on the plan.
type stop struct {
	T     float64   `json:"t"`
	Frame int       `json:"frame"`
	Src   []string  `json:"src"`
	Robot []float64 `json:"robot,omitempty"`
}

func (d *draft) context(c *shownContext) (any, error) {
	d.template, d.title, d.tab = "context", c.id, contextsPage
	p := contextPage{ID: c.id, Findings: d.findingsOn(c.id), Memories: d.memoryLinks(c), Brief: d.brief}
	for _, q := range c.queries {
		p.Queries = append(p.Queries, contextQuery{d.queryLink(q.ID), d.familyTitle(q), q.Text, d.truth(q)})
	}
	rec, trouble := d.recording(c.id)
	if trouble != nil {
		p.Trouble = trouble.Error()
		return p, nil //nolint:nilerr // the page tells of it, and shows the rest
	}
	j := rec.Journal()
	p.Seconds, p.Plan = j.Time(j.Frames), planOf(rec)
	p.Events = eventsOf(j, c.queries)
	p.Timeline = newTimeline(p.Events, p.Seconds)
	p.Cameras, p.Stops = d.stops(rec, c.queries)
	p.Sparse = len(p.Stops) < len(j.Sampled(j.Frames-1))
	return p, nil
}

// stops has the frames that writers see, as far as there is room. When served, it has every camera at every second.
func (d *draft) stops(rec recording.Recording, queries []*task.Query) (cameras []string, stops []stop) {
	j := rec.Journal()
	cameras, frames := []string{view(rec, 0).Camera}, j.Sampled(j.Frames-1)
	for _, q := range queries {
		frames = append(frames, q.Frame)
	}
	if d.live > 0 {
		const mostStops = 1200
		cameras = append(cameras, lists.Where(j.Cameras, func(camera string) bool { return camera != cameras[0] })...)
		for t, end := 0.0, j.Time(j.Frames); t < end; t += max(1, end/mostStops) {
			frames = append(frames, j.Frame(t))
		}
	}
	scene, noScene := rec.Scene()
	for _, frame := range lists.Distinct(frames) {
		p := view(rec, frame)
		s := stop{T: p.T, Frame: frame}
		for _, camera := range cameras {
			p.Camera = camera
			s.Src = append(s.Src, d.figure(p, "").Src)
		}
		if s.Src[0] == "" {
			continue
		}
		if state, err := rec.State(frame); err == nil && noScene == nil {
			x, y := scene.House.PlanPoint(state.Robot.At)
			s.Robot = []float64{float64(int(x)), float64(int(y))}
		}
		stops = append(stops, s)
	}
	return cameras, stops
}
