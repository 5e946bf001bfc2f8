package choices

import (
	"slices"
	"strings"

	"rrbench/internal/data/task"
	"rrbench/internal/model"
	"rrbench/internal/model/observer"
)

// Observer answers as a simulated observer: it solves the query as usual, and looks its answer up in
// the lists of the request. For a name that is not on offer it takes the first that is.
func Observer(asked task.Lookup) observer.Answerer {
	return func(v observer.View) (any, error) { return observe(v, asked(v.Context(), v.Question)) }
}

func observe(v observer.View, q *task.Query) (any, error) {
	family, err := families.Get(q.Family)
	if err != nil {
		return nil, err
	}
	solved, err := task.Solve(family.(task.Solver), v.Vocab, v.Facts(), q)
	if err != nil {
		return nil, err
	}
	kind, claims := typeOf(q), solved.Claims()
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
