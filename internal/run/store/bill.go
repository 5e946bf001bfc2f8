package store

import (
	"database/sql"
	"math"
	"strings"
)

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

// bill is what an attempt at a request used. Its memory is the one that paid.
type bill struct {
	key      Key
	memory   string
	answered bool
	Usage
}

func (s *Store) eachBill(where string, visit func(bill)) error {
	return each(s, func(rows *sql.Rows, b *bill) error {
		b.Calls = 1
		return rows.Scan(&b.key, &b.memory, &b.answered, &b.Pictures, &b.Input, &b.Output, &b.Cost, &b.Unpriced, &b.Seconds)
	}, visit, `SELECT key, memory, outcome = 'answered', 1.0 * pictures, 1.0 * ifnull(input, 0), 1.0 * ifnull(output, 0),
		ifnull(cost, 0.0), 1.0 * (cost IS NULL), took / 1e9 FROM calls WHERE `+where)
}

// EachReaderBill visits what each attempt at a reader's request used.
func (s *Store) EachReaderBill(visit func(Key, Usage)) error {
	return s.eachBill(`memory = ''`, func(b bill) { visit(b.key, b.Usage) })
}

// WriterBills gives what each memory would use alone, and what this run paid for them all. They
// differ where two memories make the same request, and where a reply was taken from another run.
func (s *Store) WriterBills() (alone map[string]Usage, paid Usage, err error) {
	reused, err := s.reusedReplies()
	if err != nil {
		return nil, paid, err
	}
	alone, answers, memories := map[string]Usage{}, map[Key]*bill{}, names{}
	charge := func(memory string, more Usage) {
		used := alone[memory]
		used.Add(more, 1)
		alone[memory] = used
	}
	err = s.eachBill(`memory != ''`, func(b bill) {
		switch cost, taken := reused[b.key]; {
		case !taken || !b.answered:
			paid.Add(b.Usage, 1)
		case cost == nil:
			b.Unpriced++
		default:
			b.Cost = *cost
		}
		b.memory = memories.share(b.memory)
		charge(b.memory, b.Usage)
		if b.answered {
			answers[b.key] = &b
		}
	})
	if err != nil {
		return nil, paid, err
	}
	type use struct{ memory, key string }
	borrowed := map[use]bool{}
	err = each(s, func(rows *sql.Rows, w *use) error { return rows.Scan(&w.memory, &w.key) }, func(w use) {
		for key := range strings.FieldsSeq(w.key) {
			if b := answers[key]; b != nil && b.memory != w.memory && !borrowed[use{w.memory, key}] {
				borrowed[use{w.memory, key}] = true
				charge(w.memory, b.Usage)
			}
		}
	}, `SELECT memory, calls FROM windows WHERE calls != ''`)
	return alone, paid, err
}

// reusedReplies gives what another run paid for each reply that was taken from it, or nil if that is unknown.
func (s *Store) reusedReplies() (map[Key]*float64, error) {
	m, err := s.Manifest()
	if err != nil || m.Reused == "" {
		return nil, err
	}
	costs := map[Key]*float64{}
	return costs, each(s, s.scanBody, func(b body) {
		if b.Reused {
			costs[b.Key] = b.Reply.Cost
		}
	}, selectBodies+`WHERE memory != '' AND cost = 0`)
}
