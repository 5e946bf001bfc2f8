package generate

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"

	"rrbench/internal/data/life"
	"rrbench/internal/sim/house"
	"rrbench/internal/sys/lists"
)

// household stands for the one recording that serves all families in a lived-in home.
var household = Script{Name: "home", Title: "a household"}

// live lets a household live, and only then looks for what can be asked of it and of its twin.
func (g *generator) live(ctx context.Context, e episode, h *house.House, seed uint64) ([]*played, error) {
	l, err := life.Live(h, g.assets.Catalog, g.vocab, g.Dials, seed)
	if err != nil {
		return nil, err
	}
	m := newMine(g.Options)
	for i := range e.contexts {
		m.moments = append(m.moments, newMoment(fmt.Sprintf("%s_%d", e.name(), i), l, l.Scenes[i], g.vocab, rand.New(rand.NewPCG(seed, uint64(i)))))
	}
	// Later moments have more behind them, and get more of the queries.
	docked := float64(len(lists.Where(l.Periods, func(p life.Period) bool { return p.Docked })))
	passed := 0.0
	for n, period := range l.Periods {
		if !period.Docked {
			continue
		}
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		passed++
		bare := lists.Map(m.moments, func(moment *Moment) bool { return moment.advance(n) })
		if !slices.Contains(bare, false) {
			m.ask(passed * (passed + 1) / (docked * (docked + 1)))
		}
	}
	return lists.Map(m.moments, func(m *Moment) *played { return new(m.played) }), nil
}
