package house

import (
	"cmp"
	"fmt"
	"html"
	"math"
	"strings"

	"github.com/paulmach/orb"

	"rrbench/internal/sim/route"
)

// Overlay is what a floor plan shows beside the house.
type Overlay struct {
	// Path is the robot's way, and Robot where it stands.
	Path  []orb.Point
	Robot *orb.Point
	Moves []Move
}

// Move is an arrow, or a dot if it ends where it begins. Its label shows on hovering.
type Move struct {
	From, To orb.Point
	Label    string
	// Other marks a move that the robot did not make.
	Other bool
}

// planScale is SVG units to the metre.
const planScale = 60

var roomTints = map[string]string{kitchen: "#e0a030", livingRoom: "#50a060", bedroom: "#8070d0", bathroom: "#40a0d0"}

// PlanSVG draws the house from above, with x to the right and y up. Lines and words take the
// current text colour, so it suits light and dark pages. All text in it is escaped.
func (h *House) PlanSVG(over Overlay) string {
	p := h.plan()
	width, height := p.xy(orb.Point{p.bound.Right(), p.bound.Bottom()})
	p.printf(`<svg xmlns="http://www.w3.org/2000/svg" class="plan" viewBox="0 0 %.0f %.0f" role="img" aria-label="Floor plan of %s" `+
		`font-family="sans-serif" text-anchor="middle" fill="currentColor">`, width, height, html.EscapeString(h.ID))
	for _, room := range h.Rooms {
		p.printf(`<polygon points="%s" fill="%s" fill-opacity=".16"/>`, p.points(room.Floor...), cmp.Or(roomTints[room.Type], "#888"))
	}
	for _, w := range h.Walls {
		p.wall(w)
	}
	for _, piece := range h.Furniture {
		p.piece(piece)
	}
	routes := h.Routes()
	for i, room := range h.Rooms {
		emptiest := append(h.Standpoints(routes, i), room.Floor.Bound().Center())[0]
		p.text(emptiest, 0, 13, `font-weight="600" opacity=".55"`, room.Name())
	}
	p.overlay(over)
	p.printf(`</svg>`)
	return p.String()
}

// PlanPoint tells where a point of the house is in its PlanSVG.
func (h *House) PlanPoint(at orb.Point) (x, y float64) { return h.plan().xy(at) }

func (h *House) plan() *plan {
	bound := h.Rooms[0].Floor.Bound()
	for _, room := range h.Rooms {
		bound = bound.Union(room.Floor.Bound())
	}
	return &plan{bound: bound.Pad(0.3)}
}

type plan struct {
	strings.Builder
	bound orb.Bound
}

func (p *plan) printf(format string, args ...any) { fmt.Fprintf(p, format+"\n", args...) }

func (p *plan) xy(at orb.Point) (x, y float64) {
	return (at[0] - p.bound.Left()) * planScale, (p.bound.Top() - at[1]) * planScale
}

func (p *plan) points(points ...orb.Point) string {
	pairs := make([]string, len(points))
	for i, at := range points {
		x, y := p.xy(at)
		pairs[i] = fmt.Sprintf("%.0f,%.0f", x, y)
	}
	return strings.Join(pairs, " ")
}

func (p *plan) line(style string, points ...orb.Point) {
	p.printf(`<polyline points="%s" fill="none" %s/>`, p.points(points...), style)
}

func (p *plan) dot(at orb.Point, radius float64, colour string) {
	x, y := p.xy(at)
	p.printf(`<circle cx="%.0f" cy="%.0f" r="%.0f" fill="%s"/>`, x, y, radius*planScale, colour)
}

func (p *plan) text(at orb.Point, degrees, size int, style, text string) {
	x, y := p.xy(at)
	p.printf(`<text transform="translate(%.0f %.0f) rotate(%d)" dy=".35em" font-size="%d" %s>%s</text>`, x, y, degrees, size, style, html.EscapeString(text))
}

func (p *plan) wall(w Wall) {
	for _, box := range w.solid() {
		corners := box.Corners()
		p.printf(`<polygon points="%s"/>`, p.points(corners[:]...))
	}
	for _, o := range w.Openings {
		if colour, drawn := map[OpeningKind]string{Window: "#7cc4ee", ClosedDoor: "#c08a50"}[o.Kind]; drawn {
			p.line(`stroke-width="4" stroke="`+colour+`"`, w.point(o.From, 0), w.point(o.To, 0))
		}
	}
}

func (p *plan) piece(piece Piece) {
	style := `fill-opacity=".12"`
	if piece.Fixture {
		style = `fill-opacity=".04" stroke-dasharray="3 2"`
	}
	for _, box := range piece.boxes() {
		corners := box.Corners()
		p.printf(`<polygon points="%s" stroke="currentColor" stroke-opacity=".4" %s/>`, p.points(corners[:]...), style)
		p.line(`stroke="currentColor" stroke-opacity=".6" stroke-width="2"`, corners[0], corners[1]) // the front
	}
	b, degrees := piece.Blocks[0], 0
	if math.Abs(math.Cos(b.Yaw)) > 0.7 && b.Width > b.Depth {
		degrees = -90
	}
	p.text(b.Centre, degrees, 9, "", piece.Name)
}

func (p *plan) overlay(over Overlay) {
	const robot, own, other = "#2f7ed8", "#d9730d", "#c03aa0"
	if len(over.Path) > 0 {
		p.line(`stroke="`+robot+`" stroke-opacity=".55" stroke-width="1.5" stroke-linejoin="round"`, over.Path...)
	}
	for _, m := range over.Moves {
		colour, dashes := own, "none"
		if m.Other {
			colour, dashes = other, "5 3"
		}
		p.printf(`<g stroke-width="2"><title>%s</title>`, html.EscapeString(m.Label))
		p.dot(m.From, 0.06, colour)
		if m.From != m.To {
			back := route.Bearing(m.To, m.From)
			p.line(`stroke="`+colour+`" stroke-dasharray="`+dashes+`"`, m.From, m.To)
			p.line(`stroke="`+colour+`"`, route.Toward(m.To, back+0.45, 0.18), m.To, route.Toward(m.To, back-0.45, 0.18))
		}
		p.printf(`</g>`)
	}
	if over.Robot != nil {
		p.dot(*over.Robot, RobotRadius, robot)
	}
}
