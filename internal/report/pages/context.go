package pages

import (
	"fmt"
	"html/template"
	"math"
	"strings"

	"rrbench/internal/core/journal"
	"rrbench/internal/data/recording"
	"rrbench/internal/data/task"
	"rrbench/internal/model"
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
		families := lists.Distinct(lists.Map(c.queries, d.familyTitle))
		row := contextRow{Link: d.contextLink(c.id), Families: strings.Join(families, ", "), Queries: len(c.queries)}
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
	ID, Trouble, Length string
	Findings            []string
	Plan                template.HTML
	Reel                reel
	// Sparse says that some of the frames that writers see were left out.
	Sparse   bool
	Queries  []contextQuery
	Things   []link
	Memories []seriesLink
	Brief    bool
}

// reel is what the scrubber and the timeline are drawn from. Its times are seconds recorded.
type reel struct {
	Seconds float64 `json:"seconds"`
	// Days are each day's first time, and the seconds since the first Monday began.
	Days    [][2]float64 `json:"days,omitempty"`
	Cameras []string     `json:"cameras"`
	// Folders hold each camera's pictures.
	Folders []string `json:"folders"`
	// Each of Stops is a time, a frame and, if known, the robot's x and y on the plan.
	Stops  [][]float64 `json:"stops,omitempty"`
	Events []event     `json:"events"`
	// Moves are the times of the plan's arrows.
	Moves []float64 `json:"moves,omitempty"`
}

type contextQuery struct {
	Link                link
	Family, Text, Truth string
	At                  event
}

type seriesLink struct {
	Label   seriesLabel
	Href    string
	Current bool
}

func (d *draft) memoryLinks(c *shownContext, frame int) []seriesLink {
	var links []seriesLink
	for _, e := range lists.Where(c.memories, func(entry) bool { return !d.brief }) {
		links = append(links, seriesLink{e.series.label(), d.href(e.memoryPath(frame)), e.memoryPath(frame) == d.path})
	}
	return links
}

func (d *draft) momentHref(j *journal.Journal, frame int) string {
	if d.pages[contextPath(j.Context)] == nil {
		return ""
	}
	return fmt.Sprintf("%s#t=%g", d.href(contextPath(j.Context)), seconds(j, frame))
}

func (d *draft) context(c *shownContext) (any, error) {
	d.template, d.title, d.tab = "context", c.id, contextsPage
	p := contextPage{ID: c.id, Findings: d.findingsOn(c.id), Memories: d.memoryLinks(c, 0), Brief: d.brief}
	j := d.journalOf(c.id)
	for _, q := range c.queries {
		truths := lists.Map(d.truths(q), func(t shownTruth) string { return t.Text })
		p.Queries = append(p.Queries, contextQuery{d.queryLink(q.ID), d.familyTitle(q), q.Text, strings.Join(truths, ", or by another truth: "), eventAt(j, q.Frame, "", "")})
	}
	rec, trouble := d.recording(c.id)
	if trouble != nil {
		p.Trouble = trouble.Error()
		return p, nil //nolint:nilerr // the page tells of it, and shows the rest
	}
	p.Reel = reel{Seconds: seconds(j, j.Frames), Events: eventsOf(j, c.queries)}
	p.Length, p.Things = clock(p.Reel.Seconds), d.thingLinks(rec, c.queries...)
	for _, day := range j.Days {
		p.Reel.Days = append(p.Reel.Days, [2]float64{seconds(j, day.Frame), day.Start})
	}
	p.Plan, p.Reel.Moves = planOf(rec)
	d.addStops(&p.Reel, rec, c.queries)
	p.Sparse = len(p.Reel.Stops) < len(j.Sampled(j.Frames-1))
	return p, nil
}

// addStops takes the frames that writers see, as far as there is room. When served, it takes
// every camera, and every second of a short recording.
func (d *draft) addStops(r *reel, rec recording.Recording, queries []*task.Query) {
	const shortSeconds = 1200
	j := rec.Journal()
	main, frames := j.MainCamera(), j.Sampled(j.Frames-1)
	for _, q := range queries {
		frames = append(frames, q.Frame)
	}
	r.Cameras = []string{main}
	if d.live > 0 {
		r.Cameras = append(r.Cameras, lists.Where(j.Cameras, func(camera string) bool { return camera != main })...)
		for t := 0.0; t < r.Seconds && r.Seconds <= shortSeconds; t++ {
			frames = append(frames, j.Frame(t))
		}
	}
	for _, camera := range r.Cameras {
		reel := model.Picture{Context: j.Context, Camera: camera}
		r.Folders = append(r.Folders, d.href(reelDir(reel)))
		if d.live > 0 {
			d.album.addReel(d.data, reel)
		}
	}
	scene, noScene := rec.Scene()
	for _, frame := range lists.Distinct(frames) {
		if frame < 0 || frame >= j.Frames || d.live == 0 && d.figure(view(rec, frame), "").Src == "" {
			continue
		}
		stop := []float64{seconds(j, frame), float64(frame)}
		if state, err := rec.State(frame); err == nil && noScene == nil {
			x, y := scene.House.PlanPoint(state.Robot.At)
			stop = append(stop, math.Round(x), math.Round(y))
		}
		r.Stops = append(r.Stops, stop)
	}
}
