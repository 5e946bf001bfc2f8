package audit

import (
	"cmp"
	"context"
	"reflect"

	"rrbench/internal/core/journal"
	"rrbench/internal/data/recording"
	"rrbench/internal/data/task"
	"rrbench/internal/sim/world"
)

// Replay is one recording under audit, with what has been measured of it so far.
type Replay struct {
	ctx       context.Context
	id        string
	Recording recording.Recording
	broken    error // why it could not be opened
	// failed is the first error met while measuring. It makes the running check skipped.
	failed error

	// Scene and History are set for checks that need Positions.
	Scene   *world.Scene
	History *History
	views   map[int]world.Coverage
	// lastState was drawn as lastView. A dwell holds many equal frames.
	lastState world.State
	lastView  world.Coverage
}

// Has tells whether the recording opened, and has a frame.
func (r *Replay) Has(frame int) bool {
	return r.broken == nil && 0 <= frame && frame < r.Recording.Journal().Frames
}

func (r *Replay) trace() (err error) {
	if r.History != nil {
		return nil
	}
	r.Scene, err = r.Recording.Scene()
	if err != nil {
		return err
	}
	r.History, err = trace(r.Recording, r.Scene)
	return err
}

// State cannot fail for a frame in range once trace has read the recording through.
func (r *Replay) State(frame int) world.State {
	state, err := r.Recording.State(frame)
	if err != nil {
		r.failed = cmp.Or(r.failed, err)
		return r.History.first
	}
	return state
}

func (r *Replay) view(frame int) world.Coverage {
	if view, ok := r.views[frame]; ok {
		return view
	}
	if r.views == nil {
		r.views = map[int]world.Coverage{}
	}
	state := r.State(frame)
	if _, drawn := r.Recording.(*recording.Drawn); !drawn || !reflect.DeepEqual(state, r.lastState) {
		view, err := r.Recording.Coverage(r.Recording.Journal().MainCamera(), frame)
		if err != nil {
			r.failed = cmp.Or(r.failed, err)
			return world.Coverage{Things: make([]world.Patch, len(r.Scene.Things)), Pieces: make([]world.Patch, len(r.Scene.House.Furniture))}
		}
		r.lastState, r.lastView = state, view
	}
	r.views[frame] = r.lastView
	return r.lastView
}

// Shown gives the first frame of a stay in which writers can see its thing, or none.
func (r *Replay) Shown(s Stay, query int) int {
	for _, frame := range r.Recording.Journal().Sampled(query) {
		if s.From <= frame && frame <= s.To && r.view(frame).Things[s.Thing].Pixels >= recording.Visible {
			return frame
		}
	}
	return None
}

// PictureOf picks the frame that illustrates a stay: one that shows its thing, or else its first.
func (r *Replay) PictureOf(s Stay) int {
	if Pixels(r) != nil {
		return s.From
	}
	return max(s.From, r.Shown(s, r.Recording.Journal().Frames-1))
}

// Things lists the things whose category passes a test.
func (r *Replay) Things(keep func(category string) bool) []int {
	var things []int
	for i, thing := range r.Scene.Things {
		if keep(thing.Category) {
			things = append(things, i)
		}
	}
	return things
}

// Where words a place, as in "inside the dresser in the bedroom".
func (r *Replay) Where(rest world.Rest) string {
	if rest.Held {
		return "in the gripper"
	}
	spot, on := r.Scene.Spot(rest), "on"
	if spot.Inside {
		on = "inside"
	}
	return on + " the " + spot.Surface + " in the " + spot.Room
}

// Is tells whether a place of the truth has the words of a measured one.
func (r *Replay) Is(place task.Place, rest world.Rest) bool {
	spot := r.Scene.Spot(rest)
	return !rest.Held && place.Surface == spot.Surface && (place.Room == "" || place.Room == spot.Room)
}

// Pieces lists the furniture that a spot's words fit.
func (r *Replay) Pieces(spot journal.Spot) []int {
	var pieces []int
	for i, piece := range r.Scene.House.Furniture {
		if piece.Name == spot.Surface && (spot.Room == "" || spot.Room == r.Scene.House.Rooms[piece.Room].Type) {
			pieces = append(pieces, i)
		}
	}
	return pieces
}

// IsOpen tells whether a piece stands open at a frame.
func (r *Replay) IsOpen(piece, frame int) bool { return r.State(frame).Open[piece] > 0.1 }
