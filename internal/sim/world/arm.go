package world

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"rrbench/internal/core/journal"
	"rrbench/internal/sim/route"
)

// The frames that the parts of a grasp take, whatever is grasped.
const (
	swingFrames = 25
	lowerFrames = 12
	gripFrames  = 8
)

const (
	openGrip = 0.08
	// hover is how far over its work the hand comes in and leaves.
	hover = 0.12
)

// handAtEase keeps the gripper in the lower right of exo1's picture for a given gaze, with
// whatever it holds in full view and clear of the work.
func (w *World) handAtEase(gaze mgl64.Vec3) mgl64.Vec4 {
	const distance, steepest, clearance = 0.6, 0.75, 0.14
	view := mgl64.Rotate3DY(min(steepest, math.Atan2(eye.Z()-gaze.Z(), gaze.X()-eye.X())))
	held := w.Robot().Holding
	if held == None {
		return eye.Add(view.Mul3x1(mgl64.Vec3{distance, -0.26, -0.17})).Vec4(openGrip)
	}
	size := w.item(held).Size
	middle := eye.Add(view.Mul3x1(mgl64.Vec3{distance + size.Len()/3, -0.18, -0.08}))
	underside := max(middle.Z()-size.Z()/2, gaze.Z()+clearance)
	return mgl64.Vec4{middle.X(), middle.Y(), underside + w.graspHeight(held), gripFor(size)}
}

func gripFor(size mgl64.Vec3) float64 { return min(size.X(), size.Y(), openGrip-0.01) }

// graspHeight is how far above its underside a thing is gripped.
func (w *World) graspHeight(thing int) float64 {
	height := w.item(thing).Size.Z()
	return max(height/2, height-0.08)
}

// moveHand takes the fingertips to a point in the house.
func (w *World) moveHand(to mgl64.Vec3, grip float64, frames int) {
	w.timeline.Hand.glide(w.Frame(), w.Frame()+frames, w.Robot().Local(to).Vec4(grip))
	w.Wait(frames)
}

// lowerHand comes to a point from above.
func (w *World) lowerHand(to mgl64.Vec3, grip float64) {
	w.swingTo(to.Add(mgl64.Vec3{0, 0, hover}), grip)
	w.moveHand(to, grip, lowerFrames)
}

// swingTo is a long move of the hand, around any wall on the way.
func (w *World) swingTo(to mgl64.Vec3, grip float64) {
	start, end := w.Frame(), w.Robot().Local(to).Vec4(grip)
	w.Wait(swingFrames)
	w.swing(start, w.timeline.Hand.at(start), end, end)
}

// withdraw lifts the hand from its work and puts it at ease.
func (w *World) withdraw() {
	r := w.Robot()
	w.moveHand(r.Hand.Add(mgl64.Vec3{0, 0, hover}), r.Grip, lowerFrames)
	start := w.Frame()
	w.turnHeld(r.Yaw+carriedYaw, start+1)
	w.Wait(swingFrames)
	w.ease(start, w.handAtEase(r.Local(r.Gaze)))
}

func (w *World) touch(holding, pressing int) {
	grasp := 0.0
	if holding != None {
		grasp = w.graspHeight(holding)
	}
	w.timeline.Contact = append(w.timeline.Contact, contactKey(w.Frame(), holding, pressing, grasp))
}

// face turns to a thing within reach, with a free hand.
func (w *World) face(thing int) error {
	if w.Robot().Holding != None {
		return ErrHandFull
	}
	if err := w.InReach(thing); err != nil {
		return err
	}
	f, at := w.focusOn(thing), w.Robot().At
	gaze := w.framing(f)
	w.arrive(at, route.Bearing(at, flat(f.at)), &gaze)
	return nil
}

// Pick lifts a thing that is within reach.
func (w *World) Pick(thing int) error {
	if err := w.grasp(thing); err != nil {
		return err
	}
	from, lay := w.Rest(thing), w.obstacle(thing, w.pose(thing))
	yaw := w.pose(thing).Yaw
	w.touch(thing, None)
	w.turnHeld(yaw, w.Frame())
	w.takeOut(thing)
	w.did(journal.Pick, thing, from)
	w.settle(thing, lay)
	w.withdraw()
	return nil
}

// Fumble is a Pick that comes away empty.
func (w *World) Fumble(thing int) error {
	if err := w.grasp(thing); err != nil {
		return err
	}
	w.withdraw()
	return nil
}

func (w *World) grasp(thing int) error {
	if err := w.face(thing); err != nil {
		return err
	}
	at := w.pose(thing).At.Add(mgl64.Vec3{0, 0, w.graspHeight(thing)})
	w.lowerHand(at, openGrip)
	w.moveHand(at, gripFor(w.item(thing).Size), gripFrames)
	return nil
}

// settle lets whatever was piled on a thing sink into its place.
func (w *World) settle(taken int, lay obstacle) {
	for thing := range w.sizes {
		pose := w.pose(thing)
		if thing != taken && math.Abs(pose.At.Z()-lay.top) < 0.002 && lay.box.Overlaps(w.footprint(thing, pose)) {
			sunk := Pose{raised(flat(pose.At), lay.bottom), pose.Yaw}
			if w.scene.under(sunk.At, w.State().Open) == w.Rest(thing) {
				w.timeline.Things[thing].glide(w.Frame(), w.Frame()+gripFrames, sunk.values())
			}
		}
	}
}

// Place drives to a free spot at the target, and puts the held thing down there.
func (w *World) Place(target Target) error {
	thing := w.Robot().Holding
	pose, err := w.goToSpot(target)
	if err != nil {
		return err
	}
	to := pose.At.Add(mgl64.Vec3{0, 0, w.graspHeight(thing)})
	w.swingTo(to.Add(mgl64.Vec3{0, 0, hover}), w.Robot().Grip)
	w.turnHeld(pose.Yaw, w.Frame()-dodgeFrames)
	w.moveHand(to, w.Robot().Grip, lowerFrames)
	w.letGo(thing, pose)
	w.did(journal.Place, thing, w.Rest(thing))
	w.moveHand(w.Robot().Hand, openGrip, gripFrames)
	w.withdraw()
	return nil
}

// goToSpot chooses where the held thing will lie, and drives within reach of it.
func (w *World) goToSpot(target Target) (pose Pose, err error) {
	thing := w.Robot().Holding
	switch {
	case thing == None:
		return pose, ErrHandEmpty
	case target.Inside && w.Opens(target.Piece) && w.openness(target.Piece) < 1:
		return pose, ErrShut
	}
	for range 3 {
		if pose, err = w.find(thing, target, w.others(thing)); err != nil {
			break
		}
		f := focus{pose.At, w.scene.under(pose.At, w.State().Open), pose.Yaw}
		ranges := workRanges
		if target.Piece == None {
			ranges = ranges[:1] // any nearer, and the thing might touch the base
		}
		if err = w.approach(f, ranges, w.framing(f)); err == nil {
			break
		}
	}
	return pose, err
}

// letGo opens the gripper on a thing, which is at pose from this frame on.
func (w *World) letGo(thing int, pose Pose) {
	w.timeline.Things[thing].glide(w.Frame()-1, w.Frame(), pose.values())
	w.touch(None, None)
}

// Press holds down the button of an appliance within reach, until Release or the next skill.
func (w *World) Press(thing int) error {
	button := w.item(thing).Button
	if button == nil {
		return ErrNoButton
	}
	if err := w.face(thing); err != nil {
		return err
	}
	pose := w.pose(thing)
	w.lowerHand(pose.At.Add(mgl64.Rotate3DZ(pose.Yaw).Mul3x1(*button)), 0)
	w.touch(None, thing)
	w.did(journal.Press, thing, w.Rest(thing))
	return nil
}

// Release takes the finger off the button, if it is on one.
func (w *World) Release() {
	if w.Robot().Pressing != None {
		w.Wait(1)
		w.touch(None, None)
		w.withdraw()
	}
}
