package results

import (
	"fmt"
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

// chargeWriters splits each memory's calls evenly among the rows of each series that reads it.
func (r *Run) chargeWriters(memories map[string]store.Usage) {
	type use struct{ setup, method, memory string }
	users := map[use]float64{}
	for _, row := range r.Rows {
		users[use{row.ID.Setup, row.ID.Method, r.memoryOf(row)}]++
	}
	for _, row := range r.Rows {
		memory := r.memoryOf(row)
		row.Writer.Add(memories[memory], 1/users[use{row.ID.Setup, row.ID.Method, memory}])
	}
}

// memoryOf also names the memory of a row that has not been run, as it may have been begun.
func (r *Run) memoryOf(row *Row) string {
	if row.Error != store.NotRun {
		return row.Memory
	}
	setup := slices.IndexFunc(r.Manifest.Setups, func(s store.Setup) bool { return s.Name == row.ID.Setup })
	return store.MemoryName(row.Query.Context, row.ID.Method, r.Manifest.Setups[max(setup, 0)])
}

// chargeReaders splits each reader's call evenly among the rows of each series that rest on it.
func (r *Run) chargeReaders(s *store.Store) error {
	users := make(map[store.Key][]*Row, len(r.Rows))
	for _, row := range r.Rows {
		for _, key := range row.Calls {
			users[key] = append(users[key], row)
		}
	}
	type series struct{ setup, method string }
	return s.EachReaderBill(func(key store.Key, used store.Usage) {
		r.Spent.Add(used, 1)
		shares := map[series]float64{}
		for _, row := range users[key] {
			shares[series{row.ID.Setup, row.ID.Method}]++
		}
		for _, row := range users[key] {
			row.Reader.Add(used, 1/shares[series{row.ID.Setup, row.ID.Method}])
		}
	})
}

func (r *Run) noteLost(s *store.Store) error {
	lost, err := s.Lost()
	if lost > 0 {
		r.Notes = append(r.Notes, fmt.Sprintf("Costs leave out up to %s for calls whose replies were lost, or are still to come.", Dollars(&lost)))
	}
	return err
}
