// Package method defines what a memory method is. The methods lie beside it, and are listed
// in package catalog; package harness runs them all on equal terms.
package method

import (
	"context"

	"rrbench/internal/core/journal"
	"rrbench/internal/core/prompt"
	"rrbench/internal/core/vocab"
	"rrbench/internal/model"
)

// Method is a memory. It keeps nothing between calls: the harness holds the states, so that
// it can store and branch them. It is safe for concurrent use, and what it writes depends
// only on its arguments and the model's replies.
type Method interface {
	// Write gives the state after a window. Past holds the states of the earlier windows,
	// oldest first, and is empty if the method is Independent. States are never changed
	// once written.
	Write(ctx context.Context, past []State, w Window) (State, error)
	// Recall picks what a reader gets. Its pictures must be ones that the states kept.
	Recall(ctx context.Context, states []State, q Query) (Recollection, error)
	// Text tells a person what the memory holds, in fact lines where it can.
	Text(states []State) string
}

// Preparer is a method that works its states into something quicker to search. Prepare is called once
// for all the questions at a frame, and Recall gets its result as the only state.
type Preparer interface {
	Prepare(states []State) State
}

// State is a value that marshals to JSON, or nil if there is nothing to keep.
type State any

// States gives states their type back.
func States[T any](states []State) []T {
	typed := make([]T, len(states))
	for i, s := range states {
		typed[i], _ = s.(T)
	}
	return typed
}

// Last gives the latest state, or the zero value before the first window.
func Last[T any](states []State) (last T) {
	if n := len(states); n > 0 {
		last, _ = states[n-1].(T)
	}
	return last
}

// Traits tell the harness how to treat a method.
type Traits struct {
	// Independent windows are written side by side.
	Independent bool
	// Watches means that the writer shows every window to a model.
	Watches bool
	// NoTranscript keeps the transcript from the reader.
	NoTranscript bool
	// Events and Segments each give the method that privileged part of the recording.
	Events, Segments bool
	// Evidence gives Recall the pictures on which the query rests, as its only state. Nothing is written.
	Evidence bool
	// Exempt lifts the budget and the cap on pictures.
	Exempt bool
	// Writes, if set, names the method whose memory this one searches.
	Writes string
	// Chapter, if set, says that the memory's text is that of each so many windows in turn. Text is then
	// given one chapter's states at a time, so that storing a window takes no longer as the past grows.
	Chapter int
	// Pictures, if set, replaces the run's cap on pictures for the reader, where there is no budget.
	Pictures int
}

// Privileged tells whether the method gets more than frames, times and utterances, or more room than the others.
func (t Traits) Privileged() bool { return t.Events || t.Segments || t.Evidence || t.Exempt }

// Kit is what every method is built with.
type Kit struct {
	Vocab   *vocab.Vocabulary
	Prompts prompt.Set
	// Pictures is the most that a reader may be given.
	Pictures int
	// Budget is the most tokens that a Recollection may count for, or 0 if there is no such cap.
	Budget int
	// LivedIn says that the recordings are of households.
	LivedIn bool
}

// Window is a stretch of a recording, with the means to show it to the writer model.
type Window struct {
	// Start and End are the times of its first and last frames. All times are those of journal.Clock.
	Start, End float64
	Pictures   []model.Picture
	Utterances []journal.Utterance
	// Events is set only for the Events trait.
	Events []Event
	// SegmentEnds, set only for the Segments trait, shows each segment that ends here.
	SegmentEnds []model.Picture
	// PictureSource gives the pixels of those pictures, for a method with eyes of its own. It may be nil.
	PictureSource model.PictureSource
	// Sensors is nil unless the run gives poses.
	Sensors Sensors
	// Memory tells apart the memories that a method keeps at once.
	Memory int64
	// Limits are those of the writer model.
	Limits model.Limits
	// Ask makes one call to the writer model, and decodes its JSON reply into out. A reply
	// that will not decode is asked again once; if that fails too, ok is false and the method
	// must keep what it had. With no schema, out is a *string. An error must be passed on.
	Ask func(ctx context.Context, call Call, out any) (ok bool, err error)
}

// Sensors tell more of a window's own pictures.
type Sensors interface {
	// Pose is by the robot's odometry, which drifts.
	Pose(camera string, frame int) journal.Pose
	// Depth is a 16-bit PNG of millimetres along the camera's axis.
	Depth(camera string, frame int) []byte
}

// Event is something that the robot did, and when.
type Event struct {
	T float64
	journal.Event
}

// Call is a method's share of a writer's request. The harness adds the name lists, the
// advice, and the window's pictures and utterances.
type Call struct {
	Instruction string
	Memory      string
	// Kept are earlier pictures, shown before the window's. All are numbered from 1.
	Kept   []model.Picture
	Schema *model.Schema
	// Words is the length that the instruction sets, if a budget holds the writer to it.
	Words int
	// Check, if set, looks at a decoded reply. Its error is the reason for asking again.
	Check func() error
}

// Spread picks at most n items at even steps, each from the middle of its share.
func Spread[T any](items []T, n int) []T {
	if len(items) <= n {
		return items
	}
	picked := make([]T, n)
	for i := range picked {
		picked[i] = items[(2*i+1)*len(items)/(2*n)]
	}
	return picked
}
