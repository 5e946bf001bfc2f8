package env

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/paulmach/orb/planar"

	"rrbench/internal/act/skill"
	"rrbench/internal/core/vocab"
	"rrbench/internal/sim/world"
)

// withinReach finds the thing that a free hand is to work on, or says why there is none.
func (k *Kinematic) withinReach(words string) (int, *skill.Outcome) {
	w := k.world
	if held := w.Robot().Holding; held != world.None {
		return world.None, new(outcome(skill.Refused, "You hold the %s; place it first.", w.Scene().Things[held]))
	}
	if k.beside != world.None && skill.Means(words, w.Scene().Things[k.beside]) && k.exposed(k.beside) && w.InReach(k.beside) == nil {
		return k.beside, nil
	}
	thing, ok := k.find(words, func(thing int, _ world.Rest) bool { return w.InReach(thing) == nil })
	if !ok {
		return world.None, new(outcome(skill.Refused, "No %s is within reach (%g m); navigate first.", words, world.Reach))
	}
	return thing, nil
}

func (k *Kinematic) pick(words string) skill.Outcome {
	w := k.world
	thing, refusal := k.withinReach(words)
	if refusal != nil {
		return *refusal
	}
	name := w.Scene().Things[thing]
	attempt, o := w.Pick, outcome(skill.OK, "You hold the %s.", name)
	if !k.grasps(planar.Distance(w.Robot().At, w.State().Things[thing].Ground())) {
		attempt, o = w.Fumble, outcome(skill.Failed, "The gripper missed the %s, which is still within reach.", name)
	}
	if err := attempt(thing); err != nil {
		return outcome(skill.Blocked, "You cannot pick up the %s: %v.", name, err)
	}
	if o.Result == skill.OK {
		k.lifts[thing]++
		k.beside = world.None
	}
	return o
}

// grasps draws whether one attempt works, which depends on nothing but the seed and the attempt's number.
func (k *Kinematic) grasps(distance float64) bool {
	const near, nearRate, farRate = 0.5, 0.12, 0.08
	k.attempts++
	var seed [32]byte
	copy(seed[:], fmt.Sprint(k.start.Seed, " ", k.attempts))
	draw := rand.New(rand.NewChaCha8(seed)).Float64()
	return k.start.Policy == Perfect || draw < farRate || distance < near && draw < nearRate
}

func (k *Kinematic) press(words string) skill.Outcome {
	w := k.world
	thing, refusal := k.withinReach(words)
	if refusal != nil {
		return *refusal
	}
	if err := w.Press(thing); err != nil {
		return outcome(skill.Refused, "You cannot press the %s: %v.", words, err)
	}
	w.Wait(world.FPS / 2)
	w.Release()
	k.presses[thing]++
	return outcome(skill.OK, "You pressed the button of the %s.", w.Scene().Things[thing])
}

// standingAt finds the piece of a name that the robot stands at, or says why there is none.
func (k *Kinematic) standingAt(surface string) (int, *skill.Outcome) {
	w := k.world
	pieces := k.named(surface, w.Room())
	if len(pieces) == 0 {
		room := w.Scene().House.Rooms[w.Room()].Name()
		return world.None, new(outcome(skill.Refused, "There is no %s here. %s", surface, Holds(k.furniture(), room)))
	}
	if slices.Contains(pieces, k.at) {
		return k.at, nil
	}
	for _, piece := range pieces {
		if w.Distance(w.Robot().At, piece) <= world.Reach {
			return piece, nil
		}
	}
	return world.None, new(outcome(skill.Refused, "The %s is out of reach; navigate first.", surface))
}

func (k *Kinematic) place(surface string) skill.Outcome {
	w := k.world
	held := w.Robot().Holding
	if held == world.None {
		return outcome(skill.Refused, "You hold nothing.")
	}
	target := world.Target{Piece: world.None, Room: w.Room(), Pile: true}
	if surface != vocab.Floor {
		var refusal *skill.Outcome
		target.Piece, refusal = k.standingAt(surface)
		if refusal != nil {
			return *refusal
		}
		onTop := w.Fits(held, target)
		target.Inside = w.Opens(target.Piece) && (!onTop || w.State().Open[target.Piece] == 1)
		if target.Inside && onTop {
			target.Inside = w.Fits(held, world.Target{Piece: target.Piece, Inside: true})
		}
	}
	name := w.Scene().Things[held]
	switch err := w.Place(target); {
	case errors.Is(err, world.ErrShut):
		return outcome(skill.Shut, "The %s is shut; open it first.", surface)
	case err != nil:
		return outcome(skill.Blocked, "You cannot put the %s there: %v.", name, err)
	}
	k.at = target.Piece
	return outcome(skill.OK, "You put the %s down at the %s.", name, surface)
}

func (k *Kinematic) slide(c skill.Command) skill.Outcome {
	w := k.world
	piece, refusal := k.standingAt(c.Surface)
	if refusal != nil {
		return *refusal
	}
	move, state := w.Open, "open"
	if c.Skill == skill.Close {
		move, state = w.Close, "shut"
	}
	switch err := move(piece); {
	case errors.Is(err, world.ErrNoDrawer):
		return outcome(skill.Refused, "The %s does not open.", c.Surface)
	case err != nil:
		return outcome(skill.Blocked, "You cannot %s the %s: %v.", c.Skill, c.Surface, err)
	}
	k.at = piece
	return arrived(outcome(skill.OK, "The %s is %s.", c.Surface, state), "piece", piece, 1)
}

// moveLid opens or shuts a container on the piece that the robot stands at.
func (k *Kinematic) moveLid(c skill.Command) skill.Outcome {
	w, open := k.world, c.Skill == skill.Open
	piece, refusal := k.standingAt(c.Surface)
	if refusal != nil {
		return *refusal
	}
	container, ok := k.find(c.Object, func(thing int, rest world.Rest) bool { return rest.Piece == piece && w.Scene().Item(thing).Lidded })
	switch {
	case w.Robot().Holding != world.None:
		return outcome(skill.Refused, "A lid takes a free hand; place what you hold first.")
	case !ok:
		return outcome(skill.Refused, "No %s with a lid is at the %s.", c.Object, c.Surface)
	}
	name, state := w.Scene().Things[container], "shut"
	err := w.Try(func() error { return w.GoToThing(container) }, func() error { return w.MoveLid(container, open) })
	if err != nil {
		return outcome(skill.Blocked, "You cannot %s the %s: %v.", c.Skill, name, err)
	}
	if open {
		state = "open"
		k.lifts[container]++
	}
	k.at = piece
	return arrived(outcome(skill.OK, "The %s is %s.", name, state), "thing", container, 1)
}
