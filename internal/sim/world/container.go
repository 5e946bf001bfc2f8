package world

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// slot is the space for one thing in a container, which has two side by side. Things lie across it.
var slot = mgl64.Vec3{0.17, 0.23, 0.125}

// FitsContainer tells whether a thing is small enough to go in one.
func (w *World) FitsContainer(thing int) bool {
	size := w.sizes[thing]
	return size.X() <= slot.X() && size.Y() <= slot.Y() && size.Z() <= slot.Z() && w.item(thing).Button == nil
}

// Container is the thing that a thing lies in, or None.
func (w *World) Container(thing int) int {
	if len(w.timeline.Within) == 0 {
		return None
	}
	return w.timeline.Within[thing].step(w.Frame())
}

// Contents lists what lies in a container.
func (w *World) Contents(container int) (things []int) {
	for thing := range w.timeline.Within {
		if w.Container(thing) == container {
			things = append(things, thing)
		}
	}
	return things
}

func (w *World) freeSlot(thing, container int) (Pose, error) {
	contents, at := w.Contents(container), w.pose(container)
	if !w.FitsContainer(thing) || len(contents) > 1 || at == away {
		return Pose{}, ErrNoRoom
	}
	side := float64(1 - 2*w.oneOf(2))
	if len(contents) == 1 {
		side = -math.Copysign(1, w.pose(contents[0]).relativeTo(at).At.Y())
	}
	local := mgl64.Vec3{0, side * (slot.X()/2 + 0.005), w.item(container).Floor}
	return Pose{at.At.Add(mgl64.Rotate3DZ(at.Yaw).Mul3x1(local)), at.Yaw + math.Pi/2}, nil
}

func (p Pose) relativeTo(origin Pose) Pose {
	return Pose{mgl64.Rotate3DZ(-origin.Yaw).Mul3x1(p.At.Sub(origin.At)), p.Yaw - origin.Yaw}
}

func (w *World) enclose(thing, container int, local Pose) {
	if len(w.timeline.Within) == 0 {
		w.timeline.Within = make([]track, len(w.scene.Things))
	}
	k := newKey(w.Frame(), local.values())
	k[1] = int32(container)
	w.timeline.Within[thing] = append(w.timeline.Within[thing], k)
}

func (w *World) takeOut(thing int) {
	if w.Container(thing) != None {
		w.timeline.Within[thing] = append(w.timeline.Within[thing], key{int32(w.Frame()), None})
	}
}

// SetLid opens a container's lid, or with None shuts the open one.
func (w *World) SetLid(container int) {
	w.timeline.Lid = append(w.timeline.Lid, key{int32(w.Frame()), int32(container)})
}

// Lid is the container that is open, or None.
func (w *World) Lid() int { return w.timeline.Lid.step(w.Frame()) }

// Peek has the robot open a container within reach, look in for a while, and shut it.
func (w *World) Peek(container, frames int) error {
	if err := w.face(container); err != nil {
		return err
	}
	w.touchLid(container, container)
	w.Wait(frames)
	w.touchLid(container, None)
	return nil
}

// MoveLid has the robot open or shut a container within reach. Any other that was open falls shut.
func (w *World) MoveLid(container int, open bool) error {
	if !w.item(container).Lidded {
		return ErrNoDrawer
	}
	if err := w.face(container); err != nil {
		return err
	}
	ajar := None
	if open {
		ajar = container
	}
	w.touchLid(container, ajar)
	return nil
}

func (w *World) touchLid(container, ajar int) {
	w.lowerHand(w.pose(container).At.Add(mgl64.Vec3{0, 0, w.item(container).Size.Z()}), openGrip)
	w.SetLid(ajar)
	w.withdraw()
}

// Shut tells whether a thing has a lid, and that is shut.
func (w *World) Shut(thing int) bool {
	return thing != None && w.item(thing).Lidded && w.Lid() != thing
}
