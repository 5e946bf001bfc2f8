package world

import (
	"errors"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/paulmach/orb"
	"github.com/paulmach/orb/planar"

	"rrbench/internal/core/journal"
	"rrbench/internal/sim/house"
	"rrbench/internal/sim/route"
)

// People come into the robot's view, do one thing, and leave, while it stands and watches.
// In between they are about the house, where no camera sees them.

const (
	walkSpeed   = 1.0 // metres a second
	reachFrames = 20
	// bodyRadius takes in a person's arms, and what they carry.
	bodyRadius = 0.45
)

var (
	handAtSide = mgl64.Vec4{0.05, -0.24, 0.8}
	handAhead  = mgl64.Vec4{0.36, -0.08, 1.02}
)

var errNoStance = errors.New("a person has nowhere to stand in view")

// Holds is the thing that a person holds, or None.
func (w *World) Holds(person int) int { return w.timeline.People[person].Contact.step(w.Frame()) }

// Fetch has a person pick a thing up where no camera sees it.
func (w *World) Fetch(person, thing int) {
	w.Wait(1)
	w.grip(person, thing)
}

// Leave has a person put down what they hold where no camera sees it.
func (w *World) Leave(person int, target Target) error {
	thing := w.Holds(person)
	pose, err := w.find(thing, target, w.others(thing))
	if err == nil {
		w.Wait(1)
		w.release(person, pose, target)
	}
	return err
}

// Take has a person come, lift a thing, hold it over its place for some frames, and carry it off.
func (w *World) Take(person, thing, frames int) error {
	at := w.pose(thing).At
	return w.visit(person, at, w.Rest(thing), frames, func() {
		grasp := at.Add(mgl64.Vec3{0, 0, w.graspHeight(thing)})
		w.reach(person, grasp)
		w.grip(person, thing)
		w.reach(person, grasp.Add(mgl64.Vec3{0, 0, hover}))
		w.Wait(frames)
	})
}

// Bring has a person come, hold their thing over a target for some frames, put it down and go.
// A container stays open for as long again.
func (w *World) Bring(person int, target Target, frames int) (err error) {
	const tries = 4
	thing := w.Holds(person)
	for range tries {
		var pose Pose
		if pose, err = w.find(thing, target, w.others(thing)); err != nil {
			return err
		}
		err = w.visit(person, pose.At, w.scene.under(pose.At, w.timeline.open(w.Frame())), 0, func() {
			grasp := pose.At.Add(mgl64.Vec3{0, 0, w.graspHeight(thing)})
			lidded := target.Into != nil && w.item(*target.Into).Lidded
			if lidded {
				w.SetLid(*target.Into)
			}
			w.reach(person, grasp.Add(mgl64.Vec3{0, 0, hover}))
			w.Wait(frames)
			w.reach(person, grasp)
			w.release(person, pose, target)
			if lidded {
				w.relax(person)
				w.Wait(frames)
				w.SetLid(None)
			}
		})
		if err == nil {
			break
		}
	}
	return err
}

// Push has a person come and hold an appliance's button down for some frames.
func (w *World) Push(person, thing, frames int) error {
	pose, body := w.pose(thing), &w.timeline.People[person]
	return w.visit(person, pose.At, w.Rest(thing), frames, func() {
		w.reach(person, pose.At.Add(mgl64.Rotate3DZ(pose.Yaw).Mul3x1(*w.item(thing).Button)))
		body.Contact = append(body.Contact, contactKey(w.Frame(), None, thing, 0))
		w.note(Event{Action: journal.Press, Actor: person, Thing: thing, Where: w.Rest(thing)})
		w.Wait(frames)
		body.Contact = append(body.Contact, contactKey(w.Frame(), None, None, 0))
	})
}

// Pass has a person come up to a piece, stand there for some frames, and go.
func (w *World) Pass(person, piece, frames int) error {
	block := w.scene.House.Furniture[piece].Blocks[0]
	front := raised(block.Point(orb.Point{block.Depth / 3, 0}), block.Height)
	return w.visit(person, front, w.scene.On(piece), 0, func() { w.Wait(frames) })
}

// visit walks a person in to work at a point, and out again. The work starts after some frames at the soonest.
func (w *World) visit(person int, at mgl64.Vec3, rest Rest, soonest int, work func()) error {
	path := w.wayOut(at, rest)
	if path == nil {
		return errNoStance
	}
	return w.Watch(func() error {
		body, start := &w.timeline.People[person], w.Frame()
		in := slices.Clone(path)
		slices.Reverse(in)
		w.relax(person)
		body.Base.glide(w.Frame(), w.Frame(), mgl64.Vec4{in[0][0], in[0][1], route.Bearing(in[0], in[1]), 1})
		w.walk(body, in)
		w.stride(body, path[0], route.Bearing(path[0], flat(at)))
		w.Wait(start + soonest - 2*reachFrames - w.Frame())
		work()
		w.relax(person)
		w.walk(body, path)
		gone := body.Base.at(w.Frame())
		gone[3] = 0
		body.Base.glide(w.Frame(), w.Frame(), gone)
		return nil
	})
}

// wayOut finds where a person can work at a point, in view and without hiding it, and the way from there out of sight.
func (w *World) wayOut(at mgl64.Vec3, rest Rest) []orb.Point {
	const inView, aside, personalSpace = 0.47, 0.4, 0.6
	r, work := w.Robot(), flat(at)
	if r.offAxis(work) > inView-0.08 {
		return nil
	}
	clutter := append(w.clutter(), route.NewBox(r.At, r.Yaw, 2*house.RobotRadius+0.2, 2*house.RobotRadius+0.2))
	on, toRobot, side := w.levelAt(rest, work), route.Bearing(work, r.At), float64(1-2*w.oneOf(2))
	for _, distance := range []float64{0.55, 0.7, 0.85} {
		for _, turn := range []float64{1.5, -1.5, 1.2, -1.2, 2, -2, 0.9, -0.9, 0.7, -0.7, 0.55, -0.55, 2.6, -2.6} {
			direction := toRobot + side*turn
			p := onGrid(route.Toward(work, direction, distance))
			hides := math.Abs(turn) < math.Pi/2 && distance*math.Abs(math.Sin(turn)) < aside
			if hides || r.offAxis(p) > inView || planar.Distance(p, r.At) < personalSpace ||
				math.Abs(route.Turn(on.block.Yaw, direction)) > on.spread+0.45 ||
				w.walls.Cross(p, work) || w.walls.Cross(p, r.At) || !w.routes.Reaches(p) || !w.routes.Clear(p, p, clutter) {
				continue
			}
			return w.pathOutOfSight(p, clutter)
		}
	}
	return nil
}

func (w *World) pathOutOfSight(from orb.Point, clutter route.Boxes) []orb.Point {
	const step = 0.4
	points := w.standpoints[(w.Room()+1+w.oneOf(max(len(w.standpoints)-1, 1)))%len(w.standpoints)]
	if len(points) == 0 {
		return nil
	}
	path := w.routes.Path(from, points[0], clutter)
	for i := 1; i < len(path); i++ {
		length := planar.Distance(path[i-1], path[i])
		for gone := step; gone < length+step; gone += step {
			if p := route.Between(path[i-1], path[i], min(gone/length, 1)); w.hidden(p, bodyRadius) {
				return append(path[:i], onGrid(p))
			}
		}
	}
	return nil
}

func (w *World) walk(body *Body, path []orb.Point) {
	for i := 1; i < len(path); i++ {
		heading := route.Bearing(path[i-1], path[i])
		if i == 1 || planar.Distance(path[i-1], path[i]) > 0.5 {
			w.stride(body, path[i-1], heading)
		}
		w.stride(body, path[i], heading)
	}
}

func (w *World) stride(body *Body, to orb.Point, yaw float64) {
	const turnRate = 4 // radians a second
	start, now := w.Frame(), body.Base.at(w.Frame())
	turn := route.Turn(now[2], yaw)
	w.Wait(1 + int(FPS*max(planar.Distance(flat(now.Vec3()), to)/walkSpeed, math.Abs(turn)/turnRate)))
	body.Base.glide(start, w.Frame(), mgl64.Vec4{to[0], to[1], now[2] + turn, 1})
}

func (w *World) reach(person int, to mgl64.Vec3) {
	body := &w.timeline.People[person]
	body.Hand.glide(w.Frame(), w.Frame()+reachFrames, body.at(w.Frame()).Local(to).Vec4(0))
	w.Wait(reachFrames)
}

// relax lets a person's hand hang, or carry its thing before them.
func (w *World) relax(person int) {
	hand := handAtSide
	if w.Holds(person) != None {
		hand = handAhead
	}
	w.timeline.People[person].Hand.glide(w.Frame(), w.Frame()+reachFrames, hand)
	w.Wait(reachFrames)
}

func (w *World) grip(person, thing int) {
	body, from := &w.timeline.People[person], w.Rest(thing)
	w.takeOut(thing)
	body.Contact = append(body.Contact, contactKey(w.Frame(), thing, None, w.graspHeight(thing)))
	w.note(Event{Action: journal.Pick, Actor: person, Thing: thing, Where: from})
}

func (w *World) release(person int, pose Pose, target Target) {
	body, thing := &w.timeline.People[person], w.Holds(person)
	body.Contact = append(body.Contact, contactKey(w.Frame(), None, None, 0))
	w.lay(thing, pose, target)
	w.note(Event{Action: journal.Place, Actor: person, Thing: thing, Where: w.Rest(thing), Into: target.Into})
}
