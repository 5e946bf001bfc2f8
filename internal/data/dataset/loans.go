package dataset

import (
	"sync"

	"rrbench/internal/core/fact"
	"rrbench/internal/model"
)

// loans are pictures that are in no recording, such as the views of a robot that is acting now.
type loans struct {
	mu   sync.Mutex
	lent map[model.Picture]loan
}

type loan struct {
	jpeg    func() ([]byte, error)
	sight   func() (fact.Sight, error)
	lenders int
}

// Lend has JPEG and Sight serve a further picture until end is called. Those who lend under one
// reference at once must lend the same picture.
func (d *Dataset) Lend(p model.Picture, jpeg func() ([]byte, error), sight func() (fact.Sight, error)) (end func()) {
	p.T = 0
	count := func(change int) {
		d.loans.mu.Lock()
		defer d.loans.mu.Unlock()
		if d.loans.lent == nil {
			d.loans.lent = map[model.Picture]loan{}
		}
		d.loans.lent[p] = (loan{jpeg, sight, d.loans.lent[p].lenders + change})
		if d.loans.lent[p].lenders == 0 {
			delete(d.loans.lent, p)
		}
	}
	count(1)
	return func() { count(-1) }
}

func (l *loans) find(p model.Picture) (loan, bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	found, ok := l.lent[p]
	return found, ok
}
