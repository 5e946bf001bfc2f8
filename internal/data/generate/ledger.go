package generate

import (
	"cmp"

	"rrbench/internal/data/dataset"
	"rrbench/internal/sim/house"
)

// ledger writes takes out as they come, and keeps only their totals.
type ledger struct {
	Summary
	writer   *dataset.Writer
	stored   map[string]bool
	refusals map[string]string
}

func newLedger(w *dataset.Writer) *ledger {
	return &ledger{
		Summary: Summary{Queries: map[string]int{}, Twins: map[string]int{}, Retakes: map[string]int{}},
		writer:  w, stored: map[string]bool{}, refusals: map[string]string{},
	}
}

func (l *ledger) add(r result) error {
	if r.err != nil {
		return r.err
	}
	l.Takes++
	for _, fault := range r.faults {
		l.Retakes[fault]++
	}
	for _, refusal := range r.refusals {
		l.refusals[refusal.house] = refusal.reason
	}
	if h := r.stages[0].House; !l.stored[h.ID] {
		l.stored[h.ID] = true
		if err := l.writer.AddHouse(h); err != nil {
			return err
		}
	}
	for _, s := range r.stages {
		if err := l.addContext(s); err != nil {
			return err
		}
	}
	return nil
}

func (l *ledger) addContext(s *Stage) error {
	l.Contexts++
	l.Seconds += s.journal.Time(s.journal.Frames)
	for _, q := range s.queries {
		l.Queries[q.Family]++
		if q.Twin != "" {
			l.Twins[q.Family]++
		}
	}
	if err := l.writer.AddDrawn(&s.journal, &s.scene, s.world.Timeline()); err != nil {
		return err
	}
	return l.writer.AddQueries(s.queries...)
}

func (l *ledger) summary(given []*house.House, split string) Summary {
	l.Houses, l.LeftOut = len(l.stored), map[string][]string{}
	for _, h := range given {
		reason := cmp.Or(l.refusals[h.ID], "the contexts ran out first")
		if !inSplit(h, split) {
			reason = "they belong to the other split"
		}
		if !l.stored[h.ID] {
			l.LeftOut[reason] = append(l.LeftOut[reason], h.ID)
		}
	}
	return l.Summary
}
