package subtask

import (
	"slices"

	"rrbench/internal/core/fact"
	"rrbench/internal/core/vocab"
	"rrbench/internal/data/task"
	"rrbench/internal/family/nextstep"
	"rrbench/internal/model"
	"rrbench/internal/model/observer"
)

// Observe answers a step as a simulated observer, from the request alone. It sends the robot to
// where the task's object was last seen, and keeps the latest frame that shows, at rest, a thing
// that the task names or that the gripper has just held.
func Observe(v observer.View) (any, error) {
	named := v.Vocab.Mentioned(vocab.Object, v.Question.Text)
	answer := nextstep.Answer{Subtask: "wait", Keyframes: []int{}}
	if len(named) > 0 {
		if seen := fact.Histories(v.Facts(), named[0]); len(seen) > 0 {
			command := nextstep.Truth{Verb: nextstep.Wanted(&task.Query{Text: v.Question.Text}), Object: named[0], Fixture: seen[0].Now().Surface}
			answer.Subtask = command.Answer().String()
		}
	}
	for i, g := range v.Glimpses[len(v.Glimpses)-lastRun(v.Request.Parts):] {
		if held := g.Sight.Holding; held != nil {
			named, answer.Keyframes = append(named, held.Category), answer.Keyframes[:0]
			continue
		}
		if slices.ContainsFunc(fact.Only(g.Sight.Facts(0), fact.See), func(f fact.Fact) bool { return slices.Contains(named, f.Thing.Category) }) {
			answer.Keyframes = []int{i + 1}
		}
	}
	return answer, nil
}

// lastRun counts the last unbroken run of pictures, which are the recent frames.
func lastRun(parts []model.Part) (pictures int) {
	for _, part := range slices.Backward(parts) {
		if part.Picture != nil {
			pictures++
		} else if pictures > 0 {
			break
		}
	}
	return pictures
}
