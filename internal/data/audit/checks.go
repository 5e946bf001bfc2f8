package audit

import (
	"errors"
	"fmt"
	"slices"

	"rrbench/internal/data/recording"
	"rrbench/internal/data/task"
)

// Check finds one kind of fault.
type Check struct {
	Name, Finds string
	Needs       []Need
	// Query looks at one query.
	Query func(*Case)

	recording func(*Case)
	byFamily  map[string]func(*Case)
}

// shared are the checks of all families. One with no function is left to each family.
var shared = []Check{
	{Name: "truth-place", Finds: "a truth that differs from where the thing came to rest", Needs: []Need{Positions}},
	{Name: "meaning", Finds: "a stored meaning that the words do not say", Query: storedMeaning},
	{Name: "vocabulary", Finds: "a word that the parser would refuse, or a wrong plural", Query: queryWords, recording: recordingWords},
	{Name: "look-alike", Finds: "an asked thing in one room with its look-alike", Needs: []Need{Positions}, Query: lookAlike},
	{Name: "room-cue", Finds: "an answer's room never shown with telling furniture", Needs: []Need{Positions, Pixels}, Query: roomCue},
	{Name: "leak", Finds: "the answer in view or close by in the last 5 s", Needs: []Need{Positions, Pixels}, Query: leak},
	{Name: "ambiguous", Finds: "words that fit more things than the truth lists", Needs: []Need{Positions}, Query: omitted},
	{Name: "unseen", Finds: "evidence in none of the frames that writers get", Needs: []Need{Positions, Pixels}, Query: unseen},
	{Name: "teleport", Finds: "an off-screen move with either end in view", Needs: []Need{Positions, Pixels}, Query: teleport},
	{Name: "wording-leak", Finds: "wording that gives away the answer or its shape"},
	{Name: "instruction", Finds: "a segment that names another thing than the one handled", Needs: []Need{Positions, segments}, recording: instruction},
	{Name: "integrity", Finds: "lengths that disagree, a missing file, a repeated id", Query: queryIntegrity, recording: recordingIntegrity},
}

// allChecks adds the families' checks to the shared ones, after the first.
func allChecks(families task.Families, queries map[string][]*Asked) []Check {
	checks, next := slices.Clone(shared), 1
	for _, f := range families {
		audited, ok := f.(Family)
		if !ok {
			continue
		}
		for _, own := range audited.Checks(queries[f.Name()]) {
			i := slices.IndexFunc(checks, func(c Check) bool { return c.Name == own.Name })
			if i < 0 {
				checks = slices.Insert(checks, next, Check{Name: own.Name, Finds: own.Finds, Needs: own.Needs})
				i, next = next, next+1
			}
			if checks[i].byFamily == nil {
				checks[i].byFamily = map[string]func(*Case){}
			}
			checks[i].byFamily[f.Name()] = own.Query
		}
	}
	return checks
}

var errUnopened = errors.New("the recording cannot be opened")

// Need tells what a recording lacks for a check, if anything.
type Need func(*Replay) error

// Positions needs the state of every frame.
func Positions(r *Replay) error { return r.trace() }

// Pixels needs to know what each frame shows.
func Pixels(r *Replay) error {
	_, err := r.Recording.Coverage(r.Recording.Journal().MainCamera(), 0)
	return err
}

func segments(r *Replay) error {
	if r.Recording.Journal().Segments == nil {
		return fmt.Errorf("segments: %w", recording.ErrMissing)
	}
	return nil
}

func (r *Replay) lacks(needs []Need) error {
	for _, lacks := range needs {
		if r.broken != nil {
			return errUnopened
		}
		if err := lacks(r); err != nil {
			return err
		}
	}
	return nil
}
