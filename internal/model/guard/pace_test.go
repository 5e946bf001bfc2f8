package guard

import (
	"math/rand/v2"
	"slices"
	"testing"
	"time"
)

func TestLimitDoesNotCreepUpOnAServerThatQueues(t *testing.T) {
	const slots = 24
	p, random := newPace(0), rand.New(rand.NewPCG(1, 0))
	type call struct {
		ticket
		start, end time.Duration
	}
	var calls []call
	var now time.Duration
	free := make([]time.Duration, slots)
	for range 50_000 {
		for len(calls) < p.limit {
			slot := slices.Index(free, slices.Min(free))
			free[slot] = max(now, free[slot]) + time.Second + time.Duration(random.Int64N(2e9))
			calls = append(calls, call{ticket{p.round, len(calls) + 1}, now, free[slot]})
		}
		slices.SortFunc(calls, func(a, b call) int { return int(a.end - b.end) })
		now = calls[0].end
		p.succeeded(calls[0].ticket, now-calls[0].start, true)
		calls = calls[1:]
	}
	if p.limit > 2*slots+startConcurrency*2 {
		t.Errorf("a limit of %d", p.limit)
	}
}
