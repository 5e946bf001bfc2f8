package execution

import (
	"encoding/json"
	"fmt"
	"slices"

	"rrbench/internal/act/goal"
	"rrbench/internal/core/vocab"
	"rrbench/internal/data/task"
	"rrbench/internal/run/results"
)

// Cause is what a failure is put down to.
type Cause string

// The causes. Infrastructure is that of a cell that broke off, whose row has no scores.
const (
	Memory         Cause = "memory"
	Controller     Cause = "controller"
	Policy         Cause = "policy"
	Limit          Cause = "limit"
	Grounding      Cause = "grounding"
	Infrastructure Cause = "infrastructure"
	// MemoryOrController is for a cell with no plan, where no answer shows which of the two went wrong.
	MemoryOrController Cause = "memory-or-controller"
)

// judge gives the share of the goal that holds at the end, and whether that is a success: the goal was
// met within the budget, and has held since that moment. A goal of doing nothing also needs the controller's word.
func (r *record) judge(g goal.Goal) (progress float64, success bool, met moment) {
	done, spoilt := g.Judge(r.last().Changes)
	if g.Units == 0 {
		success = !spoilt && r.End == Done
		return task.Point(success), success, met
	}
	for _, m := range slices.Backward(r.Moments) {
		if done, spoilt := g.Judge(m.Changes); done < g.Units || spoilt {
			break
		}
		success, met = m.Steps <= g.Steps, m
	}
	return float64(done) / float64(g.Units), success, met
}

// spl is success weighted by path length: the shortest path over the path driven to meet the goal.
func (r *record) spl(success bool, met moment) float64 {
	if !success || met.Driven == nil {
		return task.Point(success)
	}
	return r.Shortest / max(*met.Driven, r.Shortest)
}

// cause takes the first that applies.
func (r *record) cause(g goal.Goal, planRight bool) Cause {
	_, spoilt := g.Judge(r.last().Changes)
	ranOut := r.End == BudgetExhausted || r.End == MaxTurns
	onCourse := !spoilt && 4*r.Astray <= r.Turns
	switch {
	case !planRight && !r.Open:
		return Memory
	case r.LastFailed || r.Failed > 0 && ranOut && onCourse:
		return Policy
	case len(r.Unmet) > 0 && !spoilt:
		return Grounding
	case ranOut && onCourse:
		return Limit
	case r.Open:
		return MemoryOrController
	}
	return Controller
}

func goalOf(f task.Family, v *vocab.Vocabulary, q *task.Query) (goal.Goal, task.Truth, error) {
	actor, acts := f.(goal.Family)
	if !acts {
		return goal.Goal{}, nil, fmt.Errorf("the family %s has no goal", q.Family)
	}
	truth, err := f.ReadTruth(v, q)
	if err != nil {
		return goal.Goal{}, nil, err
	}
	g, err := actor.Goal(v, q, truth)
	return g, truth, err
}

// Results says how the track's rows are graded and shown.
func Results(families task.Families) results.Track {
	grade := func(v *vocab.Vocabulary, q *task.Query, reply string) (results.Grade, error) {
		var r record
		if err := json.Unmarshal([]byte(reply), &r); err != nil || r.Format != recordFormat || len(r.Moments) == 0 {
			return results.Grade{}, fmt.Errorf("the row of %s is no execution record of format %d", q.ID, recordFormat)
		}
		f, err := families.Get(q.Family)
		if err != nil {
			return results.Grade{}, err
		}
		return r.grade(f, v, q)
	}
	return results.Track{
		Grade: grade, Headline: "success", Scores: []string{"spl", "progress", "plan_right", "success_if_right"},
		Labels: []string{"end", "cause"}, Unscored: map[string]string{"cause": string(Infrastructure)},
	}
}

func (r *record) grade(f task.Family, v *vocab.Vocabulary, q *task.Query) (results.Grade, error) {
	g, truth, err := goalOf(f, v, q)
	if err != nil {
		return results.Grade{}, err
	}
	answer, _ := task.Read(f, v, q.Question(), string(r.Answer)) // nil if there is none
	_, planned := task.Score(truth, answer, task.Rules{})
	if r.Open {
		g = g.Open()
	}
	progress, success, met := r.judge(g)
	right := planned["correct"] == 1
	grade := results.Grade{
		Status: task.OK, Answer: answer, Labels: map[string]string{"end": string(r.End), "cause": ""},
		Scores: task.Scores{"success": task.Point(success), "progress": progress},
	}
	switch {
	case r.Open:
		grade.Answer = nil           // it is the truth's, and no method's
		if r.Shortest > 0 && right { // a corrected truth may have another path
			grade.Scores["spl"] = r.spl(success, met)
		}
	case right:
		grade.Scores["plan_right"], grade.Scores["success_if_right"] = 1, task.Point(success)
	default:
		grade.Scores["plan_right"] = planned["correct"]
	}
	if !success {
		grade.Labels["cause"] = string(r.cause(g, right))
	}
	return grade, nil
}
