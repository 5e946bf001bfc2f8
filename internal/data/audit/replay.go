package audit

import (
	"context"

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
	views   map[int]view
	// lastState was drawn as lastView. A dwell holds many equal frames.
	lastState world.State
	lastView  view
	// sampled are the frames that writers get of the whole recording.
	sampled []int
	// lastAsked is the frame of its latest query.
	lastAsked int
	household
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
	r.sampled = r.Recording.Journal().Sampled(r.Recording.Journal().Frames - 1)
	r.History, err = r.traceHistory()
	return err
}

// State cannot fail for a frame in range once trace has read the recording through.
func (r *Replay) State(frame int) world.State {
	state, err := r.Recording.State(frame)
	if err != nil {
		r.skip(err)
		return r.History.first
	}
	return state
}

// view holds the pixels of whatever shows in a frame, by index.
type view struct{ things, pieces, people map[int]int }

func pixelsOf(patches []world.Patch) map[int]int {
	pixels := map[int]int{}
	for i, patch := range patches {
		if patch.Pixels > 0 {
			pixels[i] = patch.Pixels
		}
	}
	return pixels
}

func (r *Replay) view(frame int) view {
	if known, ok := r.views[frame]; ok {
		return known
	}
	if r.views == nil {
		r.views = map[int]view{}
	}
	state := r.State(frame)
	if _, drawn := r.Recording.(*recording.Drawn); !drawn || !state.Equal(r.lastState) {
		shown, err := r.Recording.Coverage(r.Recording.Journal().MainCamera(), frame)
		if err != nil {
			r.skip(err)
			return view{}
		}
		r.lastState, r.lastView = state, view{pixelsOf(shown.Things), pixelsOf(shown.Pieces), pixelsOf(shown.People)}
	}
	r.views[frame] = r.lastView
	return r.lastView
}

// Visible tells whether a frame shows a thing.
func (r *Replay) Visible(thing, frame int) bool {
	return r.view(frame).things[thing] >= recording.Visible
}

// Shown gives the first frame of a stay in which writers can see its thing, or none.
func (r *Replay) Shown(s Stay, query int) int {
	for _, frame := range s.Within(Span{0, query}).Span().Of(r.sampled) {
		if r.Visible(s.Thing, frame) {
			return frame
		}
	}
	if s.Span().Has(query) && r.Visible(s.Thing, query) {
		return query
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

// Is tells whether a place of the truth has the words of a measured one.
func (r *Replay) Is(place task.Place, rest world.Rest) bool {
	return place.Surface != "" && r.Fits(place.Spot(), rest)
}

// IsOpen tells whether a piece stands open at a frame.
func (r *Replay) IsOpen(piece, frame int) bool { return r.State(frame).Open[piece] > 0.1 }
