package explain

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"rrbench/internal/core/fact"
	"rrbench/internal/core/journal"
	"rrbench/internal/data/audit"
	"rrbench/internal/data/task"
	"rrbench/internal/run/results"
	"rrbench/internal/sys/lists"
)

const suspectCheck = "suspect-truth"

// Suspect is a query on which two or more methods agree, against the truth.
type Suspect struct {
	ID      string   `json:"id"`
	Context string   `json:"context"`
	Truth   string   `json:"truth"`
	Answer  string   `json:"answer"`
	Methods []string `json:"methods"`
	// Confirmed says that the recorded events give the truth, so the methods only share a mistake.
	Confirmed bool `json:"truth_confirmed"`
}

func (e *inspection) suspects(family task.Family, truth task.Truth, rows []*results.Row) []Suspect {
	q := rows[0].Query
	agreed := map[string][]string{}
	for _, row := range rows {
		if row.Flagged() || row.Answer == nil || row.Answer.Abstained() || row.Scores["correct"] == 1 {
			continue
		}
		if answer := row.Answer.String(); !slices.Contains(agreed[answer], row.ID.Method) {
			agreed[answer] = append(agreed[answer], row.ID.Method)
		}
	}
	var suspects []Suspect
	for _, answer := range slices.Sorted(maps.Keys(agreed)) {
		if methods := agreed[answer]; len(methods) > 1 {
			suspects = append(suspects, Suspect{q.ID, q.Context, truth.Answer().String(), answer, methods, e.confirms(family, truth, q)})
		}
	}
	return suspects
}

// confirms tells whether a perfect memory of the recording gives the truth.
func (e *inspection) confirms(family task.Family, truth task.Truth, q *task.Query) bool {
	s, ok := family.(task.Solver)
	if !ok || e.eventsLack != nil {
		return false
	}
	now := e.time(q.Frame)
	heard := fact.Heard(lists.Where(e.journal.Clocked(e.journal.Utterances), func(u journal.Utterance) bool { return u.T <= now }))
	facts := e.facts(now)
	if e.livedIn { // where events do not tell what was seen
		facts = e.evidenceFacts(q)
	}
	answer, err := task.Solve(s, e.vocab, slices.Concat(facts, heard), q)
	return err == nil && truth.Grade(answer, task.Rules{})["correct"] == 1
}

func suspicion(parts []*part, suspects []Suspect) audit.Result {
	check := audit.Result{Name: suspectCheck, Finds: "methods agreeing against a truth that the recording does not confirm"}
	if !slices.ContainsFunc(parts, func(p *part) bool { return p.compared }) {
		check.Reason = "needs the free answers of two methods to one query"
	}
	for _, s := range suspects {
		if !s.Confirmed {
			check.Findings = append(check.Findings, audit.Finding{ID: s.ID, Context: s.Context,
				Message: fmt.Sprintf("%s say %s; the truth is %s", strings.Join(s.Methods, ", "), s.Answer, s.Truth)})
		}
	}
	return verdict(check)
}
