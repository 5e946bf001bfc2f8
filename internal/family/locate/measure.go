package locate

import (
	"fmt"

	"rrbench/internal/core/journal"
	"rrbench/internal/data/generate"
	"rrbench/internal/data/life"
	"rrbench/internal/data/task"
	"rrbench/internal/sim/shape"
	"rrbench/internal/sim/world"
	"rrbench/internal/sys/lists"
)

// Measure implements generate.Miner.
func (Finding) Measure(at *generate.Moment, meaning task.Meaning) generate.Measured {
	m := meaning.(Meaning)
	var measured generate.Measured
	var truth FindTruth
	for _, ref := range m.Things {
		thing := at.Resolve(ref)[0]
		now := whereabouts(at, thing)
		target := task.Target{Category: at.Scene.Things[thing].Category, Place: at.Place(now.piece), Hidden: now.hidden, Gone: &now.gone}
		measured.Kind, measured.Subject = kindOf(at, ref, now), fmt.Sprint(thing)
		piece := now.piece
		if m.When != nil {
			piece = pieceDuring(at, thing, *m.When)
			generate.Require(piece != now.piece, "it is still there")
			measured.Kind, target.Place, target.Hidden, target.Gone = "time", at.Place(piece), false, new(false)
		}
		generate.Require(!at.Reveals(ref.Clue, thing, piece), "the clue's own moment shows the answer")
		measured.Tags = append(measured.Tags, generate.TagsOf(ref)...)
		if measured.Kind == "inside" {
			measured.Tags = append(measured.Tags, generate.Joined)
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

func kindOf(at *generate.Moment, r Ref, now state) string {
	const fewestRivals = 3
	switch {
	case now.gone:
		return "gone"
	case now.carried:
		return "inside"
	case r.Clue != nil && r.Clue.First().Who != "":
		return "person"
	case r.Clue != nil:
		return "history"
	case len(at.Things(Ref{Category: r.Category}.Fits)) >= fewestRivals:
		return "look"
	}
	return "seen"
}

// Measure implements generate.Miner.
func (Restore) Measure(at *generate.Moment, meaning task.Meaning) generate.Measured {
	m := meaning.(Meaning)
	ref := m.Things[0]
	measured := generate.Measured{Kind: string(m.Back), Tags: generate.TagsOf(ref)}
	var truth RestoreTruth
	for _, thing := range at.Resolve(ref) {
		now, original := whereabouts(at, thing), m.originalPiece(at, thing)
		generate.Require(!now.gone, "a thing's place is unknown")
		generate.Require(ref.All || !ref.Clue.NamesPiece(at.Place(now.piece).Spot()) && !ref.Clue.NamesPiece(at.Place(original).Spot()), "the words name the answer")
		if now.piece != original {
			truth = append(truth, Displaced{Category: at.Scene.Things[thing].Category, Now: at.Place(now.piece), Original: at.Place(original), Hidden: now.hidden})
		}
		measured.Subject = fmt.Sprint(thing)
	}
	generate.Require(len(truth) > 0, "nothing is out of place")
	if ref.All {
		measured.Kind, measured.Subject = "surface", fmt.Sprint(ref.Clue.Where)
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
	now, last := at.Stay(thing, at.Frame), seen
	if seen.Container != world.None {
		generate.Require(now.Container == seen.Container, "it left its container unseen")
		last, _ = at.LastSeen(seen.Container)
	}
	piece, gone := last.Piece, last.Piece != now.Piece
	generate.Require(gone || last.Last >= at.Frame, "it left and came back unseen")
	lidded := now.Container != world.None && shape.Object(at.Scene.Things[now.Container].Category).Lidded
	return state{piece, gone, !gone && (now.Inside || lidded), piece != seen.Piece}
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
	frames := 0
	for _, s := range at.Stays(thing, 0, at.Frame) {
		if s.Piece == usual {
			frames += min(s.Last, at.Frame) - s.First + 1
		}
	}
	generate.Require(len(at.Journal.Days) > 1 || 2*frames > at.Frame+1, "it was not there for most of the only day")
	return usual
}
