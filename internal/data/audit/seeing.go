package audit

import (
	"slices"

	"github.com/paulmach/orb/planar"

	"rrbench/internal/data/recording"
	"rrbench/internal/family/resume"
	"rrbench/internal/family/routine"
	"rrbench/internal/sim/world"
	"rrbench/internal/sys/lists"
)

func unseen(in *inquiry) {
	for _, s := range in.evidence() {
		if in.shown(s, in.Frame) == none {
			in.found(s.from, s.thing, "no sampled frame shows the %s %s", in.scene.Things[s.thing], in.where(s.Rest))
		}
	}
}

func roomCue(in *inquiry) {
	var rooms []int
	for _, s := range in.evidence() {
		rooms = append(rooms, s.Room)
	}
	for _, room := range lists.Distinct(rooms) {
		if !in.told(room) {
			in.found(none, none, "no sampled frame shows furniture that tells the %s", in.scene.House.Rooms[room].Type)
		}
	}
}

func (in *inquiry) told(room int) bool {
	h := in.scene.House
	// Frames taken in the room itself come first, as they nearly always settle it.
	for _, inside := range []bool{true, false} {
		for _, frame := range in.rec.Journal().Sampled(in.Frame) {
			if (h.RoomAt(in.state(frame).Robot.At) == room) != inside {
				continue
			}
			for i, patch := range in.view(frame).Pieces {
				if patch.Pixels >= recording.Visible && h.Furniture[i].Room == room && h.Tells(i) {
					return true
				}
			}
		}
	}
	return false
}

func lookAlike(in *inquiry) {
	stays := in.evidence()
	if _, ok := in.truth.(routine.Truth); ok {
		stays = nil // a rule holds whichever member of its class one sees
		for _, thing := range in.things(func(category string) bool { return slices.Contains(in.categories(), category) }) {
			stays = append(stays, in.past.at(thing, in.Frame))
		}
	}
	stays = append(stays, in.pendingWork()...)
	for _, s := range stays {
		asked := in.scene.Things[s.thing].Category
		alikes := in.set.vocab.LookAlikes(asked)
		for _, other := range in.things(func(category string) bool { return slices.Contains(alikes, category) }) {
			for _, o := range in.past.until(other, in.Frame) {
				if o.Room == s.Room && o.from <= s.to && s.from <= o.to {
					in.found(max(s.from, o.from), other, "the %s shares a room with a %s, %s", asked, in.scene.Things[other].Category, in.where(o.Rest))
					return
				}
			}
		}
	}
}

// pendingWork lists where the things of Resume's unfinished tasks are.
func (in *inquiry) pendingWork() []stay {
	var stays []stay
	for _, o := range in.orders() {
		if o.claimed == 0 || o.Kind == resume.Visit {
			continue
		}
		for _, thing := range in.things(func(category string) bool { return category == o.Category }) {
			stays = append(stays, in.past.at(thing, in.Frame))
		}
	}
	return stays
}

const (
	leakSeconds = 5
	leakMetres  = 1.5
)

func leak(in *inquiry) {
	stays := append(in.evidence(), in.pendingWork()...)
	var pieces []int
	for _, s := range stays {
		if s.Piece != world.None {
			pieces = append(pieces, s.Piece)
		}
	}
	for _, o := range in.orders() {
		if o.claimed > 0 && o.To.Surface != "" {
			pieces = append(pieces, in.pieces(o.To)...)
		}
	}
	for _, r := range in.rules() {
		if len(r.kept) == 0 {
			pieces = append(pieces, in.pieces(r.Spot())...)
		}
	}
	if len(stays)+len(pieces) == 0 {
		return
	}
	j := in.rec.Journal()
	for frame := in.Frame; frame >= 0 && j.Time(frame) > j.Time(in.Frame)-leakSeconds; frame-- {
		if in.leaksAt(frame, stays, pieces) {
			return
		}
	}
}

func (in *inquiry) leaksAt(frame int, stays []stay, pieces []int) bool {
	state, view := in.state(frame), in.view(frame)
	gives := func(name string, thing, pixels int, metres float64) bool {
		switch {
		case pixels >= recording.InView:
			in.found(frame, thing, "the %s is in view (%d pixels) in the last %d s", name, pixels, leakSeconds)
		case metres < leakMetres:
			in.found(frame, thing, "the robot is %.2f m from the %s in the last %d s", metres, name, leakSeconds)
		default:
			return false
		}
		return true
	}
	for _, s := range stays {
		if gives(in.scene.Things[s.thing].Category, s.thing, view.Things[s.thing].Pixels, planar.Distance(state.Robot.At, state.Things[s.thing].Ground())) {
			return true
		}
	}
	for _, i := range pieces {
		piece := in.scene.House.Furniture[i]
		for _, block := range piece.Blocks {
			if box := block.Box(); gives(piece.Name, none, view.Pieces[i].Pixels, box.Distance(state.Robot.At)) {
				return true
			}
		}
	}
	return false
}

func teleport(in *inquiry) {
	var things []int
	for _, s := range append(in.evidence(), in.pendingWork()...) {
		things = append(things, s.thing)
	}
	for _, thing := range lists.Distinct(things) {
		stays := in.past.stays[thing]
		for i := 1; i < len(stays); i++ {
			if at := stays[i].from; stays[i].jumped && at <= in.Frame {
				in.checkEnd(stays[i-1], at-1, "vanishes from")
				in.checkEnd(stays[i], at, "appears")
			}
		}
	}
}

func (in *inquiry) checkEnd(s stay, frame int, verb string) {
	view := in.view(frame)
	if view.Things[s.thing].Pixels >= recording.InView || s.Piece != world.None && view.Pieces[s.Piece].Pixels >= recording.InView {
		in.found(frame, s.thing, "the %s %s %s, in view", in.scene.Things[s.thing], verb, in.where(s.Rest))
	}
}
