package execution

import (
	"encoding/json"
	"reflect"
	"slices"

	"rrbench/internal/act/env"
	"rrbench/internal/act/goal"
	"rrbench/internal/act/skill"
)

const recordFormat = 1

// record is a row's reply: what happened, with no verdict.
type record struct {
	Format int `json:"format"`
	// Answer is what the plan was made from.
	Answer json.RawMessage `json:"answer,omitempty"`
	// Open says that the controller was not given the plan, and Shortest is the least path for it, in metres.
	Open     bool    `json:"open,omitempty"`
	Shortest float64 `json:"shortest,omitempty"`
	End      End     `json:"end"`
	// Moments holds the changes at the start, and after each turn that changed it.
	Moments []moment `json:"moments"`
	// Turns leaves out the last word. Astray were idle or off the plan, and Failed were the policy's.
	Turns  int `json:"turns"`
	Astray int `json:"astray,omitempty"`
	Failed int `json:"failed,omitempty"`
	// Unmet holds the commands that came from the plan, and have not worked since they found nothing.
	Unmet []skill.Command `json:"unmet,omitempty"`
	// LastFailed says that the policy failed the last attempt.
	LastFailed bool `json:"last_failed,omitempty"`
}

type moment struct {
	Steps  int      `json:"steps"`
	Driven *float64 `json:"driven,omitempty"`
	goal.Changes
}

func (r *record) last() moment { return r.Moments[len(r.Moments)-1] }

func (r *record) add(changes goal.Changes, now env.State) {
	if !reflect.DeepEqual(changes, r.last().Changes) {
		r.Moments = append(r.Moments, moment{now.Steps, now.Driven, changes})
	}
}

func (r *record) note(t skill.Turn, plan skill.Plan, advanced bool) {
	planned, result := t.Outcome.Result != skill.Invalid && (r.Open || plan.Covers(t.Command)), t.Outcome.Result
	r.Turns++
	if !advanced || !planned {
		r.Astray++
	}
	r.LastFailed = result == skill.Failed
	if r.LastFailed {
		r.Failed++
	}
	r.Unmet = slices.DeleteFunc(r.Unmet, func(c skill.Command) bool { return c == t.Command })
	if planned && (result == skill.Blocked || result == skill.Unknown && !r.Open || result == skill.Absent && r.sought(t.Command, plan)) {
		r.Unmet = append(r.Unmet, t.Command)
	}
}

// sought tells whether a command looked for a thing just where the plan has it, before any such thing was moved.
func (r *record) sought(c skill.Command, plan skill.Plan) bool {
	return slices.ContainsFunc(plan, func(s skill.Step) bool {
		return s.Object() == c.Object && s.From.Room == c.Room && s.From.Surface == c.Surface
	}) &&
		!slices.ContainsFunc(r.last().Things, func(t goal.Touched) bool { return skill.Means(c.Object, t.Thing) && t.Moved() })
}
