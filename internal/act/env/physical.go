package env

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"rrbench/internal/act/skill"
	"rrbench/internal/core/journal"
	"rrbench/internal/sim/physics"
	"rrbench/internal/sim/world"
)

// Physical is the built-in world under physics. The kinematic robot grounds each command and finds
// its paths and spots. What it did is then taken back, and the simulator's robot tries the same.
type Physical struct {
	*Kinematic
	simulator *physics.Simulator
}

// NewPhysical starts nothing yet.
func NewPhysical(k *Kinematic, settings physics.Settings) *Physical {
	return &Physical{k, &physics.Simulator{Settings: settings}}
}

// Close ends the simulator.
func (p *Physical) Close() { p.simulator.Close() }

// Running is false after the simulator or its policy server has broken off.
func (p *Physical) Running() bool { return p.simulator.Running() }

// Reset implements Env.
func (p *Physical) Reset(ctx context.Context, start Start) error {
	start.Policy = Perfect
	if err := cmp.Or(ctx.Err(), p.Kinematic.Reset(ctx, start)); err != nil {
		return err
	}
	return p.simulator.Begin(ctx, p.world, p.renderer)
}

// Observe implements Env.
func (p *Physical) Observe(ctx context.Context, camera string) (View, error) {
	view, err := p.Kinematic.Observe(ctx, camera)
	if err == nil {
		state := p.world.State()
		view.Key = keyOf(fmt.Appendf(nil, "%s %.4f %v", view.Key, state.Arm, state.Turns))
	}
	return view, err
}

// Do implements Env.
func (p *Physical) Do(ctx context.Context, c skill.Command) (skill.Outcome, error) {
	if p.world == nil || !p.Running() {
		return skill.Outcome{}, errNoReset
	}
	before, lifts, presses := p.world.Clone(), slices.Clone(p.lifts), slices.Clone(p.presses)
	meant, err := p.Kinematic.Do(ctx, c)
	if err != nil {
		return meant, err
	}
	lid := p.world.Lid()
	plan := p.world.Rewind(before)
	var deeds []world.Event
	for _, e := range plan.Events[len(p.world.Events()):] {
		if e.Action != journal.Enter {
			deeds = append(deeds, e)
		}
	}
	if was := p.world.Lid(); lid != was {
		deeds = append(deeds, lidEvent(plan, was, lid))
	}

	frame, held := p.world.Frame(), p.world.Robot().Holding
	for _, deed := range append(deeds, world.Event{Frame: plan.Frames - 1}) {
		worked, err := p.drive(ctx, plan, frame, deed.Frame)
		if worked && deed.Action != "" {
			worked, err = p.try(ctx, plan, deed)
		}
		if err != nil {
			return skill.Outcome{}, err
		}
		if !worked {
			p.lifts, p.presses = lifts, presses
			return p.failure(deed, held), nil
		}
		frame, held = deed.Frame, p.world.Robot().Holding
	}
	return meant, nil
}

// lidEvent stands for a lid's move, which is no event of the world.
func lidEvent(plan *world.Timeline, was, now int) world.Event {
	if now == world.None {
		return world.Event{Frame: plan.Frames - 1, Action: journal.Close, Thing: was}
	}
	return world.Event{Frame: plan.Frames - 1, Action: journal.Open, Thing: now}
}

// drive follows a stretch of a plan, without the frames in which only its hand moves.
func (p *Physical) drive(ctx context.Context, plan *world.Timeline, from, to int) (worked bool, err error) {
	var path []world.Robot
	for frame := from + 1; frame <= to; frame++ {
		was, now := plan.RobotAt(frame-1), plan.RobotAt(frame)
		if now.At != was.At || now.Yaw != was.Yaw || now.Gaze != was.Gaze {
			path = append(path, now)
		}
	}
	if len(path) == 0 {
		return true, nil
	}
	return p.simulator.Drive(ctx, path)
}

func (p *Physical) try(ctx context.Context, plan *world.Timeline, deed world.Event) (worked bool, err error) {
	switch s := p.simulator; {
	case deed.Action == journal.Pick:
		worked, err = s.Pick(ctx, deed.Thing)
	case deed.Action == journal.Place:
		worked, err = s.Place(ctx, plan.At(deed.Frame).Things[deed.Thing], deed.Where)
	case deed.Action == journal.Press:
		worked, err = s.Press(ctx, deed.Thing)
	case deed.Thing != world.None:
		return s.MoveLid(ctx, deed.Thing, deed.Action == journal.Open)
	default:
		worked, err = s.Slide(ctx, deed.Where.Piece, deed.Action == journal.Open)
	}
	if worked {
		p.world.Note(deed)
	}
	return worked, err
}

// failure tells what came of an attempt, before which the robot held some thing or none.
func (p *Physical) failure(deed world.Event, held int) skill.Outcome {
	w, scene := p.world, p.world.Scene()
	switch {
	case held != world.None && w.Robot().Holding == world.None:
		p.at, p.beside = world.None, held
		w.Note(world.Event{Action: journal.Drop, Actor: world.TheRobot, Thing: held})
		spot := scene.Spot(w.Rest(held))
		return outcome(skill.Failed, "You dropped the %s, and it came to rest at the %s in the %s.", scene.Things[held], spot.Surface, spot.Room)
	case deed.Action == journal.Place:
		return outcome(skill.Failed, "You still hold the %s.", scene.Things[held])
	case deed.Thing == world.None:
		return outcome(skill.Failed, "The %s did not %s fully.", scene.Spot(deed.Where).Surface, deed.Action)
	case deed.Action != journal.Pick:
		return outcome(skill.Failed, "The gripper failed to %s the %s.", deed.Action, scene.Things[deed.Thing])
	case w.InReach(deed.Thing) == nil:
		p.beside = deed.Thing
		return outcome(skill.Failed, "The gripper missed the %s, which is still within reach.", scene.Things[deed.Thing])
	}
	spot := scene.Spot(w.Rest(deed.Thing))
	return outcome(skill.Failed, "The gripper missed the %s, and it came to rest at the %s in the %s.", scene.Things[deed.Thing], spot.Surface, spot.Room)
}
