// Package physics moves a world's robot in MuJoCo, through the Python package.
//
// Each skill is one job, which holds only what is near the work and starts from the world's state.
// The world then follows what the simulator says has moved, so it is drawn and replayed as any other.
package physics

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/paulmach/orb"

	"rrbench/internal/core/journal"
	"rrbench/internal/sim/render"
	"rrbench/internal/sim/world"
	"rrbench/internal/sys/child"
)

// KeyVariable holds the policy server's key, if it needs one.
const KeyVariable = "OPENPI_API_KEY"

// Settings say how to reach the simulator.
type Settings struct {
	// Python has the package with its mujoco extra.
	Python string
	// Server is the address of an openpi policy server. Without it, the scripted policy acts.
	Server string
	// Timeout is how long the server may take over one answer.
	Timeout time.Duration
}

// Simulator serves one world at a time. A skill tells whether it worked. An error is the
// simulator's or the server's own, after which it must begin again.
type Simulator struct {
	Settings
	process *child.Process

	world    *world.World
	renderer *render.Renderer
	shapes   shapes
	joints   joints
	// open is how far each drawer truly is.
	open []float64
	// failed counts the attempts since the last that worked.
	failed int
}

// Close ends the program.
func (s *Simulator) Close() {
	if s.process != nil {
		s.process.Close()
		s.process = nil
	}
}

// Running is false once the program has stopped.
func (s *Simulator) Running() bool { return s.process != nil }

// Begin takes over a world, and gives its robot the simulator's arm.
func (s *Simulator) Begin(ctx context.Context, w *world.World, renderer *render.Renderer) (err error) {
	if s.process == nil {
		const patience = 10 * time.Minute
		s.process, err = child.Start(child.Quote(s.Python)+" -P -m rrbench.physics", s.Timeout+patience, KeyVariable)
		if err != nil {
			return err
		}
	}
	r := w.Robot()
	s.world, s.renderer, s.shapes = w, renderer, shapesOf(w.Scene(), renderer, w.State())
	s.joints, s.open, s.failed = joints{r.At[0], r.At[1], r.Yaw}, w.State().Open, 0
	j := s.alone("begin")
	j.Server = s.Server
	_, err = s.run(ctx, j, nil)
	if err != nil && ctx.Err() == nil && !strings.Contains(err.Error(), "the policy server") {
		return fmt.Errorf("%w\nThis needs the Python package with the extra [mujoco], and for a policy server [openpi]; name its Python with --python", err)
	}
	return err
}

// run has the world follow a job. The cameras aim as the planned robots' do, one a frame, or else stay as they are.
func (s *Simulator) run(ctx context.Context, j job, planned []world.Robot) (worked bool, err error) {
	w := s.world
	start, planned := w.Frame(), append([]world.Robot{w.Robot()}, planned...)
	var message any = j
	for {
		a, err := s.call(ctx, message)
		if err != nil {
			s.Close()
			return false, err
		}
		for _, m := range a.Moments {
			r := planned[min(w.Frame()+m.Frames-start, len(planned)-1)]
			s.follow(m, r.Local(r.Gaze))
		}
		if !a.Look {
			s.hold(j.Thing, a.Holding)
			return a.Worked, nil
		}
		message = pictures{s.renderer.JPEG(w.State(), journal.Exo2), s.renderer.JPEG(w.State(), journal.Wrist)}
	}
}

func (s *Simulator) call(ctx context.Context, message any) (a answer, err error) {
	if _, infers := message.(pictures); infers {
		var stop func()
		ctx, stop = context.WithTimeoutCause(ctx, s.Timeout, fmt.Errorf("the policy server gave no answer within %s", s.Timeout))
		defer stop()
	}
	if err := s.process.Call(ctx, message, &a); err != nil {
		return a, cmp.Or(context.Cause(ctx), fmt.Errorf("the simulator %w", err))
	}
	return a, nil
}

func (s *Simulator) hold(thing int, holding bool) {
	if !holding {
		thing = world.None
	}
	s.world.Hold(thing)
}

func (s *Simulator) follow(m moment, gaze mgl64.Vec3) {
	s.joints = m.Joints
	r := world.Robot{At: orb.Point(m.Joints[:2]), Yaw: m.Joints[2], Hand: m.Hand.at(), Grip: m.Joints[11] + m.Joints[12]}
	r.Gaze = r.Point(gaze)
	followed := world.Moment{Frames: m.Frames, Robot: r, Things: map[int]world.Turned{}, Open: m.Open}
	followed.Arm.Turn = upright(-r.Yaw).Mul(m.Hand.turn())
	for i, joint := range m.Arm {
		followed.Arm.Joints[i] = r.Local(joint)
	}
	for thing, p := range m.Things {
		at := p.at().Sub(s.offset(thing, p.turn()))
		const onFloor = 0.002
		if at.Z() < onFloor {
			at[2] = 0
		}
		followed.Things[thing] = world.Turned{At: at, Turn: p.turn()}
	}
	for piece, open := range m.Open {
		s.open[piece], m.Open[piece] = open, nearly(open)
	}
	s.world.Follow(followed)
}

// nearly rounds off a drawer that is all but open or shut, since the world knows only those two.
func nearly(open float64) float64 {
	switch {
	case open > 0.9:
		return 1
	case open < 0.05:
		return 0
	}
	return open
}

// offset leads from where a thing rests to the origin of its mesh.
func (s *Simulator) offset(thing int, turn mgl64.Quat) mgl64.Vec3 {
	return s.shapes.things[thing].Resting(turn).Col(3).Vec3()
}

func upright(yaw float64) mgl64.Quat { return mgl64.QuatRotate(yaw, mgl64.Vec3{0, 0, 1}) }
