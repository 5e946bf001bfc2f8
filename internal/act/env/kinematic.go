package env

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"

	"rrbench/internal/act/skill"
	"rrbench/internal/core/fact"
	"rrbench/internal/core/journal"
	"rrbench/internal/data/recording"
	"rrbench/internal/sim/render"
	"rrbench/internal/sim/world"
)

// Kinematic is the built-in environment: the world and the skills that made the recordings.
type Kinematic struct {
	open     func(Start) (recording.Recording, error)
	start    Start
	world    *world.World
	renderer *render.Renderer
	// at is the piece that the robot last drove to, and beside the thing. Of several others that
	// the same words fit, it takes the one that it has visited, lifted or opened least.
	at, beside              int
	pieceVisits, roomVisits []int
	lifts, presses          []int
	attempts                int
}

// NewKinematic makes an environment that gets its recordings from open.
func NewKinematic(open func(Start) (recording.Recording, error)) *Kinematic {
	return &Kinematic{open: open}
}

// errNoReset is the error for any call that comes before a reset.
var errNoReset = errors.New("the environment must be reset first")

// Reset implements Env.
func (k *Kinematic) Reset(_ context.Context, start Start) error {
	k.world = nil
	if start.Policy != Perfect && start.Policy != Measured {
		return fmt.Errorf("unknown policy %q", start.Policy)
	}
	rec, err := k.open(start)
	if err != nil {
		return err
	}
	scene, err := rec.Scene()
	if err != nil {
		return err
	}
	state, err := rec.State(start.Frame)
	if err != nil {
		return err
	}
	*k = Kinematic{
		open: k.open, start: start, world: world.Alone(scene, state, uint64(start.Seed)), renderer: render.New(scene),
		at: world.None, beside: world.None,
		pieceVisits: make([]int, len(scene.House.Furniture)), roomVisits: make([]int, len(scene.House.Rooms)),
		lifts: make([]int, len(scene.Things)), presses: make([]int, len(scene.Things)),
	}
	k.roomVisits[k.world.Room()]++
	return nil
}

// Observe implements Env.
func (k *Kinematic) Observe(_ context.Context, camera string) (View, error) {
	if k.world == nil {
		return View{}, errNoReset
	}
	if !slices.Contains([]string{journal.Exo1, journal.Exo2, journal.Wrist}, camera) {
		return View{}, fmt.Errorf("there is no camera %q", camera)
	}
	scene, state, renderer := k.world.Scene(), k.world.State(), k.renderer
	return View{
		Key:  keyOf(fmt.Appendf(nil, "%s %.4f %v", k.start.Context, state.Things, []any{state.Robot, state.Open, state.Ajar, state.Hour})),
		JPEG: func() ([]byte, error) { return renderer.JPEG(state, camera), nil },
		Sight: func() (fact.Sight, error) {
			return recording.SightOf(scene, state, renderer.Coverage(state, camera)), nil
		},
	}, nil
}

func keyOf(content []byte) string { return fmt.Sprintf("%.10x", sha256.Sum256(content)) }

// State implements Env.
func (k *Kinematic) State(context.Context) (State, error) {
	if k.world == nil {
		return State{}, errNoReset
	}
	w := k.world
	scene, now, room := w.Scene(), w.State(), w.Room()
	s := State{Steps: w.Frame(), Driven: new(w.Driven()), Room: scene.House.Rooms[room].Name(), Furniture: k.furniture(), Entered: []string{}}
	for _, e := range scene.Describe(w.Events()) {
		if e.Action == journal.Enter {
			s.Entered = append(s.Entered, e.Where.Room)
		}
	}
	for i, thing := range scene.Things {
		rest := scene.Rest(now, i)
		s.Things = append(s.Things, Thing{
			Thing: thing, Spot: scene.Spot(rest), Held: rest.Held, InReach: rest.Held || k.exposed(i) && w.InReach(i) == nil,
			Contained: now.Container(i) != world.None, Away: rest.Away, Presses: k.presses[i],
		})
	}
	return s, nil
}

func (k *Kinematic) furniture() (spots []journal.Spot) {
	scene := k.world.Scene()
	for i, p := range scene.House.Furniture {
		if !p.Fixture {
			spots = append(spots, scene.Spot(scene.On(i)))
		}
	}
	return spots
}

// Do implements Env.
func (k *Kinematic) Do(_ context.Context, c skill.Command) (skill.Outcome, error) {
	if k.world == nil {
		return skill.Outcome{}, errNoReset
	}
	switch c.Skill {
	case skill.Navigate:
		return k.navigate(c), nil
	case skill.Pick:
		return k.pick(c.Object), nil
	case skill.Place:
		return k.place(c.Surface), nil
	case skill.Open, skill.Close:
		if c.Object != "" {
			return k.moveLid(c), nil
		}
		return k.slide(c), nil
	case skill.Press:
		return k.press(c.Object), nil
	}
	return skill.Outcome{}, fmt.Errorf("there is no skill %q", c.Skill)
}

// Recorded implements Recorder.
func (k *Kinematic) Recorded() (*world.Timeline, []journal.Event) {
	return k.world.Timeline(), k.world.Scene().Describe(k.world.Events())
}

func outcome(result skill.Result, format string, args ...any) skill.Outcome {
	return skill.Outcome{Result: result, Message: fmt.Sprintf(format, args...)}
}
