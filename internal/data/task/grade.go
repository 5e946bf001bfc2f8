package task

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"rrbench/internal/core/journal"
	"rrbench/internal/core/reply"
	"rrbench/internal/core/vocab"
)

// Read finds the answer in a model's raw text. An error is the complaint to send back when
// asking again. If the only fault is an unknown or missing room or surface, the answer comes too.
func Read(f Family, v *vocab.Vocabulary, q journal.Question, text string) (Answer, error) {
	var schema struct{ Required []string }
	if err := json.Unmarshal(f.Schema().JSON, &schema); err != nil {
		return nil, err
	}
	object, err := reply.Object(text, schema.Required...)
	if err != nil {
		return nil, err
	}
	answer, err := f.ReadAnswer(v, q, object)
	if err != nil {
		return nil, err
	}
	if slices.ContainsFunc(answer.Claims(), func(c Claim) bool { return c.Place.Surface == "" }) {
		return answer, errors.New(`a place has no "surface"`)
	}
	return answer, CheckWords(v, answer)
}

// CheckWords refuses rooms and surfaces outside the vocabulary, and lists the allowed words.
func CheckWords(v *vocab.Vocabulary, a Answer) error {
	var faults []string
	for _, kind := range []vocab.Kind{vocab.Room, vocab.Surface} {
		var unknown []string
		for _, claim := range a.Claims() {
			word := claim.Place.Surface
			if kind == vocab.Room {
				word = claim.Place.Room
			}
			if _, ok := v.Lookup(kind, word); !ok && word != "" {
				unknown = append(unknown, fmt.Sprintf("%.60q", word))
			}
		}
		slices.Sort(unknown)
		if len(unknown) > 0 {
			faults = append(faults, fmt.Sprintf("unknown %s %s: the allowed words are %s",
				kind, strings.Join(slices.Compact(unknown), ", "), strings.Join(v.Names(kind), ", ")))
		}
	}
	if len(faults) > 0 {
		return errors.New(strings.Join(faults, "; "))
	}
	return nil
}

// Grade scores a model's raw text. It is pure, and fails only if the query's truth is malformed.
func Grade(f Family, v *vocab.Vocabulary, q *Query, text string, r Rules) (Status, Scores, error) {
	truth, err := f.ReadTruth(v, q)
	if err != nil {
		return Failed, nil, fmt.Errorf("query %s: truth: %w", q.ID, err)
	}
	answer, _ := Read(f, v, q.Question(), text) // an unknown word makes only its own item wrong
	status, scores := Score(truth, answer, r)
	return status, scores, nil
}

// Score grades an answer that is already read. Nil stands for an unparsed reply, which earns nothing.
func Score(truth Truth, a Answer, r Rules) (Status, Scores) {
	if a == nil {
		scores := Scores{"abstain": 0, "parse_ok": 0}
		for name := range truth.Grade(truth.Answer(), r) {
			scores[name] = 0
		}
		return Unparsed, scores
	}
	scores := truth.Grade(a, r)
	scores["abstain"], scores["parse_ok"] = Point(a.Abstained()), 1
	return OK, scores
}
