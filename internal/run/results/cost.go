package results

import (
	"cmp"
	"slices"

	"rrbench/internal/run/store"
)

// UsageOf adds up what some rows used.
func UsageOf(rows []*Row) (used store.Usage) {
	for _, row := range rows {
		used.Add(row.Usage(), 1)
	}
	return used
}

// costPerRight is nil if a price is unknown, a row is unscored or no answer is right.
func (r *Run) costPerRight(rows []*Row) *float64 {
	right := 0.0
	for _, row := range rows {
		if row.Scores == nil {
			return nil
		}
		right += row.Scores[r.Track.Headline]
	}
	cost := UsageOf(rows).Dollars()
	if cost == nil || right == 0 {
		return nil
	}
	return new(*cost / right)
}

// CostTexts writes what a series cost in all, and for each right answer in its headline.
func (r *Run) CostTexts(s *Series) (all, perRight string) {
	cost, each := UsageOf(s.Rows).Dollars(), r.costPerRight(s.Headline(""))
	if each == nil && cost != nil {
		return Dollars(cost), nothing
	}
	return Dollars(cost), Dollars(each)
}

// charge splits each call evenly among the rows that rest on it, so that rows add up to the run.
func (r *Run) charge(bills []store.Bill) {
	used, users := map[string]store.Usage{}, map[string]float64{} // by key, or by memory
	for _, b := range bills {
		r.Spent.Add(b.Usage, 1)
		owner := cmp.Or(b.Memory, b.Key)
		u := used[owner]
		u.Add(b.Usage, 1)
		used[owner] = u
	}
	// A row that has not been run has no memory yet, but one may have been begun for it.
	memories := make([]string, len(r.Rows))
	for i, row := range r.Rows {
		if memories[i] = row.Memory; row.Error == store.NotRun {
			setup := slices.IndexFunc(r.Manifest.Setups, func(s store.Setup) bool { return s.Name == row.ID.Setup })
			memories[i] = store.MemoryName(row.Query.Context, row.ID.Method, r.Manifest.Setups[max(setup, 0)])
		}
		users[memories[i]]++
		for _, key := range row.Calls {
			users[key]++
		}
	}
	for i, row := range r.Rows {
		row.Writer.Add(used[memories[i]], 1/users[memories[i]])
		for _, key := range row.Calls {
			row.Reader.Add(used[key], 1/users[key])
		}
	}
}
