package explain

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"rrbench/internal/data/audit"
	"rrbench/internal/model"
	"rrbench/internal/run/results"
	"rrbench/internal/run/store"
	"rrbench/internal/sys/lists"
)

// blind is the one method that is meant to get no transcript.
const blind = "none"

// sharedInstructions counts those that open every reader's request: the role, the names and the task.
const sharedInstructions = 3

// terms are the parts of a row's requests that must not depend on its method, by name.
func (e *inspection) terms(row *results.Row) map[string]string {
	req := e.asked(row)
	if len(req.Parts) == 0 {
		return nil
	}
	terms := map[string]string{"current view": "", "transcript": ""}
	for i, part := range req.Parts {
		switch {
		case part.Kind == model.Instruction && i < sharedInstructions:
			terms["shared instructions"] += part.Text
		case part.Kind == model.Transcript:
			terms["transcript"] += part.Text
		case part.Kind == model.Query:
			terms["question"] += part.Text
		case part.Picture != nil && part.Picture.Frame == row.Query.Frame:
			terms["current view"] = fmt.Sprint(*part.Picture)
		}
	}
	if req.Schema != nil {
		terms["answer schema"] = string(req.Schema.JSON)
	}
	if row.ID.Method == blind {
		delete(terms, "transcript")
	}
	if windows := e.memory(row, row.Query.Frame).windows; len(windows) > 0 && len(windows[0].Calls) > 0 {
		terms["set of frames for the writer"] = fmt.Sprint(len(windows), e.shown(windows[0]))
	}
	return terms
}

// compareTerms looks for differences among the requests that were stored for one query.
func (e *inspection) compareTerms(rows []*results.Row, p *part) {
	if !answers(e.run) {
		return
	}
	type term struct{ setup, name string }
	type holder struct{ method, value string }
	first := map[term]holder{}
	for _, row := range lists.Where(rows, func(row *results.Row) bool { return row.ID.Repeat == 0 }) {
		terms := e.terms(row)
		for _, name := range slices.Sorted(maps.Keys(terms)) {
			other, known := first[term{row.ID.Setup, name}]
			p.compared = p.compared || known
			if !known {
				first[term{row.ID.Setup, name}] = holder{row.ID.Method, terms[name]}
			} else if other.value != terms[name] {
				p.unfair = append(p.unfair, audit.Finding{ID: row.ID.Query, Context: e.id,
					Message: fmt.Sprintf("%s and %s differ in the %s", other.method, row.ID.Method, name)})
			}
		}
	}
}

func fairness(run *results.Run, parts []*part) audit.Result {
	check := audit.Result{Name: "fairness", Finds: "methods that differ in queries, repeats, frames or shared prompt parts"}
	if !slices.ContainsFunc(parts, func(p *part) bool { return p.compared }) {
		check.Reason = "prompts not compared: needs the free answers of two methods to one query"
	}
	for _, series := range run.Series {
		// A method is held against the one that was asked most in its setup.
		fullest := slices.MaxFunc(lists.Where(run.Series, func(s *results.Series) bool { return s.Setup.Name == series.Setup.Name }),
			func(a, b *results.Series) int { return len(a.Rows) - len(b.Rows) })
		if own, other := extentOf(series), extentOf(fullest); own != other {
			check.Findings = append(check.Findings, audit.Finding{ID: series.Method.Name,
				Message: fmt.Sprintf("%s has %s, and %s has %s; run the same command with every method", series.Method.Name, own, fullest.Method.Name, other)})
		}
	}
	for _, p := range parts {
		check.Findings = append(check.Findings, p.unfair...)
	}
	return verdict(check)
}

// extent is what a method was asked.
type extent struct {
	queries, repeats int
	which            string
}

func extentOf(s *results.Series) extent {
	var x extent
	var ids []byte
	for _, row := range s.Rows {
		x.repeats = max(x.repeats, row.ID.Repeat+1)
		if row.ID.Repeat == 0 {
			x.queries, ids = x.queries+1, append(ids, row.ID.Query+"\n"...)
		}
	}
	x.which = store.Hash(ids)[:6]
	return x
}

func (x extent) String() string {
	return fmt.Sprintf("queries: %d (set %s), repeats: %d", x.queries, x.which, x.repeats)
}

// declared lists each method's privileges and own settings.
func declared(run *results.Run) []string {
	all := []string{}
	for _, m := range run.Manifest.Methods {
		var own []string
		if m.Privileged {
			own = append(own, "privileged")
		}
		if m.Exempt {
			own = append(own, "exempt from the budget")
		}
		if m.Name == blind {
			own = append(own, "no transcript")
		}
		for _, name := range slices.Sorted(maps.Keys(m.Pins)) {
			if !strings.HasPrefix(name, "prompt ") {
				own = append(own, name+" = "+run.Manifest.InForce(m, name))
			}
		}
		if own != nil {
			all = append(all, m.Name+": "+strings.Join(own, ", "))
		}
	}
	return all
}
