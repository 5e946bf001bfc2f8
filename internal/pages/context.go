package pages

import (
	"cmp"
	"fmt"
	"html/template"
	"slices"
	"strings"

	"github.com/paulmach/orb"

	"rrbench/internal/house"
	"rrbench/internal/journal"
	"rrbench/internal/recording"
	"rrbench/internal/task"
	"rrbench/internal/world"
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
		if row.Families = strings.Join(families, ", "); len(d.runs) > 0 {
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
	Reel        []shot
	// Sparse says that some of the frames that writers see were left out.
	Sparse     bool
	Cameras    []string
	Timeline   timeline
	Happenings []happening
	Queries    []contextQuery
	Memories   []memoryLink
	Brief      bool
}

type contextQuery struct {
	Link                link
	Family, Text, Truth string
}

type memoryLink struct {
	Who     who
	Href    string
	Current bool
}

func (d *draft) memoryLinks(c *shownContext) []memoryLink {
	var links []memoryLink
	for _, e := range filter(d.memoriesOf(c), func(entry) bool { return !d.brief }) {
		links = append(links, memoryLink{e.series.who(), d.href(e.memoryPath()), e.memoryPath() == d.path})
	}
	return links
}

// shot is a stop of the scrubber: a picture from each camera, and the robot's place on the plan.
type shot struct {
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
	p.Happenings = happenings(j, c.queries)
	p.Timeline = newTimeline(p.Happenings, p.Seconds)
	p.Cameras, p.Reel = d.reel(rec, c.queries)
	p.Sparse = len(p.Reel) < len(j.Sampled(j.Frames-1))
	return p, nil
}

// reel has the frames that writers see, as far as there is room. When served, it has every camera at every second.
func (d *draft) reel(rec recording.Recording, queries []*task.Query) (cameras []string, reel []shot) {
	j := rec.Journal()
	cameras, frames := []string{view(rec, 0).Camera}, j.Sampled(j.Frames-1)
	for _, q := range queries {
		frames = append(frames, q.Frame)
	}
	if d.live > 0 {
		const mostStops = 1200
		cameras = append(cameras, filter(j.Cameras, func(camera string) bool { return camera != cameras[0] })...)
		for t, end := 0.0, j.Time(j.Frames); t < end; t += max(1, end/mostStops) {
			frames = append(frames, j.Frame(t))
		}
	}
	slices.Sort(frames)
	scene, noScene := rec.Scene()
	for _, frame := range slices.Compact(frames) {
		p := view(rec, frame)
		s := shot{T: p.T, Frame: frame}
		for _, p.Camera = range cameras {
			s.Src = append(s.Src, d.figure(p, "").Src)
		}
		if s.Src[0] == "" {
			continue
		}
		if state, err := rec.State(frame); err == nil && noScene == nil {
			x, y := scene.House.PlanPoint(state.Robot.At)
			s.Robot = []float64{float64(int(x)), float64(int(y))}
		}
		reel = append(reel, s)
	}
	return cameras, reel
}

// planOf draws as much as the recording knows: nothing, the house, or the house and all that moved.
func planOf(rec recording.Recording) template.HTML {
	scene, err := rec.Scene()
	if err != nil {
		return ""
	}
	var over house.Overlay
	j := rec.Journal()
	if drawn, ok := rec.(*recording.Drawn); ok {
		over.Path = drawn.Timeline().Path()
	} else {
		for t := 0.0; j.Frame(t) < j.Frames; t++ {
			if state, err := rec.State(j.Frame(t)); err == nil {
				over.Path = append(over.Path, state.Robot.At)
			}
		}
	}
	if len(over.Path) > 0 {
		over.Robot, over.Moves = &over.Path[0], movesOf(rec, scene)
	}
	return template.HTML(scene.House.PlanSVG(over)) // which escapes all its text
}

// movesOf draws an arrow to wherever a thing came to rest, from where it last lay.
func movesOf(rec recording.Recording, scene *world.Scene) []house.Move {
	j := rec.Journal()
	first, err := rec.State(0)
	if err != nil {
		return nil
	}
	var moves []house.Move
	lay := slices.Clone(first.Things)
	for _, e := range j.Events {
		if !slices.Contains([]journal.Action{journal.Place, journal.Drop, journal.Knock, journal.Shift}, e.Action) {
			continue
		}
		state, err := rec.State(e.Frame)
		if err != nil {
			continue
		}
		for i, thing := range scene.Things {
			if from, to := lay[i].At, state.Things[i].At; thing == e.Thing && from != to && state.Robot.Holding != i {
				moves = append(moves, house.Move{From: orb.Point{from[0], from[1]}, To: orb.Point{to[0], to[1]},
					Label: fmt.Sprintf("%s %s", clock(j.Time(e.Frame)), describe(e)), Other: e.Action == journal.Shift})
				lay[i] = state.Things[i]
			}
		}
	}
	return moves
}

// happening is an event, an utterance or a query. Its Kind is a lane of the timeline.
type happening struct {
	T          float64
	Kind, Text string
	Room       string
}

func happenings(j *journal.Journal, queries []*task.Query) []happening {
	var all []happening
	for _, e := range j.Events {
		h := happening{T: j.Time(e.Frame), Kind: "robot", Text: describe(e)}
		switch e.Action {
		case journal.Start, journal.Enter:
			h.Kind, h.Room = "room", e.Where.Room
		case journal.Shift:
			h.Kind = "other"
		}
		all = append(all, h)
	}
	if j.Events == nil {
		for _, s := range j.Segments {
			all = append(all, happening{T: j.Time(s.Start), Kind: "robot", Text: s.Text})
		}
	}
	for _, u := range j.Utterances {
		all = append(all, happening{T: u.T, Kind: "speech", Text: "“" + u.Text + "”"})
	}
	for _, q := range queries {
		all = append(all, happening{T: j.Time(q.Frame), Kind: "query", Text: "Asked: " + q.Text})
	}
	slices.SortStableFunc(all, func(a, b happening) int { return cmp.Compare(a.T, b.T) })
	return all
}

var eventWords = map[journal.Action]string{
	journal.Start: "Starts in the {room}",
	journal.Enter: "Enters the {room}",
	journal.Pick:  "Picks up the {thing} from the {place}",
	journal.Place: "Puts the {thing} {on} the {place}",
	journal.Drop:  "Drops the {thing}, which ends {on} the {place}",
	journal.Knock: "Knocks the {thing} down, to the {place}",
	journal.Open:  "Opens the {place}",
	journal.Close: "Closes the {place}",
	journal.Press: "Presses the button of the {thing}",
	journal.Shift: "Somebody moves the {thing}, out of view, to the {place}",
}

func describe(e journal.Event) string {
	on := "on"
	if e.Where.Inside {
		on = "inside"
	}
	return strings.NewReplacer("{room}", e.Where.Room, "{thing}", e.Thing.String(), "{on}", on, "{place}", e.Where.Surface+" in the "+e.Where.Room).
		Replace(cmp.Or(eventWords[e.Action], string(e.Action)))
}
