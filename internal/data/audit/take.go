package audit

import (
	"cmp"
	"context"
	"reflect"

	"rrbench/internal/data/recording"
	"rrbench/internal/sim/world"
)

// take is one recording under audit, with what has been measured of it so far.
type take struct {
	ctx    context.Context
	id     string
	rec    recording.Recording
	broken error // why rec could not be opened
	// failed is the first error met while measuring. It makes the running check skipped.
	failed error

	scene *world.Scene
	past  *past
	views map[int]world.Coverage
	// lastState was drawn as lastView. A dwell holds many equal frames.
	lastState world.State
	lastView  world.Coverage
}

func (t *take) has(frame int) bool { return 0 <= frame && frame < t.rec.Journal().Frames }

func (t *take) trace() (err error) {
	if t.past != nil {
		return nil
	}
	if t.scene, err = t.rec.Scene(); err != nil {
		return err
	}
	t.past, err = trace(t.rec, t.scene)
	return err
}

// state cannot fail for a frame in range once trace has read the recording through.
func (t *take) state(frame int) world.State {
	state, err := t.rec.State(frame)
	if err != nil {
		t.failed = cmp.Or(t.failed, err)
		return t.past.first
	}
	return state
}

func (t *take) view(frame int) world.Coverage {
	if view, ok := t.views[frame]; ok {
		return view
	}
	if t.views == nil {
		t.views = map[int]world.Coverage{}
	}
	state := t.state(frame)
	if _, drawn := t.rec.(*recording.Drawn); !drawn || !reflect.DeepEqual(state, t.lastState) {
		view, err := t.rec.Coverage(t.rec.Journal().MainCamera(), frame)
		if err != nil {
			t.failed = cmp.Or(t.failed, err)
			return world.Coverage{Things: make([]world.Patch, len(t.scene.Things)), Pieces: make([]world.Patch, len(t.scene.House.Furniture))}
		}
		t.lastState, t.lastView = state, view
	}
	t.views[frame] = t.lastView
	return t.lastView
}

// shown gives the first frame of a stay in which writers can see its thing, or none.
func (t *take) shown(s stay, query int) int {
	for _, frame := range t.rec.Journal().Sampled(query) {
		if s.from <= frame && frame <= s.to && t.view(frame).Things[s.thing].Pixels >= recording.Visible {
			return frame
		}
	}
	return none
}

// pictureOf picks the frame that illustrates a stay: one that shows its thing, or else its first.
func (t *take) pictureOf(s stay) int {
	if pixels(t) != nil {
		return s.from
	}
	return max(s.from, t.shown(s, t.rec.Journal().Frames-1))
}

// things lists the things whose category passes a test.
func (t *take) things(keep func(category string) bool) []int {
	var things []int
	for i, thing := range t.scene.Things {
		if keep(thing.Category) {
			things = append(things, i)
		}
	}
	return things
}

// where words a place, as in "inside the dresser in the bedroom".
func (t *take) where(rest world.Rest) string {
	if rest.Held {
		return "in the gripper"
	}
	spot, on := t.scene.Spot(rest), "on"
	if spot.Inside {
		on = "inside"
	}
	return on + " the " + spot.Surface + " in the " + spot.Room
}
