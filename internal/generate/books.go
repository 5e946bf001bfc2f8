package generate

import (
	"cmp"

	"rrbench/internal/dataset"
	"rrbench/internal/house"
)

// books writes takes out as they come, and keeps only their totals.
type books struct {
	Summary
	writer   *dataset.Writer
	stored   map[string]bool
	refusals map[string]string
}

func newBooks(w *dataset.Writer) *books {
	return &books{
		Summary: Summary{Queries: map[string]int{}, Twins: map[string]int{}, Retakes: map[string]int{}},
		writer:  w, stored: map[string]bool{}, refusals: map[string]string{},
	}
}

func (b *books) add(r result) error {
	if r.err != nil {
		return r.err
	}
	b.Takes++
	for _, fault := range r.faults {
		b.Retakes[fault]++
	}
	for _, refusal := range r.refusals {
		b.refusals[refusal.house] = refusal.reason
	}
	if h := r.stages[0].House; !b.stored[h.ID] {
		b.stored[h.ID] = true
		if err := b.writer.AddHouse(h); err != nil {
			return err
		}
	}
	for _, s := range r.stages {
		if err := b.addContext(s); err != nil {
			return err
		}
	}
	return nil
}

func (b *books) addContext(s *Stage) error {
	b.Contexts++
	b.Seconds += s.journal.Time(s.journal.Frames)
	for _, q := range s.queries {
		b.Queries[q.Family]++
		if q.Twin != "" {
			b.Twins[q.Family]++
		}
	}
	if err := b.writer.AddDrawn(&s.journal, &s.scene, s.world.Timeline()); err != nil {
		return err
	}
	return b.writer.AddQueries(s.queries...)
}

func (b *books) summary(given []*house.House, split string) Summary {
	b.Houses, b.LeftOut = len(b.stored), map[string][]string{}
	for _, h := range given {
		reason := cmp.Or(b.refusals[h.ID], "the contexts ran out first")
		if !inSplit(h, split) {
			reason = "they belong to the other split"
		}
		if !b.stored[h.ID] {
			b.LeftOut[reason] = append(b.LeftOut[reason], h.ID)
		}
	}
	return b.Summary
}
