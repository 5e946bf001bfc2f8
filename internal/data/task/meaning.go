package task

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"fmt"

	"rrbench/internal/core/fact"
	"rrbench/internal/core/journal"
	"rrbench/internal/core/vocab"
	"rrbench/internal/sys/textfile"
)

// Meaning is what a query asks, in a type of its family's own. Methods and providers never see it.
type Meaning any

// Solver is a family whose queries have meanings, and can be answered from facts.
type Solver interface {
	Family
	// ReadMeaning calls MeaningOf with the family's parser.
	ReadMeaning(v *vocab.Vocabulary, q *Query) (Meaning, error)
	// Solve answers from facts alone. It does not read the question's text.
	Solve(v *vocab.Vocabulary, facts []fact.Fact, q journal.Question, m Meaning) Answer
}

// MeaningOf gives a query's stored meaning. Where there is none, or the words have been edited
// since it was stored, it gives what parse makes of the words.
func MeaningOf[M any](v *vocab.Vocabulary, q *Query, parse func(*vocab.Vocabulary, *Query) M) (M, error) {
	var meaning M
	if !q.HasMeaning() || cmp.Or(q.WordsHash, hashWords(q.Question())) != hashWords(q.Question()) {
		return parse(v, q), nil
	}
	err := textfile.Unmarshal(q.Meaning, &meaning)
	if checked, ok := any(meaning).(interface{ Check() error }); ok && err == nil {
		err = checked.Check()
	}
	return meaning, err
}

// HasMeaning tells whether the query stores a meaning.
func (q *Query) HasMeaning() bool { return len(q.Meaning) > 0 && string(q.Meaning) != "null" }

// SetMeaning stores the meaning of the query's present words.
func (q *Query) SetMeaning(m Meaning) (err error) {
	q.WordsHash = hashWords(q.Question())
	q.Meaning, err = json.Marshal(m)
	return err
}

func hashWords(q journal.Question) string {
	words := fmt.Appendf(nil, "%q", q.Text)
	for _, command := range q.Commands {
		words = fmt.Appendf(words, " %g %q", command.T, command.Text)
	}
	// The prefix keeps a table library from taking the hash for a number.
	return fmt.Sprintf("h%.6x", sha256.Sum256(words))
}

// Solve answers a query by its meaning.
func Solve(f Solver, v *vocab.Vocabulary, facts []fact.Fact, q *Query) (Answer, error) {
	meaning, err := f.ReadMeaning(v, q)
	if err != nil {
		return nil, fmt.Errorf("query %s: meaning: %w", q.ID, err)
	}
	return f.Solve(v, facts, q.Question(), meaning), nil
}

// Lookup finds the query behind a question. It is how a simulated observer understands one,
// with no meaning in the request.
// Two houses may be asked the same words about different days, so it takes the context too, where that is known.
type Lookup func(context string, q journal.Question) *Query

// NewLookup indexes queries. A question that none of them asks becomes a query of words alone.
func NewLookup(queries []*Query) Lookup {
	key := func(q journal.Question) string { return fmt.Sprint(q.Family, q.Frame, hashWords(q)) }
	asked := map[string]*Query{}
	for _, q := range queries {
		asked[key(q.Question())] = q
		asked[key(q.Question())+q.Context] = q
	}
	return func(context string, q journal.Question) *Query {
		found := Query{Family: q.Family, Text: q.Text, Frame: q.Frame, Commands: q.Commands, Rooms: q.Rooms}
		if known := cmp.Or(asked[key(q)+context], asked[key(q)]); known != nil {
			found.ID, found.Kind, found.Meaning, found.WordsHash = known.ID, known.Kind, known.Meaning, known.WordsHash
		}
		return &found
	}
}
