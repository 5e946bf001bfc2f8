// Package task holds queries, their truths and the scoring of answers.
// Memory methods and models must not import it.
package task

import (
	"encoding/json"
	"fmt"
	"strings"

	"rrbench/internal/core/journal"
	"rrbench/internal/core/vocab"
	"rrbench/internal/model"
)

// Family is one kind of query. The generator, the simulated observers and the execution
// track each ask a family for more, through interfaces of their own.
type Family interface {
	// Name is the word in files and flags, and Title the one in tables.
	Name() string
	Title() string
	// Prompt names the versioned prompt that tells a reader what to answer.
	Prompt() string
	// Schema is the shape of an answer. It carries the family's name.
	Schema() *model.Schema
	// ReadTruth checks the shape of a query's truth, and puts its words in standard form.
	ReadTruth(v *vocab.Vocabulary, q *Query) (Truth, error)
	// ReadAnswer does the same for the JSON object of a reply to q.
	ReadAnswer(v *vocab.Vocabulary, q journal.Question, object json.RawMessage) (Answer, error)
}

// Families is a set of families, in the order of tables.
type Families []Family

// Get finds a family by its name or title, in any letter case.
func (fs Families) Get(name string) (Family, error) {
	for _, f := range fs {
		if strings.EqualFold(name, f.Name()) || strings.EqualFold(name, f.Title()) {
			return f, nil
		}
	}
	return nil, fmt.Errorf("unknown family %q: use %s", name, strings.Join(fs.Names(), ", "))
}

// Names lists the families' names.
func (fs Families) Names() []string {
	names := make([]string, len(fs))
	for i, f := range fs {
		names[i] = f.Name()
	}
	return names
}

// Truth is the right answer to one query.
type Truth interface {
	// Grade is pure. The answer is of the truth's own family.
	Grade(a Answer, r Rules) Scores
	// Answer is a fully right answer.
	Answer() Answer
}

// Answer is what a reader said. It marshals to the JSON that its schema describes.
type Answer interface {
	// Claims lists the places that it names.
	Claims() []Claim
	// Abstained tells that it declined to answer, and so is empty.
	Abstained() bool
	// String is a short text for people, equal for equal answers.
	String() string
}

// Role says what a place is to a thing.
type Role string

// The roles of a place.
const (
	Now      Role = "now"
	Original Role = "original"
	Store    Role = "store"
)

// The roles of evidence in a lived-in home: a thing at rest, a thing in a hand, a surface seen whole, and what tells a room.
const (
	Seen     Role = "seen"
	Handled  Role = "handled"
	Surveyed Role = "surveyed"
	Room     Role = "room"
)

// Claim ties a thing to a place.
type Claim struct {
	Category string
	Role     Role
	Place    Place
}

// Scores holds named scores from 0 to 1. "correct" is always among them.
type Scores map[string]float64

// Rules vary the grading to test how far a ranking depends on it. The zero value is standard.
type Rules struct {
	StrictNames bool // no conditional aliases
	IgnoreRooms bool
	AnyInstance bool // in Routine, any piece of the right kind will do
}

// Status says what became of a row.
type Status string

// Only OK and Unparsed rows are scored.
const (
	OK        Status = "ok"
	Unparsed  Status = "unparsed"
	Truncated Status = "truncated"
	Blocked   Status = "blocked"
	Failed    Status = "error"
)

// Scored tells whether the row counts as an answer.
func (s Status) Scored() bool { return s == OK || s == Unparsed }
