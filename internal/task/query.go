package task

import (
	"encoding/json"

	"rrbench/internal/journal"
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
	Truth    json.RawMessage     `json:"truth"`
	Evidence []Evidence          `json:"evidence,omitempty"`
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
