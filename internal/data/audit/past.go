package audit

import (
	"slices"

	"rrbench/internal/data/recording"
	"rrbench/internal/sim/world"
)

// past is what happened in a recording, measured from its states alone.
type past struct {
	first world.State
	// stays lists, for each thing in order, where it rested or was held.
	stays [][]stay
	// presses lists each press of a thing, and rooms each room that the robot came into.
	presses, rooms []change
}

// stay is a stretch of frames that a thing spent in one place.
type stay struct {
	world.Rest
	thing    int
	from, to int
	// jumped says that it got there between one frame and the next, so nobody carried it.
	jumped bool
}

type change struct{ frame, to int }

const (
	// Nothing that matters lasts less than a stride, and changes are then found to the frame.
	strideSeconds = 0.2
	// Nothing falls as fast as this, in metres a second.
	jumpSpeed = 8.0
	// No fall lasts longer than this.
	fallSeconds = 0.7
)

func trace(rec recording.Recording, scene *world.Scene) (*past, error) {
	j := rec.Journal()
	before, err := rec.State(0)
	if err != nil {
		return nil, err
	}
	p := &past{first: before, stays: make([][]stay, len(scene.Things))}
	for thing := range scene.Things {
		p.stays[thing] = []stay{{Rest: scene.Rest(before, thing), thing: thing, to: j.Frames - 1}}
	}
	p.rooms = []change{{0, scene.House.RoomAt(before.Robot.At)}}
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
		p.stays[thing] = merge(slices.DeleteFunc(p.stays[thing], func(s stay) bool {
			passedInFalling := !s.Held && !s.jumped && float64(s.to-s.from) < fallSeconds*j.FPS
			return passedInFalling && s.from > 0 && s.to < j.Frames-1
		}))
	}
	return p, nil
}

func (p *past) changed(scene *world.Scene, before, now world.State) bool {
	for thing := range now.Things {
		if thing != now.Robot.Holding && before.Things[thing] != now.Things[thing] {
			return true
		}
	}
	return before.Robot.Holding != now.Robot.Holding || before.Robot.Pressing != now.Robot.Pressing ||
		before.Robot.At != now.Robot.At && scene.House.RoomAt(now.Robot.At) != p.rooms[len(p.rooms)-1].to
}

func (p *past) note(scene *world.Scene, before, now world.State, frame int, jump float64) {
	for thing, stays := range p.stays {
		held, wasHeld := now.Robot.Holding == thing, before.Robot.Holding == thing
		if held == wasHeld && (held || before.Things[thing] == now.Things[thing]) {
			continue
		}
		last := &stays[len(stays)-1]
		if rest := scene.Rest(now, thing); rest != last.Rest {
			jumped := !held && !wasHeld && now.Things[thing].At.Sub(before.Things[thing].At).Len() > jump
			end := last.to
			last.to = frame - 1
			p.stays[thing] = append(stays, stay{Rest: rest, thing: thing, from: frame, to: end, jumped: jumped})
		}
	}
	if now.Robot.Pressing != before.Robot.Pressing && now.Robot.Pressing != world.None {
		p.presses = append(p.presses, change{frame, now.Robot.Pressing})
	}
	if before.Robot.At != now.Robot.At {
		if room := scene.House.RoomAt(now.Robot.At); room != p.rooms[len(p.rooms)-1].to {
			p.rooms = append(p.rooms, change{frame, room})
		}
	}
}

func merge(stays []stay) []stay {
	var merged []stay
	for _, s := range stays {
		if n := len(merged); n > 0 && merged[n-1].Rest == s.Rest {
			merged[n-1].to = s.to
		} else {
			merged = append(merged, s)
		}
	}
	return merged
}

// until lists a thing's stays that began by a frame, leaving out the gripper unless it is still there.
func (p *past) until(thing, frame int) []stay {
	var stays []stay
	for _, s := range p.stays[thing] {
		if s.from <= frame && (!s.Held || s.to >= frame) {
			stays = append(stays, s)
		}
	}
	if len(stays) == 0 {
		return p.stays[thing][:1]
	}
	return stays
}

// at is where a thing was at a frame.
func (p *past) at(thing, frame int) stay {
	stays := p.until(thing, frame)
	return stays[len(stays)-1]
}

// carried tells whether the robot held a thing at some time between two frames.
func (p *past) carried(thing, from, to int) bool {
	return slices.ContainsFunc(p.stays[thing], func(s stay) bool { return s.Held && from <= s.from && s.from <= to })
}
