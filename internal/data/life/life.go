// Package life simulates a household for hours and days, with no thought of the queries. People use
// things and put them away, and the robot patrols, tidies and does the jobs that it is given.
package life

import (
	"errors"
	"fmt"
	"math/rand/v2"

	"rrbench/internal/core/journal"
	"rrbench/internal/core/vocab"
	"rrbench/internal/sim/house"
	"rrbench/internal/sim/render"
	"rrbench/internal/sim/shape"
	"rrbench/internal/sim/world"
	"rrbench/internal/sys/lists"
)

// Dials say how much life there is.
type Dials struct {
	// Minutes are recorded on each of the Days.
	Minutes int `json:"minutes"`
	Days    int `json:"days"`
	Things  int `json:"things"`
	// People is the least and the most who live in a house.
	People [2]int `json:"people"`
}

// MaxHours is the longest recording.
const MaxHours = 100

// Hours is the length of a recording.
func (d Dials) Hours() float64 { return float64(d.Minutes*d.Days) / 60 }

// Check refuses dials that are past the limits.
func (d Dials) Check() error {
	for _, dial := range []struct {
		name               string
		value, least, most int
	}{{"minutes", d.Minutes, 12, 720}, {"days", d.Days, 1, 365}, {"things", d.Things, 60, 500}, {"people", d.People[1], 1, len(outfits)}} {
		if dial.value < dial.least || dial.value > dial.most {
			return fmt.Errorf("--%s must be from %d to %d", dial.name, dial.least, dial.most)
		}
	}
	if d.Hours() > MaxHours {
		return fmt.Errorf("%d days of %d minutes are past the limit of %d hours", d.Days, d.Minutes, MaxHours)
	}
	return nil
}

// Life is all that happened in one house.
type Life struct {
	// Scenes are the house with its things, and its twin, in which looks are exchanged among things of one size.
	Scenes   [2]*world.Scene
	Timeline *world.Timeline
	// Journal has no id and no events, since twins differ in those.
	Journal journal.Journal
	Periods []Period
	Customs []*Custom
	Jobs    []*Job

	stays [][]Stay
}

// household is a Life in the making.
type household struct {
	*Life
	Dials
	rng     *rand.Rand
	house   *house.House
	catalog *shape.Catalog
	vocab   *vocab.Vocabulary
	w       *world.World
	// pieces are the furniture on which things are left. Each has a name of its own, in a room that can be told.
	pieces []int
	// sociable pieces have room for a person in the robot's view.
	sociable []int
	things   []thing
	sets     []*set
	dock     pose
	// agenda is what the robot will come across soon, and planned what waits for its time.
	agenda, planned []chore
	round           []int
	// bound is where each person who holds a thing will leave it out of sight.
	bound []*world.Target
	// view is what the main camera last showed, from viewpoint.
	renderer  *render.Renderer
	viewpoint world.Robot
	view      world.Coverage
	// deadline is the frame by which a chore must be over.
	deadline int
}

// Live runs a household in a house, with the things that a catalogue has and a vocabulary names. The same seed gives the same life.
func Live(h *house.House, c *shape.Catalog, v *vocab.Vocabulary, d Dials, seed uint64) (*Life, error) {
	hh := &household{Life: &Life{}, Dials: d, rng: rand.New(rand.NewPCG(seed, 0x6c696665)), house: h, catalog: c, vocab: v}
	hh.cast()
	hh.w = world.Begin(hh.Scenes[0], seed)
	hh.renderer = render.New(hh.Scenes[0])
	if err := errors.Join(hh.findPieces(), hh.findDock()); err != nil {
		return nil, err
	}
	hh.planPeriods()
	hh.setOut()
	hh.planCustoms()
	hh.planJobs()
	for _, period := range hh.Periods {
		if err := hh.live(period); err != nil {
			return nil, err
		}
	}
	hh.Timeline = hh.w.Timeline()
	hh.Journal.Frames = hh.Timeline.Frames
	hh.traceStays()
	return hh.Life, nil
}

func (h *household) chance(p float64) bool { return h.rng.Float64() < p }

// between draws a whole number from low to high, both included.
func (h *household) between(low, high int) int { return low + h.rng.IntN(high-low+1) }

// weighted draws an item in proportion to its weight. It fails if none has any.
func weighted[T any](r *rand.Rand, items []T, weight func(T) float64) (item T, ok bool) {
	total := 0.0
	for _, candidate := range items {
		w := weight(candidate)
		total += w
		if w > 0 && r.Float64()*total < w {
			item, ok = candidate, true
		}
	}
	return item, ok
}

func (h *household) allThings() []int { return lists.Indices(len(h.things)) }
