package audit

import (
	"slices"

	"github.com/paulmach/orb/planar"

	"rrbench/internal/core/journal"
	"rrbench/internal/data/recording"
	"rrbench/internal/sim/house"
	"rrbench/internal/sim/world"
	"rrbench/internal/sys/lists"
)

func unseen(c *Case) {
	for _, s := range c.evidence().Seen {
		if c.Shown(s, c.Frame) == None {
			c.Report(s.From, s.Thing, "no sampled frame shows the %s %s", c.Scene.Things[s.Thing], c.Where(s.Rest))
		}
	}
}

func roomCue(c *Case) {
	var rooms []int
	for _, s := range c.evidence().Seen {
		rooms = append(rooms, s.Room)
	}
	for _, room := range lists.Distinct(rooms) {
		if !c.told(room, append(slices.Clip(Span{0, c.Frame}.Of(c.sampled)), c.Frame)) {
			c.Report(None, None, "no sampled frame shows furniture that tells the %s", c.Scene.House.Rooms[room].Type)
		}
	}
}

// told tells whether some frames show which room is which: by its furniture, or by walls of a colour of its own.
func (c *Case) told(room int, frames []int) bool {
	h := c.Scene.House
	colour := h.Rooms[room].Colour
	painted := colour != "" && len(lists.Where(h.Rooms, func(r house.Room) bool { return r.Colour == colour })) == 1
	// Frames taken in the room itself come first, as they nearly always settle it.
	for _, inside := range []bool{true, false} {
		for _, frame := range frames {
			if (c.RoomAt(c.State(frame).Robot.At) == room) != inside {
				continue
			}
			if inside && painted {
				return true
			}
			for i, pixels := range c.view(frame).pieces {
				if pixels >= recording.Visible && homeOf[h.Furniture[i].Name] == h.Rooms[room].Type && c.On(i).Room == room {
					return true
				}
			}
		}
	}
	return false
}

func lookAlike(c *Case) { c.checkLookAlikes(c.evidence().Named) }

func (c *Case) checkLookAlikes(named []Stay) {
	for _, s := range named {
		asked := c.Scene.Things[s.Thing].Category
		alikes := c.Vocab.LookAlikes(asked)
		for _, other := range c.Things(func(category string) bool { return slices.Contains(alikes, category) }) {
			for _, o := range c.History.Until(other, c.Frame) {
				if o.Room == s.Room && o.From <= s.To && s.From <= o.To {
					c.Report(max(s.From, o.From), other, "the %s shares a room with a %s, %s", asked, c.Scene.Things[other].Category, c.Where(o.Rest))
					return
				}
			}
		}
	}
}

const (
	leakSeconds = 5
	leakMetres  = 1.5
)

func leak(c *Case) {
	evidence := c.evidence()
	stays := slices.Concat(evidence.Seen, evidence.Counted)
	var pieces []int
	for _, s := range stays {
		if s.Piece != world.None {
			pieces = append(pieces, s.Piece)
		}
	}
	pieces = append(pieces, evidence.Pieces...)
	if len(stays)+len(pieces) == 0 {
		return
	}
	j := c.Recording.Journal()
	for frame := c.Frame; frame >= 0 && j.Time(frame) > j.Time(c.Frame)-leakSeconds; frame-- {
		if c.leaksAt(frame, stays, pieces) {
			return
		}
	}
}

func (c *Case) leaksAt(frame int, stays []Stay, pieces []int) bool {
	state, view := c.State(frame), c.view(frame)
	gives := func(name string, thing, pixels int, metres float64) bool {
		switch {
		case pixels >= recording.InView:
			c.Report(frame, thing, "the %s is in view (%d pixels) in the last %d s", name, pixels, leakSeconds)
		case metres < leakMetres:
			c.Report(frame, thing, "the robot is %.2f m from the %s in the last %d s", metres, name, leakSeconds)
		default:
			return false
		}
		return true
	}
	for _, s := range stays {
		if gives(c.Scene.Things[s.Thing].Category, s.Thing, view.things[s.Thing], planar.Distance(state.Robot.At, state.Things[s.Thing].Ground())) {
			return true
		}
	}
	for _, i := range pieces {
		piece := c.Scene.House.Furniture[i]
		for _, block := range piece.Blocks {
			if gives(piece.Name, None, view.pieces[i], gap(block, state.Robot.At, 0)) {
				return true
			}
		}
	}
	return false
}

func teleport(c *Case) {
	var things []int
	evidence := c.evidence()
	for _, s := range slices.Concat(evidence.Seen, evidence.Counted) {
		things = append(things, s.Thing)
	}
	for _, thing := range lists.Distinct(things) {
		c.checkOffScreen(thing, c.Frame)
	}
}

// checkOffScreen passes over what moved between two days, which nobody recorded.
func (c *Case) checkOffScreen(thing, until int) {
	stays := c.History.During(thing, Span{0, until})
	for i := 1; i < len(stays); i++ {
		at := stays[i].From
		if stays[i].offScreen && !slices.ContainsFunc(c.Recording.Journal().Days, func(d journal.Day) bool { return d.Frame == at }) {
			c.checkEnd(stays[i-1], at-1, "vanishes from")
			c.checkEnd(stays[i], at, "appears")
		}
	}
}

func (c *Case) checkEnd(s Stay, frame int, verb string) {
	if s.Held || s.Away {
		return
	}
	view := c.view(frame)
	if view.things[s.Thing] >= recording.InView || view.pieces[s.Piece] >= recording.InView {
		c.Report(frame, s.Thing, "the %s %s %s, in view", c.Scene.Things[s.Thing], verb, c.Where(s.Rest))
	}
}
