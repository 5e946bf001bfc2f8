package subtask

import (
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"rrbench/internal/core/vocab"
	"rrbench/internal/data/task"
	"rrbench/internal/family/locate"
	"rrbench/internal/family/nextstep"
	"rrbench/internal/run/results"
)

var family nextstep.Family

// derive gives the queries of family subtask, and makes one of each Finding query about a single
// thing that the robot itself moved.
func derive(v *vocab.Vocabulary, all []*task.Query) ([]*task.Query, error) {
	var finding locate.Finding
	rename := func(id string) string { return family.Name() + ":" + strings.TrimPrefix(id, finding.Name()+":") }
	taken := map[string]bool{}
	for _, q := range all {
		taken[q.ID] = true
	}
	var queries []*task.Query
	for _, q := range all {
		if q.Family == family.Name() {
			queries = append(queries, q)
		}
		own := q.Kind == "moved" || slices.Contains(q.Tags, "own")
		if q.Family != finding.Name() || !own || taken[rename(q.ID)] {
			continue
		}
		truth, err := finding.ReadTruth(v, q)
		if err != nil {
			return nil, err
		}
		if targets := truth.(locate.FindTruth); len(targets) == 1 {
			derived, t := *q, targets[0]
			derived.ID, derived.Family = rename(q.ID), family.Name()
			derived.Meaning, derived.WordsHash = nil, ""
			if q.Twin != "" {
				derived.Twin = rename(q.Twin)
			}
			derived.Truth, _ = json.Marshal(nextstep.Truth{Verb: nextstep.Wanted(q), Object: t.Category, Fixture: t.Surface, Aliases: t.Aliases}) // plain data
			queries = append(queries, &derived)
		}
	}
	return queries, nil
}

// record is a row's reply.
type record struct {
	// Reply is the model's raw text at the recall step.
	Reply   string `json:"reply"`
	Blocked int    `json:"blocked_steps"`
}

// Grading scores the track's rows.
func Grading() results.Track {
	answers := results.Answers(task.Families{family})
	return results.Track{
		Headline: answers.Headline, Scores: []string{"verb_ok", "object_ok", "fixture_ok"}, Labels: []string{"blocked_steps"}, Derive: derive,
		Grade: func(v *vocab.Vocabulary, q *task.Query, reply string) (results.Grade, error) {
			var r record
			if err := json.Unmarshal([]byte(reply), &r); err != nil {
				return results.Grade{}, err
			}
			grade, err := answers.Grade(v, q, r.Reply)
			grade.Said, grade.Labels = r.Reply, map[string]string{"blocked_steps": strconv.Itoa(r.Blocked)}
			return grade, err
		},
	}
}
