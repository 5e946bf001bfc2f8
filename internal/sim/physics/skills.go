package physics

import (
	"context"
	"fmt"

	"github.com/go-gl/mathgl/mgl64"

	"rrbench/internal/core/vocab"
	"rrbench/internal/sim/shape"
	"rrbench/internal/sim/world"
)

// Drive takes the base through some planned robots, one a frame. It stops if the load slips.
func (s *Simulator) Drive(ctx context.Context, planned []world.Robot) (worked bool, err error) {
	j := s.alone("drive")
	for _, r := range planned {
		j.Path = append(j.Path, mgl64.Vec3{r.At[0], r.At[1], r.Yaw})
	}
	worked, err = s.run(ctx, j, planned)
	if worked || err != nil {
		return worked, err
	}
	_, err = s.run(ctx, s.at("settle", s.world.State().Things[j.Thing].Ground()), nil)
	return false, err
}

// Settle leaves the whole house to gravity for two seconds.
func (s *Simulator) Settle(ctx context.Context) error {
	_, err := s.run(ctx, s.among("settle", everywhere, func(int, world.Rest) bool { return true }), nil)
	return err
}

// Pick lifts a thing.
func (s *Simulator) Pick(ctx context.Context, thing int) (worked bool, err error) {
	w := s.world
	container, was := w.Container(thing), w.State().Things[thing].At
	j := s.at("pick", w.State().Things[thing].Ground())
	j.Thing = thing
	if container != world.None {
		s.unpack(&j, thing, container)
	}
	worked, err = s.attempt(ctx, j, "pick up the %s", w.Scene().Things[thing])
	const jostled = 0.08
	if container != world.None && w.State().Things[thing].At.Sub(was).Len() < jostled {
		w.PutBack(thing, container)
	}
	return worked, err
}

// Place sets the held thing down at a pose, which is at some rest. It may come to lie elsewhere.
func (s *Simulator) Place(ctx context.Context, to world.Pose, rest world.Rest) (worked bool, err error) {
	j, scene := s.at("place", to.Ground()), s.world.Scene()
	j.To = append(to.At[:], to.Yaw)
	on := "on"
	if rest.Inside {
		j.find(j.Thing).Inside, on = rest.Piece, "in"
	}
	return s.attempt(ctx, j, "put the %s %s the %s", scene.Things[j.Thing], on, surface(scene, rest.Piece))
}

func surface(scene *world.Scene, piece int) string {
	if piece == world.None {
		return vocab.Floor
	}
	return scene.House.Furniture[piece].Name
}

// Slide pulls a drawer open, or pushes it shut.
func (s *Simulator) Slide(ctx context.Context, piece int, open bool) (worked bool, err error) {
	w := s.world
	j := s.among("slide", houseRange, func(thing int, rest world.Rest) bool {
		onFloor := rest.Piece == world.None && w.Distance(w.State().Things[thing].Ground(), piece) < houseRange
		return rest.Piece == piece && rest.Inside || onFloor
	})
	verb, goal := "close", 0.0
	if open {
		verb, goal = "open", 1
	}
	j.Piece, j.To = piece, []float64{goal}
	what := surface(w.Scene(), piece)
	if what != "fridge" {
		what = "drawer of the " + what
	}
	return s.attempt(ctx, j, "%s the %s", verb, what)
}

// Press pushes an appliance's button.
func (s *Simulator) Press(ctx context.Context, thing int) (worked bool, err error) {
	scene := s.world.Scene()
	j := s.touch(thing, *scene.Item(thing).Button)
	// A hull would cover the button of a lamp.
	j.find(thing).Solids = append(solids(s.shapes.things[thing], mgl64.Ident4()), solids(shape.Model(scene.Things[thing].Category+"/idle"), mgl64.Ident4())...)
	return s.attempt(ctx, j, "press the button of the %s", scene.Things[thing])
}

// MoveLid touches the top of a container, at which its lid opens or shuts.
func (s *Simulator) MoveLid(ctx context.Context, container int, open bool) (worked bool, err error) {
	verb, ajar := "close", world.None
	if open {
		verb, ajar = "open", container
	}
	j := s.touch(container, mgl64.Vec3{0, 0, s.shapes.things[container].Max.Z()})
	worked, err = s.attempt(ctx, j, "%s the %s", verb, s.world.Scene().Things[container])
	if worked {
		s.world.SetLid(ajar)
	}
	return worked, err
}

func (s *Simulator) touch(thing int, at mgl64.Vec3) job {
	j := s.at("press", s.world.State().Things[thing].Ground())
	j.Thing, j.To = thing, at[:]
	return j
}

// attempt gives a job to the policy, with the instruction that a learned one gets.
func (s *Simulator) attempt(ctx context.Context, j job, instruction string, words ...any) (worked bool, err error) {
	j.Server, j.Instruction = s.Server, fmt.Sprintf(instruction, words...)
	worked, err = s.run(ctx, j, nil)
	s.failed++
	if worked {
		s.failed = 0
	}
	return worked, err
}
