package guard

import (
	"context"
	"testing"
	"testing/synctest"
	"time"

	"rrbench/internal/model"
)

func TestTheCapHoldsWhateverTheServerDoes(t *testing.T) {
	for name, c := range map[string]struct {
		cents int
		err   error
	}{
		"thinks past the output cap": {700, nil},
		"loses every reply":          {100, &model.Error{Fault: model.Transient, Lost: true}},
		"is hung up on":              {100, context.Canceled},
	} {
		synctest.Test(t, func(t *testing.T) {
			budget := NewBudget(60)
			m := stack(t, priced, Options{Concurrency: 64, Budget: budget}, func(context.Context, model.Request) (model.Reply, error) {
				time.Sleep(time.Second)
				if c.err != nil {
					return model.Reply{}, c.err
				}
				return billed(c.cents), nil
			})
			flood(t, m, 200)
			if paid := float64(m.attempts.Load()*int64(c.cents)) / 100; paid > 60 || paid < 40 || paid != budget.Spent() {
				t.Errorf("a server that %s was paid $%v, and $%v was counted", name, paid, budget.Spent())
			}
		})
	}
}
