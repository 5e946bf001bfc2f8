package task

import (
	"encoding/json"
	"slices"

	"rrbench/internal/core/journal"
)

// Query is one line of queries.jsonl.
type Query struct {
	ID      string `json:"id"`
	Family  string `json:"family"`
	Context string `json:"context"`
	Kind    string `json:"kind"`
	Text    string `json:"query"`
	Frame   int    `json:"frame"`
	// Flags name the checks that the query is known to fail. Any flag keeps it out of the headline.
	Flags []string `json:"flags"`
	// Tags name further slices that it belongs to, such as "hidden" or "observed".
	Tags     []string            `json:"tags,omitempty"`
	Twin     string              `json:"twin,omitempty"`
	Commands []journal.Utterance `json:"commands,omitempty"`
	Rooms    []string            `json:"rooms,omitempty"`
	// Meaning is what the words ask, and WordsHash stands for the words that it was written for.
	Meaning   json.RawMessage `json:"meaning,omitempty"`
	WordsHash string          `json:"words_hash,omitempty"`
	Truth     json.RawMessage `json:"truth"`
	Evidence  []Evidence      `json:"evidence,omitempty"`
	// EvidenceAge is the seconds, by the clock, from the oldest evidence to the query.
	EvidenceAge float64 `json:"evidence_age,omitempty"`
	// Briefed says that its family is a Briefer. It is set as a file is read.
	Briefed bool `json:"-"`
}

// Evidence points at a sampled frame that shows a thing on which the answer rests.
// It serves pages and explanations; the dataset audit does not trust it.
type Evidence struct {
	Thing int  `json:"thing"`
	Role  Role `json:"role"`
	Frame int  `json:"frame"`
}

// Question is the part of the query that a reader may see.
func (q *Query) Question() journal.Question {
	return journal.Question{Family: q.Family, Text: q.Text, Frame: q.Frame, Commands: q.Commands, Rooms: q.Rooms}
}

// Inherit takes the parts of the question that a line may leave out from another version of the query.
func (q *Query) Inherit(from *Query) {
	if q.Frame == NoFrame {
		q.Frame = from.Frame
	}
	if len(q.Commands) == 0 {
		q.Commands = from.Commands
	}
	if len(q.Rooms) == 0 {
		q.Rooms = from.Rooms
	}
}

// Briefer is a family whose reader is told the commands heard and the rooms of the house.
type Briefer interface{ BriefsReader() }

// Hider is a truth that tells whether an asked thing is shut away.
type Hider interface{ Hides() bool }

// tagHidden makes the slice of hidden things follow the truth, which users correct and tags do not.
func (q *Query) tagHidden(truth Truth) {
	const hidden = "hidden"
	h, tells := truth.(Hider)
	switch {
	case !tells || h.Hides() == slices.Contains(q.Tags, hidden):
	case h.Hides():
		q.Tags = append(q.Tags, hidden)
	default:
		q.Tags = slices.DeleteFunc(q.Tags, func(tag string) bool { return tag == hidden })
	}
}
