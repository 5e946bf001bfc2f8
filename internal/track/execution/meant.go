package execution

import (
	"fmt"

	"rrbench/internal/act/goal"
	"rrbench/internal/core/fact"
	"rrbench/internal/core/journal"
	"rrbench/internal/core/vocab"
	"rrbench/internal/data/reference"
	"rrbench/internal/data/task"
	"rrbench/internal/model"
	"rrbench/internal/run/runner"
	"rrbench/internal/sys/lists"
)

func refsOf(f task.Family, v *vocab.Vocabulary, q *task.Query) []reference.Ref {
	if referrer, ok := f.(goal.Referrer); ok {
		return referrer.Refs(v, q)
	}
	return nil
}

// meant finds the looks that a query means. A clue is followed through the evidence frames that certified it.
func meant(c *runner.Cell) (looks []journal.Thing, err error) {
	for _, ref := range refsOf(c.Family, c.Data.Vocab, c.Query) {
		find := byClue
		if ref.Clue == nil {
			find = byLook
		}
		found, err := find(c, ref)
		if err != nil {
			return nil, fmt.Errorf("what %s means: %w", c.Query.ID, err)
		}
		if len(found) == 0 {
			return nil, fmt.Errorf(`the "meaning" and "evidence" of %s fit no thing`, c.Query.ID)
		}
		looks = append(looks, found...)
	}
	return looks, nil
}

func byLook(c *runner.Cell, ref reference.Ref) ([]journal.Thing, error) {
	rec, err := c.Data.Recording(c.Query.Context)
	if err != nil {
		return nil, err
	}
	scene, err := rec.Scene()
	if err != nil {
		return nil, err
	}
	return lists.Where(scene.Things, ref.Fits), nil
}

func byClue(c *runner.Cell, ref reference.Ref) ([]journal.Thing, error) {
	var facts []fact.Fact
	for _, frame := range lists.Distinct(lists.Map(c.Query.Evidence, func(e task.Evidence) int { return e.Frame })) {
		sight, err := c.Data.Sight(model.Picture{Context: c.Query.Context, Camera: c.Journal.MainCamera(), Frame: frame})
		if err != nil {
			return nil, err
		}
		facts = append(facts, sight.Facts(c.Journal.Clock(frame))...)
	}
	return ref.Identify(fact.NewProof(facts)), nil
}
