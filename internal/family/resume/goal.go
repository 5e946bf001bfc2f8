package resume

import (
	"fmt"
	"slices"

	"rrbench/internal/act/env"
	"rrbench/internal/act/goal"
	"rrbench/internal/act/skill"
	"rrbench/internal/core/journal"
	"rrbench/internal/core/vocab"
	"rrbench/internal/data/task"
)

// Plan says what remains of each named task. Resume asks for tasks and counts, not for places,
// so the plan tells where the things stand. It does not tell which rooms are unvisited.
func (Family) Plan(v *vocab.Vocabulary, q *task.Query, answer task.Answer, start goal.Start) (plan skill.Plan) {
	m, _ := task.MeaningOf(v, q, parse)
	for _, u := range answer.(Answer).Unfinished {
		c, counted := ReadCommand(v, u.Task) // a reader may word a task that was never given
		if i := slices.IndexFunc(m.Tasks, func(t Task) bool { return t.Said.Text == u.Task }); i >= 0 {
			c, counted = m.Tasks[i].Command, true
		}
		switch {
		case u.Remaining < 1:
		case !counted:
			plan = append(plan, skill.Step{Verb: skill.Finish, Words: u.Task})
		case c.Kind == Visit:
			plan = append(plan, skill.Step{Verb: skill.Visit, Count: u.Remaining, More: true, Rooms: q.Rooms})
		default:
			plan = append(plan, c.steps(u.Remaining, start.State)...)
		}
	}
	return plan
}

// steps takes things from the command's own place first, and then those that have strayed.
// It asks for none that is out of the house.
func (c Command) steps(remaining int, start env.State) (steps skill.Plan) {
	var own, strayed []journal.Spot
	someAway := false
	for _, thing := range start.Things {
		switch {
		case thing.Category != c.Category || thing.Held:
		case thing.Away:
			someAway = true
		case goal.At(thing.Spot, task.PlaceOf(c.To)):
		case goal.At(thing.Spot, task.PlaceOf(c.From)):
			own = append(own, thing.Spot)
		default:
			strayed = append(strayed, thing.Spot)
		}
	}
	spots := slices.Concat(own, strayed)
	if someAway && c.Kind != Press {
		remaining = min(remaining, len(spots))
	}
	if someAway && len(spots) == 0 {
		return nil
	}
	if len(spots) == 0 {
		spots = append(spots, c.From)
	}
	step := skill.Step{Verb: skill.Move, More: true, Thing: journal.Thing{Category: c.Category}, To: c.To}
	if c.Kind == Press {
		step.Verb, spots = skill.Push, spots[:1]
	}
	for _, from := range spots[:min(remaining, len(spots))] {
		if len(steps) == 0 || steps[len(steps)-1].From != from {
			step.From = from
			steps = append(steps, step)
		}
		steps[len(steps)-1].Count++
	}
	steps[len(steps)-1].Count += max(remaining-len(spots), 0)
	return steps
}

// Goal is that exactly the remaining units are done, and none of a finished task.
// Units for which too few things are in the house count as done once the others are.
func (Family) Goal(v *vocab.Vocabulary, q *task.Query, truth task.Truth) (goal.Goal, error) {
	type job struct {
		Task
		remaining int
	}
	var jobs []job
	pending := slices.Clone(truth.(Truth).Pending)
	g := goal.Goal{Turns: goal.MostTurns}
	m, err := task.MeaningOf(v, q, parse)
	if err != nil {
		return g, err
	}
	for _, c := range slices.Backward(m.Tasks) {
		if slices.ContainsFunc(jobs, func(later job) bool { return later.Kind == c.Kind && later.Category == c.Category && later.To == c.To }) {
			continue
		}
		j := job{Task: c}
		if i := slices.IndexFunc(pending, func(p Pending) bool { return Key(p.Utterance) == Key(c.Said.Text) }); i >= 0 {
			j.remaining = pending[i].Remaining
			pending = slices.Delete(pending, i, i+1)
			g.Units, g.Steps = g.Units+j.remaining, g.Steps+c.budget(j.remaining, len(q.Rooms))
		}
		if m.Given != nil {
			g.Stock = append(g.Stock, c.Category)
		}
		jobs = append(jobs, j)
	}
	if len(pending) > 0 {
		return g, fmt.Errorf("%q is no counted task among the commands", pending[0].Utterance)
	}
	g.Judge = func(t goal.Changes) (done int, spoilt bool) {
		for _, j := range jobs {
			n := j.unitsIn(t, j.Said.T)
			if n == max(j.remaining-j.impossible(t), 0) {
				n = j.remaining
			}
			done, spoilt = done+max(min(n, j.remaining), 0), spoilt || n < 0 || n > j.remaining
		}
		return done, spoilt
	}
	return g, nil
}

// budget allows for every room of the house, as a plan does not name the unvisited ones.
func (c Command) budget(remaining, rooms int) int {
	switch c.Kind {
	case Visit:
		return goal.StepsToVisit * max(rooms-1, remaining)
	case Press:
		return goal.StepsToPress * remaining
	}
	return goal.StepsToCarry * remaining
}

// impossible counts the units for which the house lacks the things.
func (c Command) impossible(t goal.Changes) int {
	stock, known := t.Stock[c.Category]
	if !known || c.Kind == Press && stock > 0 {
		return 0
	}
	return max(c.Count-stock, 0)
}

// unitsIn counts the units done since the cut. Taking a thing away from its destination undoes one.
func (c Command) unitsIn(t goal.Changes, given float64) (n int) {
	if c.Kind == Visit {
		for _, room := range t.Entered {
			if last, known := t.LastIn[room]; !known || last < given {
				n++
			}
		}
		return n
	}
	for _, thing := range t.Things {
		was, is := goal.At(thing.Began, task.PlaceOf(c.To)), goal.At(thing.Now, task.PlaceOf(c.To))
		switch {
		case thing.Category != c.Category:
		case c.Kind == Press:
			n += thing.Presses
		case is && !was:
			n++
		case was && !is:
			n--
		}
	}
	return n
}
