package generate

import (
	"context"
	"errors"
	"fmt"
	"iter"

	"rrbench/internal/core/journal"
	"rrbench/internal/data/task"
	"rrbench/internal/sim/house"
	"rrbench/internal/sim/world"
	"rrbench/internal/sys/lists"
)

// episode is one playing of a script: a single context, or a pair of twins.
type episode struct {
	script           Script
	number, contexts int
	// turn picks the first of the given houses to try.
	turn int
}

func (e episode) name() string { return fmt.Sprintf("%s%03d", e.script.Name, e.number) }

// played is a finished context with its queries.
type played struct {
	journal  journal.Journal
	scene    world.Scene
	timeline *world.Timeline
	queries  []*task.Query
}

type result struct {
	contexts   []*played
	faults     []string
	rejections []rejection
	err        error
}

// rejection is a house that did not suit an episode, and its commonest fault.
type rejection struct{ house, reason string }

// episodes puts four contexts in five in twins. The singles add houses, which narrows intervals.
// Of lived-in homes, half have a twin.
func (g *generator) episodes() iter.Seq[episode] {
	return func(yield func(episode) bool) {
		turn, sizes := 0, []int{2, 2, 1}
		if g.livedIn() {
			sizes = []int{2, 1}
		}
		for _, script := range g.scripts {
			for n, left := 0, g.Contexts; left > 0; n++ {
				contexts := min(left, sizes[n%len(sizes)])
				if !yield(episode{script, n, contexts, turn}) {
					return
				}
				left -= contexts
				turn++
			}
		}
	}
}

// generateAll gives the episodes in order, and works only a little ahead so that memory stays flat.
func (g *generator) generateAll(ctx context.Context) iter.Seq[result] {
	return func(yield func(result) bool) {
		ctx, stop := context.WithCancel(ctx)
		defer stop()
		queue, workers := make(chan chan result, 4*g.Workers), make(chan struct{}, g.Workers)
		go func() {
			defer close(queue)
			for e := range g.episodes() {
				done := make(chan result, 1)
				select {
				case queue <- done:
				case <-ctx.Done():
					return
				}
				workers <- struct{}{}
				go func() {
					done <- g.generate(ctx, e)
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
	// housesPerEpisode bounds the wait when no house suits a script. If fewer are given, they get more turns.
	housesPerEpisode = 20
)

// generate tries an episode until it is certified. A given house that fails every try is passed over.
func (g *generator) generate(ctx context.Context, e episode) (r result) {
	given := g.houses.given
	for n := range housesPerEpisode {
		var h *house.House
		for try := range triesPerHouse {
			seed := hash(g.Seed, g.houses.split, e.name(), n*triesPerHouse+try)
			if len(given) == 0 {
				h = g.houses.build(e.name(), seed)
			} else {
				h = given[(e.turn+n)%len(given)]
			}
			contexts, err := g.try(ctx, e, h.Refurnish(g.assets.Catalog), seed)
			r.contexts, r.err = contexts, ctx.Err()
			if err == nil || r.err != nil {
				return r
			}
			r.faults = append(r.faults, err.Error())
		}
		faults := r.faults[n*triesPerHouse:]
		r.rejections = append(r.rejections, rejection{h.ID, lists.Commonest(faults, func(fault string) string { return fault })})
	}
	first := r.rejections[0]
	r.err = fmt.Errorf("no house suits %s (in %s, %s): give larger houses, or leave it out of --family", e.script.Title, first.house, first.reason)
	return r
}

func (g *generator) try(ctx context.Context, e episode, h *house.House, seed uint64) ([]*played, error) {
	if g.livedIn() {
		return g.live(ctx, e, h, seed)
	}
	stages, err := g.stage(e, h, seed)
	return lists.Map(stages, func(s *Stage) *played { return new(s.played) }), err
}

func (g *generator) stage(e episode, h *house.House, seed uint64) ([]*Stage, error) {
	var stages []*Stage
	for i := range e.contexts {
		s := newStage(fmt.Sprintf("%s_%d", e.name(), i), h, seed)
		s.Vocab, s.scene.Catalog = g.vocab, g.assets.Catalog
		s.Episode, s.Paired = e.number, e.contexts > 1
		if i > 0 {
			s.Twin, s.marks = true, stages[0].marks
		}
		if err := attempt(func() { s.play(e.script) }); err != nil {
			return nil, err
		}
		stages = append(stages, s)
	}
	if stages[0].journal.Frames != stages[len(stages)-1].journal.Frames {
		return nil, errors.New("the twins differ in length")
	}
	for _, s := range stages {
		if err := s.certify(g.families); err != nil {
			return nil, err
		}
	}
	if len(stages) > 1 {
		return stages, linkTwins(stages[0], stages[1], g.families)
	}
	return stages, nil
}
