package world

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/paulmach/orb"

	"rrbench/internal/core/journal"
	"rrbench/internal/sim/house"
)

const (
	// pullGap is from an open drawer's front to the middle of the base.
	pullGap     = house.RobotRadius + 0.1
	slideFrames = 30
)

// slide is how the drawer moves from shut to open.
func (d *drawer) slide() mgl64.Vec3 {
	return mgl64.Rotate3DZ(d.block.Yaw).Mul3x1(mgl64.Vec3{d.Slide, 0, 0})
}

func (d *drawer) handle(open float64) mgl64.Vec3 {
	return raised(d.block.Point(flat(d.Handle)), d.Handle.Z()).Add(d.slide().Mul(open))
}

// pullingPoint is where the robot stands with a drawer open before it, if there is room for both.
func (w *World) pullingPoint(piece int) (orb.Point, bool) {
	d := w.pieces[piece].drawer
	p := onGrid(d.block.Point(orb.Point{d.block.Depth/2 + d.Slide + pullGap, d.Handle.Y()}))
	sweep := d.sweep.Grown(-0.01)
	for i, other := range w.pieces {
		if i != piece && (other.boxes.Overlap(sweep) || other.drawer != nil && w.openness(i) > 0 && other.drawer.sweep.Overlaps(sweep)) {
			return p, false
		}
	}
	return p, !w.walls.Overlap(sweep) && w.routes.Reaches(p) && w.scene.House.RoomAt(p) == w.scene.House.Furniture[piece].Room
}

func (w *World) goToHandle(piece int) error {
	d := w.pieces[piece].drawer
	if d == nil {
		return ErrNoDrawer
	}
	p, ok := w.pullingPoint(piece)
	if !ok {
		return ErrNoWay
	}
	gaze := raised(d.block.Point(d.level.Area.Center()), d.level.Height).Add(d.slide().Mul(0.7))
	return w.drive(p, d.block.Yaw+math.Pi, &gaze)
}

// Open drives to a piece's handle, pulls it open and looks in. What lies inside slides with it.
// It works with a thing in the gripper too, and does nothing more to an open piece.
func (w *World) Open(piece int) error { return w.slideTo(piece, 1, journal.Open) }

// Close is the opposite of Open.
func (w *World) Close(piece int) error { return w.slideTo(piece, 0, journal.Close) }

func (w *World) slideTo(piece int, open float64, action journal.Action) error {
	if err := w.goToHandle(piece); err != nil {
		return err
	}
	d, state := w.pieces[piece].drawer, w.State()
	was := state.Open[piece]
	if was == open {
		return nil
	}
	w.swingTo(d.handle(was), state.Robot.Grip)
	start, end := w.Frame(), w.Frame()+slideFrames
	w.timeline.Open[piece].glide(start, end, mgl64.Vec4{open})
	for thing, pose := range state.Things {
		if rest := w.scene.Rest(state, thing); rest.Inside && rest.Piece == piece {
			pose.At = pose.At.Add(d.slide().Mul(open - was))
			w.timeline.Things[thing].glide(start, end, pose.values())
		}
	}
	w.moveHand(d.handle(open), state.Robot.Grip, slideFrames)
	w.did(action, None, w.scene.On(piece))
	w.withdraw()
	return nil
}
