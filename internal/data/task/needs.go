package task

import (
	"rrbench/internal/core/fact"
	"rrbench/internal/core/journal"
	"rrbench/internal/core/vocab"
)

// Explainer is a family whose wrong answers can be traced to a cause.
type Explainer interface {
	Needs(v *vocab.Vocabulary, q *Query, truth Truth) Needs
}

// Needs is what a reader must know to answer a query.
type Needs struct {
	// Places must have been seen. They have the truth's aliases, which its plain answer lacks.
	Places []Claim
	Counts []Count
	// Untraced, if set, says why some of the evidence cannot be followed.
	Untraced string
}

// Count is the need to know how much of a command is left to do.
type Count struct {
	Said journal.Utterance
	// Unit is one unit of the work: entering a room, or pressing or placing a thing.
	Unit  fact.Fact
	Total int
	// LeftIn is how many units an answer leaves, and LeftAfter how many some facts do.
	LeftIn    func(Answer) int
	LeftAfter func([]fact.Fact) int
}
