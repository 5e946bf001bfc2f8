package world

import (
	"iter"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/paulmach/orb"
	"github.com/paulmach/orb/planar"

	"rrbench/internal/sim/route"
)

// Distances from the work at which the robot stands, the best first.
var (
	workRanges = []float64{0.67, 0.58, 0.48, 0.38}
	viewRanges = []float64{1.05, 0.9, 1.2, 0.78, 0.67, 0.55, 0.42}
)

// focus is something to stand before.
type focus struct {
	at   mgl64.Vec3
	rest Rest
	// side is the direction from it in which the robot would best stand.
	side float64
}

func (w *World) focusOn(thing int) focus {
	pose := w.pose(thing)
	return focus{pose.At, w.Rest(thing), pose.Yaw}
}

// clutter is what blocks the floor just now: open drawers, and things lying there.
func (w *World) clutter() route.Boxes {
	var boxes route.Boxes
	for i, f := range w.pieces {
		if f.drawer != nil && w.openness(i) > 0 {
			boxes = append(boxes, f.drawer.sweep)
		}
	}
	for thing := range w.sizes {
		if pose := w.pose(thing); pose.At.Z() == 0 {
			boxes = append(boxes, w.footprint(thing, pose))
		}
	}
	return boxes
}

func (w *World) footprint(thing int, pose Pose) route.Box {
	return route.NewBox(flat(pose.At), pose.Yaw, w.sizes[thing].X(), w.sizes[thing].Y())
}

// stances yields the free places, in the focus's own room, from which the robot sees it, the best first.
func (w *World) stances(f focus, ranges []float64, clutter route.Boxes) iter.Seq[orb.Point] {
	const steps = 12
	centre := flat(f.at)
	on, avoid := w.levelAt(f.rest, centre), clutter.Grown(0.02)
	return func(yield func(orb.Point) bool) {
		for n := range 2 * steps {
			direction := f.side + float64((n+1)/2*(1-2*(n%2)))*math.Pi/steps
			if math.Abs(route.Turn(on.block.Yaw, direction)) > on.spread {
				continue
			}
			for _, distance := range ranges {
				p := onGrid(route.Toward(centre, direction, distance))
				if w.routes.Reaches(p) && w.routes.Clear(p, p, avoid) && w.scene.House.RoomAt(p) == f.rest.Room && w.sees(p, f) && !yield(p) {
					return
				}
			}
		}
	}
}

// workable tells whether there is a place from which to reach the focus.
func (w *World) workable(f focus, clutter route.Boxes) bool {
	for range w.stances(f, workRanges, clutter) {
		return true
	}
	return false
}

// sees tells whether no wall and no other furniture hides the focus from a robot at p that faces it.
func (w *World) sees(p orb.Point, f focus) bool {
	target := flat(f.at)
	camera := flat(Robot{At: p, Yaw: route.Bearing(p, target)}.Eye())
	if w.walls.Cross(camera, target) || w.scene.House.RoomAt(camera) != w.scene.House.RoomAt(p) {
		return false
	}
	for i, piece := range w.pieces {
		if i == f.rest.Piece || !piece.boxes.Cross(camera, target) {
			continue
		}
		for n, box := range piece.boxes {
			share, crosses := box.Exit(camera, target)
			if crosses && eye.Z()+share*(f.at.Z()-eye.Z()) < w.scene.House.Furniture[i].Blocks[n].Height {
				return false
			}
		}
	}
	return true
}

// InReach tells why the robot cannot touch a thing from where it stands, or nil if it can.
// What lies in a container is within reach if that is.
func (w *World) InReach(thing int) error {
	if container := w.Container(thing); container != None && w.InReach(container) == nil {
		return nil
	}
	f, at := w.focusOn(thing), w.Robot().At
	switch {
	case f.rest.Inside && w.openness(f.rest.Piece) < 1:
		return ErrShut
	case planar.Distance(at, flat(f.at)) > Reach || w.walls.Cross(at, flat(f.at)):
		return ErrOutOfReach
	}
	return nil
}

// framing is where to look so that both the focus and the furniture under it show.
func (w *World) framing(f focus) mgl64.Vec3 {
	const pull = 0.16
	aim := f.at.Add(mgl64.Vec3{0, 0, 0.06})
	if f.rest.Piece == None {
		return aim
	}
	block := w.levelAt(f.rest, flat(f.at)).block
	if toMiddle := raised(block.Centre, block.Height/2).Sub(aim); toMiddle.Len() > pull {
		aim = aim.Add(toMiddle.Normalize().Mul(pull))
	}
	return aim
}

// approach drives to the best stance that has a way to it.
func (w *World) approach(f focus, ranges []float64, gaze mgl64.Vec3) error {
	const patience = 6
	tries := 0
	for p := range w.stances(f, ranges, w.clutter()) {
		if w.drive(p, route.Bearing(p, flat(f.at)), &gaze) == nil {
			return nil
		}
		if tries++; tries == patience {
			break
		}
	}
	return ErrNoWay
}

// GoToThing stops beside a thing, within reach and looking at it. For one that is shut in, it
// stops before the drawer.
func (w *World) GoToThing(thing int) error {
	f := w.focusOn(thing)
	switch {
	case f.rest.Held:
		return nil
	case f.rest.Inside && w.openness(f.rest.Piece) < 1:
		return w.goToHandle(f.rest.Piece)
	}
	return w.approach(f, workRanges, w.framing(f))
}

// View stands back from things that lie together, so that exo1 shows them all and their furniture.
func (w *World) View(things ...int) error {
	f := w.focusOn(things[0])
	var sum, facing mgl64.Vec3
	for _, t := range things {
		pose := w.pose(t)
		sum, facing = sum.Add(pose.At), facing.Add(mgl64.Rotate3DZ(pose.Yaw).Col(0))
	}
	f.at, f.side = sum.Mul(1/float64(len(things))), math.Atan2(facing.Y(), facing.X())
	ranges := viewRanges
	if f.rest.Inside {
		ranges = workRanges // the drawer's front would hide them from further back
	}
	for _, t := range things {
		if off := w.pose(t).At.Sub(f.at).Len(); off > 0.5 {
			ranges = slices.Concat([]float64{2 * off}, ranges)
		}
	}
	return w.approach(f, ranges, w.framing(f))
}

// ViewPiece stands back from a piece or a fixture, so that exo1 shows as much of it as it can.
func (w *World) ViewPiece(piece int) error {
	p := w.scene.House.Furniture[piece]
	block := p.Blocks[0]
	f := focus{raised(block.Centre, block.Height*0.6), w.scene.On(piece), block.Yaw}
	if tops := w.pieces[piece].tops; len(tops) > 0 {
		f.at[2] = tops[0].Height
	}
	back := max(0, min(0.6, max(block.Width, block.Height)-1.2))
	var ranges []float64
	for _, gap := range []float64{0.9 + back, 0.9, 0.7, 0.5, 0.3} {
		ranges = append(ranges, block.Depth/2+gap)
	}
	return w.approach(f, ranges, f.at)
}
