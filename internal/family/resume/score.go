package resume

import (
	"slices"

	"rrbench/internal/data/task"
)

func (t Truth) Grade(a task.Answer, _ task.Rules) task.Scores {
	named, pending := keyed(a), keyed(t.Answer())
	tasks := task.Match(pending, named, func(p, n Unfinished) bool { return p.Task == n.Task })
	counts := task.Match(pending, named, func(p, n Unfinished) bool { return p == n })
	slot := 1.0
	if len(pending) > 0 {
		slot = float64(counts.Pairs) / float64(len(pending))
	}
	namedFinished := slices.ContainsFunc(t.Finished, func(text string) bool {
		key := Key(text)
		same := func(u Unfinished) bool { return u.Task == key }
		return slices.ContainsFunc(named, same) && !slices.ContainsFunc(pending, same)
	})
	return task.Scores{
		"correct": counts.Exact(), "resume_ok": counts.Exact(), "tasks_ok": tasks.Exact(),
		"remaining_ok": task.Point(slot == 1), "slot": slot, "named_finished": task.Point(namedFinished),
	}
}

func keyed(a task.Answer) []Unfinished {
	items := slices.Clone(a.(Answer).Unfinished)
	for i := range items {
		items[i].Task = Key(items[i].Task)
	}
	return items
}
