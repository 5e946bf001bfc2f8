package world

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/paulmach/orb"

	"rrbench/internal/sim/route"
)

// Survey stops somewhere before a piece, to see all of its top and no one thing in particular.
// With room it stands further back and looks higher, so that a person fits in beside it.
func (w *World) Survey(piece int, room bool) error {
	levels := w.pieces[piece].tops
	if len(levels) == 0 {
		return w.ViewPiece(piece)
	}
	on := levels[w.oneOf(len(levels))]
	size := on.Area.Max
	size[0], size[1] = size[0]-on.Area.Min[0], size[1]-on.Area.Min[1]
	middle := raised(on.block.Point(on.Area.Center()), on.Height)
	far := max(0.95, 0.85*min(size[1], 2)+0.4*size[0]) + w.between(0, 0.25)
	gaze := middle.Add(mgl64.Vec3{w.between(-0.06, 0.06), w.between(-0.06, 0.06), 0.08})
	if room {
		far, gaze[2] = max(far, 1.5), gaze[2]+0.1
	}
	f := focus{middle, w.scene.On(piece), on.block.Yaw + w.between(-0.35, 0.35)}
	return w.approach(f, []float64{far, far - 0.2, far - 0.4, size[0]/2 + 0.6}, gaze)
}

// Watch lets time pass while something goes on, and the gaze drifts.
func (w *World) Watch(during func() error) error {
	start, r := w.Frame(), w.Robot()
	if err := during(); err != nil {
		return err
	}
	drift := mgl64.Vec3{0, w.between(-0.1, 0.1), w.between(-0.04, 0.04)}
	w.timeline.Gaze.glide(start, w.Frame(), r.Local(r.Gaze).Add(drift).Vec4(0))
	return nil
}

// Scan looks at what is ahead for a while.
func (w *World) Scan(frames int) {
	_ = w.Watch(func() error {
		w.Wait(frames)
		return nil
	})
}

// offAxis is the angle from where the cameras point to a point.
func (r Robot) offAxis(p orb.Point) float64 {
	eye := flat(r.Eye())
	return math.Abs(route.Turn(route.Bearing(eye, flat(r.Gaze)), route.Bearing(eye, p)))
}

// hidden tells whether no camera can see anything within a margin of a point.
func (w *World) hidden(p orb.Point, margin float64) bool {
	const widestView = 1.25
	r := w.Robot()
	across := route.Bearing(r.At, p) + math.Pi/2
	for _, step := range []float64{0, -1, 1} {
		q := route.Toward(p, across, step*margin)
		if r.offAxis(q) < widestView && !(w.walls.Cross(flat(r.Eye()), q) && w.walls.Cross(flat(r.Point(mgl64.Vec3{0.3})), q)) {
			return false
		}
	}
	return true
}

// OutOfSight tells whether a piece is in another room, and no camera can see any of it.
func (w *World) OutOfSight(piece int) bool {
	const step = 0.15
	p := w.scene.House.Furniture[piece]
	if p.Room == w.Room() {
		return false
	}
	for _, b := range p.Blocks {
		for along := -b.Width / 2; along < b.Width/2+step; along += step {
			if !w.hidden(b.Point(orb.Point{0, along}), b.Depth/2+step) {
				return false
			}
		}
	}
	return true
}

// SetClock says what time of day it is, in hours, for some frames from now on.
func (w *World) SetClock(hour float64, frames int) {
	end := hour + float64(frames-1)/FPS/3600
	w.timeline.Hour = append(w.timeline.Hour, newKey(w.Frame(), mgl64.Vec4{hour}), newKey(w.Frame()+frames-1, mgl64.Vec4{end}))
}
