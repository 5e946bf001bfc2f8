package generate

import (
	"cmp"

	"rrbench/internal/data/dataset"
	"rrbench/internal/sim/house"
)

// output writes episodes out as they come, and keeps only their totals.
type output struct {
	Summary
	writer     *dataset.Writer
	stored     map[string]bool
	rejections map[string]string
}

func newOutput(w *dataset.Writer) *output {
	return &output{
		Summary: Summary{Queries: map[string]int{}, Twins: map[string]int{}, Retries: map[string]int{}},
		writer:  w, stored: map[string]bool{}, rejections: map[string]string{},
	}
}

func (o *output) add(r result) error {
	if r.err != nil {
		return r.err
	}
	o.Episodes++
	for _, fault := range r.faults {
		o.Retries[fault]++
	}
	for _, rejection := range r.rejections {
		o.rejections[rejection.house] = rejection.reason
	}
	if h := r.contexts[0].scene.House; !o.stored[h.ID] {
		o.stored[h.ID] = true
		if err := o.writer.AddHouse(h); err != nil {
			return err
		}
	}
	for _, s := range r.contexts {
		if err := o.addContext(s); err != nil {
			return err
		}
	}
	return nil
}

func (o *output) addContext(s *played) error {
	o.Contexts++
	o.Seconds += s.journal.Time(s.journal.Frames)
	for _, q := range s.queries {
		o.Queries[q.Family]++
		if q.Twin != "" {
			o.Twins[q.Family]++
		}
	}
	if err := o.writer.AddDrawn(&s.journal, &s.scene, s.timeline); err != nil {
		return err
	}
	return o.writer.AddQueries(s.queries...)
}

func (o *output) summary(given []*house.House, split string) Summary {
	o.Houses, o.LeftOut = len(o.stored), map[string][]string{}
	for _, h := range given {
		reason := cmp.Or(o.rejections[h.ID], "the contexts ran out first")
		if !inSplit(h, split) {
			reason = "they belong to the other split"
		}
		if !o.stored[h.ID] {
			o.LeftOut[reason] = append(o.LeftOut[reason], h.ID)
		}
	}
	return o.Summary
}
