package guard

import (
	"context"
	"sync"

	"rrbench/internal/model"
)

// Budget keeps a running total in US dollars, and holds it under a cap. Each call in flight
// counts at the most that it could cost, so the total cannot pass the cap.
type Budget struct {
	limit float64

	mu       sync.Mutex
	spent    float64
	reserved float64
	inFlight int
	settled  chan struct{} // closed, and replaced, whenever a call ends
}

// NewBudget makes a budget. A limit of 0 means no cap.
func NewBudget(limit float64) *Budget { return &Budget{limit: limit, settled: make(chan struct{})} }

// Charge counts money that was spent earlier.
func (b *Budget) Charge(amount float64) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.spent += amount
}

// Spent is the total so far. Calls to a model of unknown price add nothing to it.
func (b *Budget) Spent() float64 {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.spent
}

// untriedCalls is the most calls in flight under a cap whose ceilings no bill has borne out yet.
const untriedCalls = 4

// reserve sets money aside for a call, and gives the amount. Calls in flight mostly cost less than
// they reserved, so it waits for them before it gives up.
func (b *Budget) reserve(ctx context.Context, ceiling func() (amount float64, tried bool)) (float64, error) {
	for {
		b.mu.Lock()
		amount, tried := ceiling()
		spent, settled, held := b.spent, b.settled, amount
		if !tried && amount > 0 {
			held = max(amount, (b.limit-spent)/untriedCalls)
		}
		fits := b.limit == 0 || amount == 0 || spent+b.reserved+amount <= b.limit
		hopeless := b.inFlight == 0 || spent+amount > b.limit
		if fits {
			b.reserved += held
			b.inFlight++
		}
		b.mu.Unlock()
		if fits {
			return held, nil
		}
		if hopeless {
			return 0, model.Errorf(model.Fatal, "stopped at --max-cost $%g: $%.4f is spent, and the next call could cost up to $%.4f; "+
				"run again with a higher --max-cost to go on", b.limit, spent, amount)
		}
		select {
		case <-settled:
		case <-ctx.Done():
			return 0, ctx.Err()
		}
	}
}

func (b *Budget) settle(reserved, cost float64) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.reserved -= reserved
	b.spent += cost
	b.inFlight--
	close(b.settled)
	b.settled = make(chan struct{})
}
