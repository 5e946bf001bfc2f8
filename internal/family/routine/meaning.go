package routine

import (
	"rrbench/internal/core/vocab"
	"rrbench/internal/data/reference"
	"rrbench/internal/data/task"
)

// Meaning is what a Routine query asks: to put away some items.
type Meaning struct {
	Items []string `json:"items,omitempty"`
	// From lists the surfaces named. The items wait on the first.
	From []string `json:"from,omitempty"`
	// Item and Who are the one item of a query in a lived-in home, and the person whose way is asked.
	Item *reference.Ref `json:"item,omitempty"`
	Who  string         `json:"who,omitempty"`
	// Span is the least time, in seconds, over which its custom was seen to be kept.
	Span float64 `json:"span,omitempty"`
}

func (Family) ReadMeaning(v *vocab.Vocabulary, q *task.Query) (task.Meaning, error) {
	return task.MeaningOf(v, q, parse)
}

// parse is the one reader of the family's wording.
func parse(v *vocab.Vocabulary, q *task.Query) Meaning {
	return Meaning{Items: v.Mentioned(vocab.Object, q.Text), From: v.Mentioned(vocab.Surface, q.Text)}
}
