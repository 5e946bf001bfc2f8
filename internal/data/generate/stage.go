package generate

import (
	"errors"
	"math/rand/v2"

	"rrbench/internal/core/journal"
	"rrbench/internal/core/vocab"
	"rrbench/internal/sim/house"
	"rrbench/internal/sim/render"
	"rrbench/internal/sim/world"
)

// Lengths of time, in seconds.
const (
	// dwell is longer than the gap between sampled frames, so one of them falls in it.
	dwell = 8
	// Shortest and Longest bound a recording.
	Shortest, Longest = 6 * 60, 15 * 60
)

// Stage is where a script plays one recording. A script adds its things, calls Begin, sets
// the things out, acts, and asks. Any step that cannot be done gives the episode up.
type Stage struct {
	House *house.House
	Vocab *vocab.Vocabulary
	Rand  *rand.Rand
	// Paired holds for both of a pair of twins, and Twin for the second.
	Paired, Twin bool
	// Episode counts the script's episodes from 0, for shares that chance must not upset.
	Episode int

	played
	seed     uint64
	world    *world.World
	renderer *render.Renderer

	pools       [][]int
	distractors []int
	queryPose   world.Robot
	// usable pieces can be answers. Claimed ones are kept for one purpose.
	usable, claimed []int
	stays           map[int][]Stay
	// known rooms have been shown with furniture that tells their type.
	known map[int]bool
	// unseen rooms get a dwell when the robot next enters them.
	unseen []int
	// marks are the frames at which the first twin synchronised.
	marks []int
	views map[world.Robot]view
}

func newStage(context string, h *house.House, seed uint64) *Stage {
	return &Stage{
		House: h, Vocab: vocab.Standard(), Rand: rand.New(rand.NewPCG(seed, 0)),
		seed: seed, stays: map[int][]Stay{}, known: map[int]bool{}, views: map[world.Robot]view{},
		played: played{
			scene:   world.Scene{House: h},
			journal: journal.Journal{Context: context, FPS: world.FPS, Cameras: []string{journal.Wrist, journal.Exo1, journal.Exo2}},
		},
	}
}

// abort unwinds a script, which keeps error handling out of every line of it.
type abort struct{ error }

func must(err error) {
	if err != nil {
		panic(abort{err})
	}
}

// Require gives the episode up unless ok holds.
func Require(ok bool, otherwise string) {
	if !ok {
		must(errors.New(otherwise))
	}
}

// attempt gives the reason for which some steps were given up, if they were.
func attempt(steps func()) (err error) {
	defer func() {
		switch r := recover().(type) {
		case nil:
		case abort:
			err = r.error
		default:
			panic(r)
		}
	}()
	steps()
	return nil
}

func (s *Stage) play(script Script) {
	script.Play(s)
	Require(Shortest <= s.Seconds() && s.Seconds() < Longest, "the recording is too short or too long")
	s.journal.Frames, s.journal.Events = s.world.Frame()+1, s.scene.Describe(s.world.Events())
	s.timeline = s.world.Timeline()
}

// Seconds is how long the recording is so far.
func (s *Stage) Seconds() float64 { return s.journal.Time(s.world.Frame()) }

// Say has the user speak now.
func (s *Stage) Say(text string) {
	s.journal.Utterances = append(s.journal.Utterances, journal.Utterance{T: s.Seconds(), Text: text})
}

// Heard lists what the user has said so far.
func (s *Stage) Heard() []journal.Utterance { return s.journal.Utterances }

const waiting = "Wait for the user"

// label makes a segment of the frames since the last one. Waits in a row are one segment.
func (s *Stage) label(text string) {
	next := journal.Segment{End: s.world.Frame(), Text: text}
	if n := len(s.journal.Segments); n > 0 {
		last := &s.journal.Segments[n-1]
		if text == waiting && last.Text == waiting {
			last.End = next.End
		}
		next.Start = last.End + 1
	}
	if next.Start <= next.End {
		s.journal.Segments = append(s.journal.Segments, next)
	}
}

// WaitUntil keeps still until the recording is so many seconds long, if it is shorter.
func (s *Stage) WaitUntil(seconds float64) {
	s.world.Wait(s.journal.Frame(seconds) - s.world.Frame())
	s.label(waiting)
}

// Synchronise brings twins whose histories differ in length back to the same frame.
// The first waits a little, and the second as long as it takes.
func (s *Stage) Synchronise() {
	const slack = 4 * world.FPS
	if !s.Twin {
		s.world.Wait(slack)
		s.marks = append(s.marks, s.world.Frame())
	} else {
		Require(len(s.marks) > 0 && s.marks[0] >= s.world.Frame(), "the second twin fell behind")
		s.world.Wait(s.marks[0] - s.world.Frame())
		s.marks = s.marks[1:]
	}
	s.label(waiting)
}
