package generate

import (
	"bytes"
	"errors"
	"fmt"
	"reflect"
	"slices"

	"rrbench/internal/core/fact"
	"rrbench/internal/core/journal"
	"rrbench/internal/data/recording"
	"rrbench/internal/data/task"
)

// certify keeps and numbers the wanted families' queries. It fails unless the ideal observer,
// given only the sampled frames and the utterances, derives each truth.
func (s *Stage) certify(families map[string]Family) error {
	s.queries = slices.DeleteFunc(s.queries, func(q *task.Query) bool { return families[q.Family] == nil })
	sights := map[int][]fact.Fact{}
	asked := map[string]int{}
	for _, q := range s.queries {
		asked[q.Family]++
		q.ID = queryID(q, asked[q.Family])
		f := families[q.Family]
		truth, err := f.ReadTruth(s.Vocab, q)
		if err != nil {
			return err
		}
		answer, err := task.Solve(f, s.Vocab, s.observed(q.Frame, sights), q)
		if err != nil {
			return err
		}
		if !satisfies(answer, truth) {
			return fmt.Errorf("the sampled frames do not prove a %s truth", f.Title())
		}
	}
	return nil
}

// observed is all that the ideal observer knows at a query frame.
func (s *Stage) observed(query int, sights map[int][]fact.Fact) []fact.Fact {
	j := &s.journal
	facts := slices.DeleteFunc(fact.Heard(j.Utterances), func(f fact.Fact) bool { return f.T > j.Time(query) })
	for _, frame := range j.Sampled(query) {
		if sights[frame] == nil {
			state := s.world.Timeline().At(frame)
			sights[frame] = recording.SightOf(&s.scene, state, s.cover(state)).Facts(j.Time(frame))
		}
		facts = append(facts, sights[frame]...)
	}
	return facts
}

func satisfies(a task.Answer, t task.Truth) bool { return t.Grade(a, task.Rules{})["correct"] == 1 }

// differ tells whether no answer suits both truths. An alias never names another piece, so their own answers settle it.
func differ(a, b task.Truth) bool { return !satisfies(a.Answer(), b) && !satisfies(b.Answer(), a) }

// linkTwins pairs the queries that are put in the same way and have different answers.
func linkTwins(a, b *Stage, families map[string]Family) error {
	sameView := map[int]bool{}
	for _, q := range a.queries {
		i := slices.IndexFunc(b.queries, func(t *task.Query) bool { return reflect.DeepEqual(q.Question(), t.Question()) })
		if i < 0 {
			continue
		}
		if !sameView[q.Frame] && !bytes.Equal(a.picture(q.Frame), b.picture(q.Frame)) {
			return errors.New("the twins differ in their current view")
		}
		sameView[q.Frame] = true
		twin, f := b.queries[i], families[q.Family]
		own, err := f.ReadTruth(a.Vocab, q)
		other, otherErr := f.ReadTruth(b.Vocab, twin)
		if err := errors.Join(err, otherErr); err != nil {
			return err
		}
		if differ(own, other) {
			q.Twin, twin.Twin = twin.ID, q.ID
		}
	}
	if !slices.ContainsFunc(a.queries, func(q *task.Query) bool { return q.Twin != "" }) {
		return errors.New("the twins share no query")
	}
	return nil
}

func (s *Stage) picture(frame int) []byte {
	return s.renderer.Draw(s.world.Timeline().At(frame), journal.Exo1).Pix
}
