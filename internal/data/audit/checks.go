package audit

import (
	"errors"
	"fmt"

	"rrbench/internal/data/recording"
)

// check is one kind of fault. It looks at each query, at each recording, or at both.
type check struct {
	name, finds string
	needs       []need
	query       func(*inquiry)
	recording   func(*inquiry)
}

var checks = []check{
	{"truth-place", "a truth that differs from where the thing came to rest", []need{positions}, truthPlace, nil},
	{"truth-hidden", "hidden set for a thing in the open, or the reverse", []need{positions}, truthHidden, nil},
	{"truth-progress", "a Resume count that the state contradicts", []need{positions}, truthProgress, nil},
	{"rule-evidence", "a rule with fewer than two things at its place", []need{positions}, ruleEvidence, nil},
	{"rule-counterexample", "a visible thing that goes against a rule", []need{positions, pixels}, ruleCounterexample, nil},
	{"rule-class", "an asked item whose class is arguable", nil, ruleClass, nil},
	{"vocabulary", "a word that the parser would refuse, or a wrong plural", nil, queryWords, recordingWords},
	{"look-alike", "an asked thing in one room with its look-alike", []need{positions}, lookAlike, nil},
	{"room-cue", "an answer's room never shown with telling furniture", []need{positions, pixels}, roomCue, nil},
	{"leak", "the answer in view or close by in the last 5 s", []need{positions, pixels}, leak, nil},
	{"ambiguous", "words that fit more things than the truth lists", []need{positions}, ambiguous, nil},
	{"unseen", "evidence in none of the frames that writers get", []need{positions, pixels}, unseen, nil},
	{"same-place", "Restore with equal words for now and original", nil, samePlace, nil},
	{"teleport", "an off-screen move with either end in view", []need{positions, pixels}, teleport, nil},
	{"wording-leak", "wording that gives away the answer or its shape", nil, wordingLeak, nil},
	{"instruction", "a segment that names another thing than the one handled", []need{positions, segments}, nil, instruction},
	{"integrity", "lengths that disagree, a missing file, a repeated id", nil, queryIntegrity, recordingIntegrity},
}

var errUnopened = errors.New("the recording cannot be opened")

// need tells what a recording lacks for a check, if anything.
type need func(*take) error

func positions(t *take) error { return t.trace() }

func pixels(t *take) error {
	_, err := t.rec.Coverage(t.rec.Journal().MainCamera(), 0)
	return err
}

func segments(t *take) error {
	if t.rec.Journal().Segments == nil {
		return fmt.Errorf("segments: %w", recording.ErrMissing)
	}
	return nil
}

func (t *take) lacks(needs []need) error {
	for _, lacks := range needs {
		if t.broken != nil {
			return errUnopened
		}
		if err := lacks(t); err != nil {
			return err
		}
	}
	return nil
}
