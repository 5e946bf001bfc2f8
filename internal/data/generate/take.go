package generate

import (
	"context"
	"errors"
	"fmt"
	"iter"

	"rrbench/internal/sim/house"
	"rrbench/internal/sys/lists"
)

// take is one playing of a script: a single context, or a pair of twins.
type take struct {
	script           Script
	number, contexts int
	// turn picks the first of the given houses to try.
	turn int
}

func (t take) name() string { return fmt.Sprintf("%s%03d", t.script.Name, t.number) }

type result struct {
	stages   []*Stage
	faults   []string
	refusals []refusal
	err      error
}

// refusal is a house that did not suit a take, and its commonest fault.
type refusal struct{ house, reason string }

// takes puts four contexts in five in twins. The singles add houses, which narrows intervals.
func (p *production) takes() iter.Seq[take] {
	return func(yield func(take) bool) {
		turn := 0
		for _, script := range p.scripts {
			for n, left := 0, p.Contexts; left > 0; n++ {
				contexts := min(left, [...]int{2, 2, 1}[n%3])
				if !yield(take{script, n, contexts, turn}) {
					return
				}
				left -= contexts
				turn++
			}
		}
	}
}

// shootAll gives the takes in order, and works only a little ahead so that memory stays flat.
func (p *production) shootAll(ctx context.Context) iter.Seq[result] {
	return func(yield func(result) bool) {
		ctx, stop := context.WithCancel(ctx)
		defer stop()
		queue, workers := make(chan chan result, 4*p.Workers), make(chan struct{}, p.Workers)
		go func() {
			defer close(queue)
			for t := range p.takes() {
				done := make(chan result, 1)
				select {
				case queue <- done:
				case <-ctx.Done():
					return
				}
				workers <- struct{}{}
				go func() {
					done <- p.shoot(ctx, t)
					<-workers
				}()
			}
		}()
		for done := range queue {
			if !yield(<-done) {
				return
			}
		}
	}
}

const (
	triesPerHouse = 40
	// housesPerTake bounds the wait when no house suits a script. If fewer are given, they get more turns.
	housesPerTake = 20
)

// shoot tries a take until it is certified. A given house that fails every try is passed over.
func (p *production) shoot(ctx context.Context, t take) (r result) {
	given := p.houses.given
	for n := range housesPerTake {
		var h *house.House
		for try := range triesPerHouse {
			seed := hash(p.Seed, p.houses.split, t.name(), n*triesPerHouse+try)
			if len(given) == 0 {
				h = p.houses.build(t.name(), seed)
			} else {
				h = given[(t.turn+n)%len(given)]
			}
			stages, err := p.try(t, h, seed)
			if r.stages, r.err = stages, ctx.Err(); err == nil || r.err != nil {
				return r
			}
			r.faults = append(r.faults, err.Error())
		}
		faults := r.faults[n*triesPerHouse:]
		r.refusals = append(r.refusals, refusal{h.ID, lists.Commonest(faults, func(fault string) string { return fault })})
	}
	first := r.refusals[0]
	r.err = fmt.Errorf("no house suits %s (in %s, %s): give larger houses, or leave it out of --family", t.script.Title, first.house, first.reason)
	return r
}

func (p *production) try(t take, h *house.House, seed uint64) ([]*Stage, error) {
	var stages []*Stage
	for i := range t.contexts {
		s := newStage(fmt.Sprintf("%s_%d", t.name(), i), h, seed)
		if s.Take, s.Paired = t.number, t.contexts > 1; i > 0 {
			s.Twin, s.marks = true, stages[0].marks
		}
		if err := s.perform(t.script); err != nil {
			return nil, err
		}
		stages = append(stages, s)
	}
	if stages[0].journal.Frames != stages[len(stages)-1].journal.Frames {
		return nil, errors.New("the twins differ in length")
	}
	for _, s := range stages {
		if err := s.certify(p.families); err != nil {
			return nil, err
		}
	}
	if len(stages) > 1 {
		return stages, linkTwins(stages[0], stages[1], p.families)
	}
	return stages, nil
}
