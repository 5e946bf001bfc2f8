package locate

import (
	"fmt"
	"slices"

	"github.com/paulmach/orb/planar"

	"rrbench/internal/core/journal"
	"rrbench/internal/data/generate"
	"rrbench/internal/data/life"
	"rrbench/internal/data/recording"
	"rrbench/internal/data/task"
	"rrbench/internal/sim/world"
	"rrbench/internal/sys/lists"
)

// joined tags a query whose answer joins moments through a thing or a person that its words do not name.
const joined = "joined"

// Measure implements generate.Miner.
func (Finding) Measure(at *generate.Moment, meaning task.Meaning) generate.Measured {
	m := meaning.(Meaning)
	var measured generate.Measured
	var truth FindTruth
	for _, ref := range m.Things {
		thing := ref.resolveIn(at)[0]
		now := whereabouts(at, thing)
		target := task.Target{Category: at.Scene.Things[thing].Category, Place: at.Place(now.piece), Hidden: now.hidden, Gone: &now.gone}
		measured.Kind, measured.Subject = ref.kind(at, now), fmt.Sprint(thing)
		if m.When != nil {
			piece := pieceDuring(at, thing, *m.When)
			generate.Require(piece != now.piece, "it is still there")
			measured.Kind, target.Place, target.Hidden, target.Gone = "time", at.Place(piece), false, new(false)
		}
		generate.Require(!ref.Clue.namesPiece(target.Spot()), "the words name the answer")
		if ref.Clue != nil || measured.Kind == "inside" {
			measured.Tags = append(measured.Tags, joined)
		}
		truth = append(truth, target)
	}
	if len(truth) > 1 {
		generate.Require(truth[0].Category != truth[1].Category, "one category is listed twice")
		measured.Kind = "list"
	}
	measured.Truth = truth
	return measured
}

func (r Ref) kind(at *generate.Moment, now state) string {
	const fewestRivals = 3
	switch {
	case now.gone:
		return "gone"
	case now.carried:
		return "inside"
	case r.Clue != nil && r.Clue.Who != "":
		return "person"
	case r.Clue != nil:
		return "history"
	case len(at.Things(Ref{Category: r.Category}.fits)) >= fewestRivals:
		return "look"
	}
	return "seen"
}

// Measure implements generate.Miner.
func (Restore) Measure(at *generate.Moment, meaning task.Meaning) generate.Measured {
	m := meaning.(Meaning)
	ref := m.Things[0]
	measured := generate.Measured{Kind: string(m.Back)}
	var truth RestoreTruth
	for _, thing := range ref.resolveIn(at) {
		now, original := whereabouts(at, thing), m.originalPiece(at, thing)
		generate.Require(!now.gone, "a thing's place is unknown")
		generate.Require(ref.All || !ref.Clue.namesPiece(at.Place(now.piece).Spot()) && !ref.Clue.namesPiece(at.Place(original).Spot()), "the words name the answer")
		if now.piece != original {
			truth = append(truth, Displaced{Category: at.Scene.Things[thing].Category, Now: at.Place(now.piece), Original: at.Place(original), Hidden: now.hidden})
		}
		measured.Subject = fmt.Sprint(thing)
	}
	generate.Require(len(truth) > 0, "nothing is out of place")
	if ref.All {
		measured.Kind, measured.Subject = "surface", fmt.Sprint(ref.Clue.Where)
	}
	if ref.Clue != nil {
		measured.Tags = []string{joined}
	}
	measured.Truth = truth
	return measured
}

func (m Meaning) originalPiece(at *generate.Moment, thing int) int {
	switch c := m.Things[0].Clue; {
	case m.Things[0].All:
		return at.Scene.House.Named(c.Where.Room, c.Where.Surface)[0]
	case m.When != nil:
		return pieceDuring(at, thing, *m.When)
	case m.Back == Usual:
		return usualPiece(at, thing)
	}
	lay := lists.Where(at.Stays(thing, 0, at.Frame), func(s life.Stay) bool { return !s.Held })
	generate.Require(len(lay) > 1 && lay[len(lay)-2].Container == world.None, "it has no previous place of its own")
	return lay[len(lay)-2].Piece
}

// state is where a thing was last seen, or its container, and whether it is truly there.
type state struct {
	piece                 int
	gone, hidden, carried bool
}

func whereabouts(at *generate.Moment, thing int) state {
	seen, _ := at.LastSeen(thing)
	now, piece := at.Stay(thing, at.Frame), seen.Piece
	if seen.Container != world.None {
		generate.Require(now.Container == seen.Container, "it left its container unseen")
		container, _ := at.LastSeen(seen.Container)
		piece = container.Piece
	}
	gone := piece != now.Piece
	return state{piece, gone, !gone && (now.Inside || now.Container != world.None), piece != seen.Piece}
}

// pieceDuring is where a thing lay all through a period.
func pieceDuring(at *generate.Moment, thing int, p journal.Period) int {
	period := at.Period(p)
	stays := at.Stays(thing, period.First, period.Last)
	generate.Require(len(stays) == 1, "it moved in that period")
	return stays[0].Piece
}

// usualPiece is where a thing lay for most of the time in most periods.
func usualPiece(at *generate.Moment, thing int) int {
	const fewestPeriods = 3
	var pieces []int
	for _, p := range at.Past {
		for _, s := range at.Stays(thing, p.First, p.Last) {
			if 2*(min(s.Last, p.Last)-max(s.First, p.First)) > p.Last-p.First {
				pieces = append(pieces, s.Piece)
			}
		}
	}
	usual := lists.Commonest(pieces, func(piece int) int { return piece })
	periods := len(lists.Where(pieces, func(piece int) bool { return piece == usual }))
	generate.Require(len(at.Past) >= fewestPeriods && 2*periods > len(at.Past), "it has no usual place")
	return usual
}

// resolveIn finds the things that the words truly fit: just one, unless they ask for all.
func (r Ref) resolveIn(at *generate.Moment) []int {
	const mostAsked = 5
	things := at.Things(r.fits)
	if r.Clue != nil {
		things = r.Clue.narrow(at, things)
	}
	generate.Require(len(things) == 1 || r.All && len(things) > 1 && len(things) <= mostAsked, "the words fit too few things, or too many")
	for _, thing := range things {
		alike := at.Alike(at.Scene.Things[thing])
		generate.Require(len(alike) > 1 == (r.Clue != nil && r.Clue.Several), "the words are wrong about whether others look the same")
		if len(alike) > 1 {
			requireAccountedFor(at, thing, alike)
		}
	}
	return things
}

// requireAccountedFor asks that things of one look have all been seen where they are, since one of them last moved.
func requireAccountedFor(at *generate.Moment, thing int, alike []int) {
	for _, other := range alike {
		seen, frame := at.LastSeen(other)
		generate.Require(seen.Last >= at.Frame && frame >= at.Stay(thing, at.Frame).First, "an identical thing is not accounted for")
	}
}

func (c *Clue) narrow(at *generate.Moment, things []int) []int {
	period := at.Period(c.When)
	switch c.How {
	case Lay:
		return lists.Where(things, func(thing int) bool {
			return slices.ContainsFunc(at.Stays(thing, period.First, period.Last), func(s life.Stay) bool {
				there := s.Piece != world.None && c.at(at.Spot(s.Piece))
				generate.Require(!there || !s.Inside && s.Container == world.None, "it is unclear whether a thing was on the piece")
				return there
			})
		})
	case Beside:
		neighbour := c.Neighbour.resolveIn(at)[0]
		return lists.Where(things, func(thing int) bool { return thing != neighbour && wereNear(at, thing, neighbour, period) })
	}
	action := map[How]journal.Action{Took: journal.Pick, Put: journal.Place}[c.How]
	var handled []int
	for _, e := range at.Events(period.First, period.Last) {
		if e.Actor == at.Person(c.Who) && e.Action == action && slices.Contains(things, e.Thing) && c.at(at.Scene.Spot(e.Where)) {
			generate.Require(e.Into == nil, "it was put in a container")
			handled = append(handled, e.Thing)
		}
	}
	return lists.Distinct(handled)
}

// wereNear goes well past what counts as right next to, so that no third thing might be meant.
func wereNear(at *generate.Moment, a, b int, period life.Period) bool {
	const near = 1.5 * recording.NextTo
	for _, s := range at.Stays(a, period.First, period.Last) {
		for _, t := range at.Stays(b, max(s.First, period.First), min(s.Last, period.Last)) {
			if s.Piece != world.None && s.Inside == t.Inside && t.Piece != world.None && planar.Distance(s.At, t.At) <= near {
				return true
			}
		}
	}
	return false
}
