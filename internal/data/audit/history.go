package audit

import (
	"slices"

	"rrbench/internal/data/recording"
	"rrbench/internal/sim/world"
)

// History is what happened in a recording, measured from its states alone.
type History struct {
	first world.State
	// stays lists, for each thing in order, where it rested or was held.
	stays [][]Stay
	// Presses lists each press of a thing, and Rooms each room that the robot came into.
	Presses, Rooms []Change
}

// Stay is a stretch of frames that a thing spent in one place.
type Stay struct {
	world.Rest
	Thing    int
	From, To int
	// jumped says that it got there between one frame and the next, so nobody carried it.
	jumped bool
}

// Change is a frame, and the thing or room that it turns to.
type Change struct{ Frame, To int }

const (
	// Nothing that matters lasts less than a stride, and changes are then found to the frame.
	strideSeconds = 0.2
	// Nothing falls as fast as this, in metres a second.
	jumpSpeed = 8.0
	// No fall lasts longer than this.
	fallSeconds = 0.7
)

func trace(rec recording.Recording, scene *world.Scene) (*History, error) {
	j := rec.Journal()
	before, err := rec.State(0)
	if err != nil {
		return nil, err
	}
	p := &History{first: before, stays: make([][]Stay, len(scene.Things))}
	for thing := range scene.Things {
		p.stays[thing] = []Stay{{Rest: scene.Rest(before, thing), Thing: thing, To: j.Frames - 1}}
	}
	p.Rooms = []Change{{0, scene.House.RoomAt(before.Robot.At)}}
	stride := max(1, int(strideSeconds*j.FPS))
	for frame, careful := 0, 0; frame < j.Frames-1; {
		next := frame + 1
		if frame >= careful {
			next = min(frame+stride, j.Frames-1)
		}
		now, err := rec.State(next)
		if err != nil {
			return nil, err
		}
		if next > frame+1 && p.changed(scene, before, now) {
			careful = next
			continue
		}
		p.note(scene, before, now, next, jumpSpeed/j.FPS)
		frame, before = next, now
	}
	for thing := range p.stays {
		p.stays[thing] = merge(slices.DeleteFunc(p.stays[thing], func(s Stay) bool {
			passedInFalling := !s.Held && !s.jumped && float64(s.To-s.From) < fallSeconds*j.FPS
			return passedInFalling && s.From > 0 && s.To < j.Frames-1
		}))
	}
	return p, nil
}

func (p *History) changed(scene *world.Scene, before, now world.State) bool {
	for thing := range now.Things {
		if thing != now.Robot.Holding && before.Things[thing] != now.Things[thing] {
			return true
		}
	}
	return before.Robot.Holding != now.Robot.Holding || before.Robot.Pressing != now.Robot.Pressing ||
		before.Robot.At != now.Robot.At && scene.House.RoomAt(now.Robot.At) != p.Rooms[len(p.Rooms)-1].To
}

func (p *History) note(scene *world.Scene, before, now world.State, frame int, jump float64) {
	for thing, stays := range p.stays {
		held, wasHeld := now.Robot.Holding == thing, before.Robot.Holding == thing
		if held == wasHeld && (held || before.Things[thing] == now.Things[thing]) {
			continue
		}
		last := &stays[len(stays)-1]
		if rest := scene.Rest(now, thing); rest != last.Rest {
			jumped := !held && !wasHeld && now.Things[thing].At.Sub(before.Things[thing].At).Len() > jump
			end := last.To
			last.To = frame - 1
			p.stays[thing] = append(stays, Stay{Rest: rest, Thing: thing, From: frame, To: end, jumped: jumped})
		}
	}
	if now.Robot.Pressing != before.Robot.Pressing && now.Robot.Pressing != world.None {
		p.Presses = append(p.Presses, Change{frame, now.Robot.Pressing})
	}
	if before.Robot.At != now.Robot.At {
		if room := scene.House.RoomAt(now.Robot.At); room != p.Rooms[len(p.Rooms)-1].To {
			p.Rooms = append(p.Rooms, Change{frame, room})
		}
	}
}

func merge(stays []Stay) []Stay {
	var merged []Stay
	for _, s := range stays {
		if n := len(merged); n > 0 && merged[n-1].Rest == s.Rest {
			merged[n-1].To = s.To
		} else {
			merged = append(merged, s)
		}
	}
	return merged
}

// Until lists a thing's stays that began by a frame, leaving out the gripper unless it is still there.
func (p *History) Until(thing, frame int) []Stay {
	var stays []Stay
	for _, s := range p.stays[thing] {
		if s.From <= frame && (!s.Held || s.To >= frame) {
			stays = append(stays, s)
		}
	}
	if len(stays) == 0 {
		return p.stays[thing][:1]
	}
	return stays
}

// At is where a thing was at a frame.
func (p *History) At(thing, frame int) Stay {
	stays := p.Until(thing, frame)
	return stays[len(stays)-1]
}

// carried tells whether the robot held a thing at some time between two frames.
func (p *History) carried(thing, from, to int) bool {
	return slices.ContainsFunc(p.stays[thing], func(s Stay) bool { return s.Held && from <= s.From && s.From <= to })
}
