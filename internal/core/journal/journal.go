// Package journal describes what was said and done in a recording. It holds no
// house and no answers, so memory methods may import it.
package journal

import (
	"math"
	"sort"
)

// Journal is a recording without its pictures. Times are seconds from the first frame.
type Journal struct {
	Context    string      `json:"id"`
	FPS        float64     `json:"fps"`
	Frames     int         `json:"frames"`
	Cameras    []string    `json:"cameras"`
	Utterances []Utterance `json:"utterances,omitempty"`
	// Days is empty if the recording has no clock.
	Days []Day `json:"days,omitempty"`
	// Rooms names the rooms of a lived-in home, as its household does.
	Rooms []string `json:"-"`
	// Segments and Events are privileged, and nil when the recording has none.
	Segments []Segment `json:"segments,omitempty"`
	Events   []Event   `json:"events,omitempty"`
	// Times holds each frame's time if a video's rate varies. FPS is then the mean rate.
	Times []float64 `json:"-"`
}

// Time is when a frame first shows.
func (j *Journal) Time(frame int) float64 {
	if known := min(frame, len(j.Times)-1); known >= 0 {
		return j.Times[known] + float64(frame-known)/j.FPS
	}
	return float64(frame) / j.FPS
}

// Frame is the frame on screen at time t.
func (j *Journal) Frame(t float64) int {
	const roundoff = 1e-6 // 0.28*25 must be frame 7
	last := max(0, len(j.Times)-1)
	if last > 0 && t < j.Times[last] {
		return sort.SearchFloat64s(j.Times, t+roundoff) - 1
	}
	return last + int(math.Floor((t-j.Time(last))*j.FPS+roundoff))
}

// Utterance is something that the user said.
type Utterance struct {
	T    float64 `json:"t"`
	Text string  `json:"text"`
}

// Segment is a stretch of frames, both ends included, spent on one task.
type Segment struct {
	Start int    `json:"start"`
	End   int    `json:"end"`
	Text  string `json:"text"`
}

// Action is the kind of an event.
type Action string

// What can happen in a recording.
const (
	Start Action = "start" // the robot's first room
	Enter Action = "enter"
	Pick  Action = "pick"
	Place Action = "place"
	Drop  Action = "drop"  // a thing slipped, or missed its target; the event holds where it came to rest
	Knock Action = "knock" // the robot knocked a thing down; likewise
	Open  Action = "open"
	Close Action = "close"
	Press Action = "press"
	Shift Action = "shift" // somebody else moved a thing out of view: never part of the robot's log
)

// Event is one change in the world, at the frame where it takes effect.
type Event struct {
	Frame  int    `json:"frame"`
	Action Action `json:"action"`
	// Actor is who did it, such as "person in green". It is empty for the robot.
	Actor string `json:"actor,omitempty"`
	Thing Thing  `json:"thing,omitzero"`
	// Where is the origin of a pick, and the resting place after any other move.
	Where Spot `json:"where"`
	// From is where a knocked or shifted thing lay before.
	From Spot `json:"from,omitzero"`
}

// Own tells whether the robot did it.
func (e Event) Own() bool { return e.Actor == "" && e.Action != Shift }

// Thing is an object as an onlooker would name it. Several things may look the same.
type Thing struct {
	Category string `json:"category"`
	Colour   string `json:"colour,omitempty"`
	// Pattern is empty for a plain thing.
	Pattern string `json:"pattern,omitempty"`
}

// String gives "red mug", or "striped red mug".
func (t Thing) String() string {
	words := t.Category
	for _, word := range []string{t.Colour, t.Pattern} {
		if word != "" {
			words = word + " " + words
		}
	}
	return words
}

// Spot is a place in the vocabulary's words. A room alone has no surface.
type Spot struct {
	Room    string `json:"room"`
	Surface string `json:"surface,omitempty"`
	// Inside means in a drawer or the fridge, not on top.
	Inside bool `json:"inside,omitempty"`
}

// Name gives "the desk in the kitchen", or as much of it as is known.
func (s Spot) Name() string {
	if s.Room == "" || s.Surface == "" {
		return "the " + s.Surface + s.Room
	}
	return "the " + s.Surface + " in the " + s.Room
}

// Preposition is "on" or "inside".
func (s Spot) Preposition() string {
	if s.Inside {
		return "inside"
	}
	return "on"
}

// Question is all that a reader may know of a query.
type Question struct {
	Family string `json:"family"`
	Text   string `json:"text"`
	Frame  int    `json:"frame"`
	// Commands and Rooms are listed in the query turn of Resume.
	Commands []Utterance `json:"commands,omitempty"`
	Rooms    []string    `json:"rooms,omitempty"`
}
