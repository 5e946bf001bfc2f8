package choices

import (
	"slices"
	"strings"

	"rrbench/internal/data/task"
	"rrbench/internal/family/locate"
	"rrbench/internal/model"
	"rrbench/internal/model/observer"
)

// Observe answers as a simulated observer: it solves the query as usual, and looks its answer up in
// the lists of the request. For a name that is not on offer it takes the first that is.
func Observe(v observer.View) (any, error) {
	solve := locate.Finding{}.Solve
	kind := typeOf(&task.Query{Family: v.Question.Family, Text: v.Question.Text})
	if kind == putBack {
		solve = locate.Restore{}.Solve
	}
	claims := solve(v.Vocab, v.Facts(), v.Question).(task.Answer).Claims()
	claims = slices.DeleteFunc(claims, func(c task.Claim) bool { return (c.Role == task.Original) != (kind == putBack) })
	if len(claims) == 0 {
		return answer[string, bool]{Abstain: true}, nil
	}
	ids := picks{id(taskType, 0), id(object, 0), id(room, 0), id(surface, 0)}
	wanted := picks{kind, claims[0].Category, claims[0].Place.Room, claims[0].Place.Surface}
	for _, part := range v.Request.Parts {
		if part.Kind != model.Query || part.Question != nil {
			continue
		}
		for line := range strings.SplitSeq(part.Text, "\n") {
			id, name, _ := strings.Cut(line, ": ")
			if field := slices.Index(wanted[:], name); field >= 0 && name != "" {
				ids[field] = id
			}
		}
	}
	return answer[string, bool]{Type: ids[taskType], Object: ids[object], Room: ids[room], Surface: ids[surface]}, nil
}
