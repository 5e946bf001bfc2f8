package choices

import (
	"encoding/json"
	"errors"
	"slices"

	"rrbench/internal/core/vocab"
	"rrbench/internal/data/task"
	"rrbench/internal/family/locate"
	"rrbench/internal/family/nextstep"
	"rrbench/internal/run/results"
)

var families = task.Families{locate.Finding{}, locate.Restore{}}

// rightPicks gives the fully right answers to a query about one thing, and nil for any other.
func rightPicks(v *vocab.Vocabulary, q *task.Query) []picks {
	family, err := families.Get(q.Family)
	if err != nil {
		return nil
	}
	var right []picks
	truth, _ := family.ReadTruth(v, q) // a malformed truth has no items
	if targets, ok := truth.(locate.FindTruth); ok && len(targets) == 1 {
		for _, t := range slices.Concat(targets, targets[0].Alts) {
			right = append(right, picks{typeOf(q), t.Category, t.Room, t.Surface})
		}
	}
	if items, ok := truth.(locate.RestoreTruth); ok && len(items) == 1 {
		for _, d := range slices.Concat(items, items[0].Alts) {
			right = append(right, picks{typeOf(q), d.Category, d.Original.Room, d.Original.Surface})
		}
	}
	return right
}

func typeOf(q *task.Query) string {
	switch {
	case q.Family == (locate.Restore{}).Name():
		return putBack
	case nextstep.Wanted(q) == nextstep.Navigate:
		return goTo
	}
	return fetch
}

// Grading scores the track's rows.
func Grading() results.Track {
	t := results.Track{Grade: grade, Headline: "strict"}
	for _, field := range fields {
		t.Scores = append(t.Scores, field.score)
	}
	t.Scores = append(t.Scores, t.Headline)
	return t
}

func grade(v *vocab.Vocabulary, q *task.Query, reply string) (results.Grade, error) {
	var r record
	if err := json.Unmarshal([]byte(reply), &r); err != nil {
		return results.Grade{}, err
	}
	right := rightPicks(v, q)
	if right == nil {
		return results.Grade{}, errors.New("its truth is no longer one thing, so closed choices cannot be graded by it")
	}
	said, _ := r.Lists.read(r.Reply) // an unknown id makes only its own field wrong
	g := results.Grade{Status: task.OK, Said: r.Reply, Scores: task.Scores{"parse_ok": task.Point(said != nil), "abstain": task.Point(said != nil && *said == picks{})}}
	if said == nil {
		g.Status, said = task.Unparsed, new(picks)
	}
	fits := func(p picks, field int) bool { return p[field] == "" || p[field] == said[field] }
	g.Scores["strict_chance"] = 1
	for i, field := range fields {
		if right[0][i] != "" { // a null room is not graded
			chance := 1 / float64(max(1, len(r.Lists[i])))
			g.Scores[field.score] = task.Point(slices.ContainsFunc(right, func(p picks) bool { return fits(p, i) }))
			g.Scores[field.score+"_chance"], g.Scores["strict_chance"] = chance, chance*g.Scores["strict_chance"]
		}
	}
	g.Scores["strict"] = task.Point(slices.ContainsFunc(right, func(p picks) bool {
		return fits(p, taskType) && fits(p, object) && fits(p, room) && fits(p, surface)
	}))
	g.Scores["correct"] = g.Scores["strict"]
	return g, nil
}
