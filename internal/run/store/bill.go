package store

import (
	"database/sql"
	"math"
)

// Bill is what all attempts at one request used.
type Bill struct {
	Key    Key
	Memory string
	Usage
}

// Usage adds up calls, or shares of calls.
type Usage struct {
	Calls    float64 `json:"calls"`
	Pictures float64 `json:"pictures"`
	Input    float64 `json:"input_tokens"`
	Output   float64 `json:"output_tokens"`
	Seconds  float64 `json:"seconds"`
	// Cost is in US dollars, and leaves out the Unpriced calls.
	Cost     float64 `json:"priced_cost_usd"`
	Unpriced float64 `json:"unpriced_calls"`
}

// Add adds a share, from 0 to 1, of another usage.
func (u *Usage) Add(other Usage, share float64) {
	u.Calls += share * other.Calls
	u.Pictures += share * other.Pictures
	u.Input += share * other.Input
	u.Output += share * other.Output
	u.Seconds += share * other.Seconds
	u.Cost += share * other.Cost
	u.Unpriced += share * other.Unpriced
}

// Dollars is the cost to a billionth, or nil if any of it is unknown.
func (u Usage) Dollars() *float64 {
	if u.Unpriced > 0 {
		return nil
	}
	return new(math.Round(u.Cost*1e9) / 1e9)
}

// Bills gives the bill of every request.
func (s *Store) Bills() ([]Bill, error) {
	return list(s, func(rows *sql.Rows, b *Bill) error {
		return rows.Scan(&b.Key, &b.Memory, &b.Calls, &b.Pictures, &b.Input, &b.Output, &b.Cost, &b.Unpriced, &b.Seconds)
	}, `SELECT key, min(memory), total(1), total(pictures), total(input), total(output), total(cost), count(*) - count(cost), total(took) / 1e9
		FROM calls GROUP BY key`)
}

// Charged is what counts against a cap: every known cost, and what was presumed for the others.
func (s *Store) Charged() (float64, error) {
	progress, err := s.Progress()
	if err != nil {
		return 0, err
	}
	presumed, err := list(s, func(rows *sql.Rows, amount *float64) error {
		var b body
		err := s.scanBody(rows, &b)
		*amount = b.Presumed
		return err
	}, selectBodies+`WHERE cost IS NULL OR outcome = 'error'`)
	for _, amount := range presumed {
		progress.Spent += amount
	}
	return progress.Spent, err
}
