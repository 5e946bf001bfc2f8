package world

import (
	"slices"

	"math"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/paulmach/orb"

	"rrbench/internal/core/journal"
	"rrbench/internal/sim/route"
)

// Target is where a thing should go.
type Target struct {
	// Piece is None for the floor of Room.
	Piece, Room int
	Inside      bool
	// Into is a container, and Away is out of the house. Either stands in place of a piece.
	Into *int
	Away bool
	// Near lists things that it should lie close to.
	Near []int
	// Pile lets it lie on other things, or hang over the edge, where no spot is free.
	Pile bool
}

// nearby is how far apart things that lie together may be.
const nearby = 0.6

// aroundPiece is how far from a piece a thing can be, and yet be in the way of one on it or in its drawer.
const aroundPiece = 1.0

// obstacle is the space that another thing takes on a level.
type obstacle struct {
	at          orb.Point
	box         route.Box
	bottom, top float64
}

// Put places a thing from frame 0 on, at a spot that the robot can reach and no other thing has used.
func (w *World) Put(thing int, target Target) error {
	if target.Inside && len(w.timeline.Open[target.Piece]) > 0 || target.Piece == None && w.Frame() > 0 {
		return ErrNoRoom // it would have slid with the drawer, or been in the robot's way
	}
	var used []obstacle
	for other, keys := range w.timeline.Things {
		for _, k := range keys {
			if other != thing {
				used = append(used, w.obstacle(other, Pose{k.values().Vec3(), k.values()[3]}))
			}
		}
	}
	pose, err := w.find(thing, target, used)
	if err == nil {
		w.timeline.Things[thing] = track{newKey(0, pose.values())}
	}
	return err
}

// Fits tells whether a thing could be put at a target now.
func (w *World) Fits(thing int, target Target) bool {
	trial := *w
	_, err := trial.find(thing, target, w.others(thing))
	return err == nil
}

// Shift is a person moving a thing, from one frame to the next.
func (w *World) Shift(person, thing int, target Target) error {
	return w.Try(func() error {
		w.Wait(1)
		return w.Jump(person, thing, target)
	})
}

// Jump is a Shift that has just happened, so many can share a frame.
func (w *World) Jump(person, thing int, target Target) error {
	from := w.Rest(thing)
	if from.Held {
		return ErrHandFull
	}
	pose, err := w.find(thing, target, w.others(thing))
	if err != nil {
		return err
	}
	w.lay(thing, pose, target)
	w.note(Event{Action: journal.Shift, Actor: person, Thing: thing, Where: w.Rest(thing), From: &from, Into: target.Into})
	return nil
}

// lay puts a thing at a pose from this frame on.
func (w *World) lay(thing int, pose Pose, target Target) {
	w.timeline.Things[thing].glide(w.Frame()-1, w.Frame(), pose.values())
	w.takeOut(thing)
	if target.Into != nil {
		w.enclose(thing, *target.Into, pose.relativeTo(w.pose(*target.Into)))
	}
}

// carry moves a thing that is not held in a straight line.
func (w *World) carry(thing int, to Pose, frames int) {
	w.timeline.Things[thing].glide(w.Frame(), w.Frame()+frames, to.values())
	w.Wait(frames)
}

func (w *World) obstacle(thing int, pose Pose) obstacle {
	return obstacle{pose.Ground(), w.footprint(thing, pose), pose.At.Z(), pose.At.Z() + w.sizes[thing].Z()}
}

func (w *World) others(thing int) []obstacle {
	var all []obstacle
	for other := range w.sizes {
		if other != thing {
			all = append(all, w.obstacle(other, w.pose(other)))
		}
	}
	return all
}

// find draws a free spot from which the thing can be fetched again. It asks for generous gaps
// first, so that things hide each other only where they must.
func (w *World) find(thing int, target Target, others []obstacle) (Pose, error) {
	switch {
	case target.Away:
		return away, nil
	case target.Into != nil:
		return w.freeSlot(thing, *target.Into)
	case target.Piece == None:
		points := w.standpoints[target.Room]
		if len(points) == 0 {
			return Pose{}, ErrNoRoom
		}
		return w.findFloor(thing, points[w.oneOf(len(points))], 1.5, others)
	}
	levels, clutter := w.pieces[target.Piece].tops, w.clutter()
	if d := w.pieces[target.Piece].drawer; target.Inside {
		if d == nil {
			return Pose{}, ErrNoDrawer
		}
		if _, ok := w.pullingPoint(target.Piece); !ok {
			return Pose{}, ErrNoWay
		}
		levels, clutter = []level{d.level}, append(clutter, d.sweep)
	}
	others = slices.DeleteFunc(slices.Clone(others), func(o obstacle) bool { return w.Distance(o.at, target.Piece) > aroundPiece })
	gaps := []float64{0.14, 0.07, 0.02, 0.005}
	if target.Pile {
		gaps = append(gaps, math.Inf(-1))
	}
	for _, gap := range gaps {
		for try := 0; try < 30 && len(levels) > 0; try++ {
			on := levels[w.oneOf(len(levels))]
			pose, fits := w.draw(thing, on, gap, try >= 15)
			if fits && w.suits(thing, &pose, target, gap, others, clutter) {
				return pose, nil
			}
		}
	}
	return Pose{}, ErrNoRoom
}

// draw picks any pose on a level. A tight gap packs things from the ends, and a negative one ignores their size.
func (w *World) draw(thing int, on level, gap float64, anySide bool) (Pose, bool) {
	const overhang = 0.02
	size, turn := w.sizes[thing], 0.0
	if gap > 0.05 {
		turn = w.between(-0.3, 0.3)
	}
	if anySide && (on.spread == math.Pi || gap < 0.05) {
		turn += float64(w.oneOf(3)-1) * math.Pi / 2
	}
	sin, cos := math.Abs(math.Sin(turn)), math.Abs(math.Cos(turn))
	half := orb.Point{(size.X()*cos + size.Y()*sin) / 2, (size.X()*sin + size.Y()*cos) / 2}
	local, fits := on.Area.Center(), size.Z() <= on.headroom
	for axis := range local {
		play := (on.Area.Max[axis]-on.Area.Min[axis])/2 - half[axis] + overhang
		offset := w.between(-1, 1)
		if gap < 0.05 {
			offset = mgl64.Clamp(2*offset, -1, 1)
		}
		local[axis] += offset * max(play, 0)
		fits = fits && play >= 0
	}
	return poseAt(on.block.Point(local), on.Height, on.block.Yaw+turn), fits || gap < 0
}

// poseAt rounds as the timeline does, so that the pose tested is the pose kept.
func poseAt(p orb.Point, z, yaw float64) Pose {
	v := newKey(0, mgl64.Vec4{p[0], p[1], z, route.Turn(0, yaw)}).values()
	return Pose{v.Vec3(), v[3]}
}

func onGrid(p orb.Point) orb.Point { return flat(poseAt(p, 0, 0).At) }

// suits moves a drawn pose to where its drawer now is, or onto a pile, and tests it.
func (w *World) suits(thing int, pose *Pose, target Target, gap float64, others []obstacle, clutter route.Boxes) bool {
	worked := focus{pose.At, Rest{Piece: target.Piece, Room: w.scene.House.Furniture[target.Piece].Room, Inside: target.Inside}, pose.Yaw}
	if target.Inside {
		slide := w.pieces[target.Piece].drawer.slide()
		worked.at, pose.At = pose.At.Add(slide), pose.At.Add(slide.Mul(w.openness(target.Piece)))
	}
	for _, t := range target.Near {
		if w.pose(t).At.Sub(pose.At).Len() > nearby {
			return false
		}
	}
	box, floor := w.footprint(thing, *pose).Grown(max(gap, 0)), pose.At.Z()
	for _, o := range others {
		if o.bottom < floor-0.02 || target.Inside && o.bottom > floor+0.02 || !o.box.Overlaps(box) {
			continue
		}
		if gap >= 0 {
			return false
		}
		if !target.Inside {
			pose.At[2] = max(pose.At[2], o.top)
		}
	}
	return w.workable(worked, clutter)
}
