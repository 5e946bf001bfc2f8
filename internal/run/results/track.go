package results

import (
	lru "github.com/hashicorp/golang-lru/v2"

	"rrbench/internal/core/vocab"
	"rrbench/internal/data/task"
)

// Track says how the rows of one kind of run are graded and shown.
type Track struct {
	Grade Grader
	// Headline names the score of the main table.
	Headline string
	// Scores are further scores that are shown unasked. One named NAME_chance is shown beside NAME.
	Scores []string
	// Labels name the labels whose values are counted.
	Labels []string
	// Unscored are the labels of a row that was tried and has no score.
	Unscored map[string]string
	// Gated says that its rows are free answers from memory methods, to which the gates apply.
	Gated bool
	// Derive, if set, makes the track's queries out of a dataset's.
	Derive func(*vocab.Vocabulary, []*task.Query) ([]*task.Query, error)
}

// Grader grades the reply of a row that was completed. It is pure and safe for concurrent use.
// It fails only on a malformed truth or record: a model's bad reply is a grade.
type Grader func(v *vocab.Vocabulary, q *task.Query, reply string) (Grade, error)

// Grade is what a reply earned.
type Grade struct {
	// Status is OK or Unparsed.
	Status task.Status
	// Scores are from 0 to 1. One that does not apply to a row is left out, and the row out of its mean.
	Scores task.Scores
	// Labels are outcomes in words, such as an execution's end and cause. Empty ones are not counted.
	Labels map[string]string
	// Said is the model's raw text, if the reply is a record that holds it.
	Said string
	// Answer is nil unless the reply is a family's answer, and could be read.
	Answer task.Answer
	// Under grades again by other rules. It is nil where rules make no difference.
	Under func(task.Rules) task.Scores
}

// A query's rows are graded one after another, and share its truth.
const recentTruths = 256

// Answers is the track whose replies are the families' own answers.
func Answers(families task.Families) Track {
	truths, _ := lru.New[*task.Query, task.Truth](recentTruths) // the size is valid
	return Track{Headline: "correct", Gated: true, Grade: func(v *vocab.Vocabulary, q *task.Query, reply string) (Grade, error) {
		family, err := families.Get(q.Family)
		if err != nil {
			return Grade{}, err
		}
		truth, known := truths.Get(q)
		if !known {
			truth, err = family.ReadTruth(v, q)
			if err != nil {
				return Grade{}, err
			}
			truths.Add(q, truth)
		}
		answer, _ := task.Read(family, v, q.Question(), reply) // an unknown word makes only its own item wrong
		status, scores := task.Score(truth, answer, task.Rules{})
		return Grade{Status: status, Scores: scores, Answer: answer, Under: func(r task.Rules) task.Scores {
			_, scores := task.Score(truth, answer, r)
			return scores
		}}, nil
	}}
}
