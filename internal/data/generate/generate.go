// Package generate makes datasets. A family's script plays on a Stage, and an episode is kept
// only if the ideal observer derives every one of its truths from the sampled frames.
package generate

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"

	"rrbench/internal/core/vocab"
	"rrbench/internal/data/dataset"
	"rrbench/internal/data/life"
	"rrbench/internal/data/task"
	"rrbench/internal/sim/asset"
	"rrbench/internal/sim/house"
)

// Family is a family whose queries can be generated.
type Family interface {
	task.Solver
	// Script plays one recording and asks its queries. Families that share recordings share a script.
	Script() Script
}

// Script is a kind of recording.
type Script struct {
	// Name starts the ids of its contexts, and Title stands for it in messages.
	Name, Title string
	// Play must draw all its random numbers from the stage, and draw alike for both twins.
	Play func(*Stage)
}

// Options say what to generate. The same options give the same dataset, whatever Workers is.
type Options struct {
	Seed uint64
	// Contexts is the number of recordings for each script, twins included.
	Contexts int
	Families task.Families
	// Dials, if they have days, make every recording one of a household, which serves all families.
	Dials life.Dials
	// Houses are used in turn. Without any, each episode gets a new house.
	Houses []*house.House
	// Assets, if not nil, are imported models of the same split.
	Assets *asset.Library
	// Split is Train, Dev or Test. Left empty, new houses are Test's, and given ones are all used.
	Split string
	// Workers defaults to the number of processors.
	Workers int
	// Progress, if set, hears of the contexts written so far.
	Progress func(done, total int)
}

// Dataset writes a new dataset in dir. If it fails, nothing is left there.
func Dataset(ctx context.Context, dir string, o Options) (Summary, error) {
	g, err := newGenerator(o)
	if err != nil {
		return Summary{}, err
	}
	w, err := dataset.Create(dir, g.manifest())
	if err != nil {
		return Summary{}, err
	}
	defer w.Abort()
	w.Assets = o.Assets
	output := newOutput(w)
	for result := range g.generateAll(ctx) {
		if err := output.add(result); err != nil {
			return Summary{}, err
		}
		if o.Progress != nil {
			o.Progress(output.Contexts, o.Contexts*len(g.scripts))
		}
	}
	if err := ctx.Err(); err != nil {
		return Summary{}, err
	}
	return output.summary(o.Houses, o.Split), w.Close()
}

// generator is what all episodes of a dataset share.
type generator struct {
	Options
	families map[string]Family
	scripts  []Script
	houses   houses
	vocab    *vocab.Vocabulary
	assets   asset.Library
}

func (o Options) livedIn() bool { return o.Dials.Days > 0 }

func (g *generator) manifest() dataset.Manifest {
	m := dataset.Manifest{Source: g.houses.source(), Seed: g.Seed, Split: g.houses.split, LivedIn: g.livedIn()}
	if m.LivedIn {
		m.Vocabulary = vocab.Household()
	}
	m.Vocabulary = append(m.Vocabulary, g.assets.Terms...)
	return m
}

func newGenerator(o Options) (*generator, error) {
	if o.Contexts < 1 || len(o.Families) == 0 {
		return nil, errors.New("a dataset needs at least one context and one family")
	}
	if o.Workers < 1 {
		o.Workers = runtime.GOMAXPROCS(0)
	}
	g := &generator{Options: o, families: map[string]Family{}}
	if o.Assets != nil {
		g.assets = *o.Assets
	}
	for _, f := range o.Families {
		family, ok := f.(Family)
		if _, mines := f.(Miner); !ok || o.livedIn() && !mines {
			return nil, fmt.Errorf("%s queries cannot be generated", f.Title())
		}
		g.families[f.Name()] = family
		if script := family.Script(); !slices.ContainsFunc(g.scripts, func(s Script) bool { return s.Name == script.Name }) {
			g.scripts = append(g.scripts, script)
		}
	}
	slices.SortFunc(g.scripts, func(a, b Script) int { return strings.Compare(a.Name, b.Name) })
	if o.livedIn() {
		g.scripts = []Script{household}
	}
	var err error
	g.houses, err = newHouses(o)
	if err != nil {
		return nil, err
	}
	g.vocab, err = vocab.Standard().With(g.manifest().Vocabulary)
	return g, err
}
