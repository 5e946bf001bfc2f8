package prior

import (
	"hash/fnv"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// Option is a possible outcome of a slot, with all that might speak for or against it.
type Option struct {
	Outcome  any
	features []uint32
}

const featureBits = 18

// Note adds a feature, made of some words.
func (o *Option) Note(words ...string) {
	h := fnv.New32a()
	for _, word := range words {
		_, _ = h.Write([]byte(word + "\n")) // a hash takes all
	}
	o.features = append(o.features, h.Sum32()>>(32-featureBits))
}

// weights make a logistic model of which option is true.
type weights []float64

func (w weights) scores(options []Option) []float64 {
	scores := make([]float64, len(options))
	for i, o := range options {
		for _, f := range o.features {
			scores[i] += w[f]
		}
	}
	return scores
}

// fitWeights climbs the likelihood in a few passes of small steps, which keeps it from learning single queries by heart.
func fitWeights(known []*example) guesser {
	const passes, rate = 10, 0.15
	var slots []Slot
	for _, e := range known {
		slots = append(slots, e.slots...)
	}
	w, rng := make(weights, 1<<featureBits), rand.New(rand.NewPCG(0, 0))
	for pass := range passes {
		for _, i := range rng.Perm(len(slots)) {
			w.learn(slots[i], rate/float64(1+pass))
		}
	}
	return w.guess
}

func (w weights) learn(slot Slot, rate float64) {
	right := slices.IndexFunc(slot.Options, func(o Option) bool { return o.Outcome == slot.Outcome })
	if right < 0 {
		return
	}
	scores := w.scores(slot.Options)
	total := floats.LogSumExp(scores)
	for i, o := range slot.Options {
		step := -math.Exp(scores[i] - total)
		if i == right {
			step++
		}
		for _, f := range o.features {
			w[f] += rate * step
		}
	}
}

func (w weights) guess(e *example) (guess []any) {
	for _, slot := range e.slots {
		scores := w.scores(slot.Options)
		for i, o := range slot.Options {
			if slot.Differs && slices.Contains(guess, o.Outcome) {
				scores[i] = math.Inf(-1)
			}
		}
		guess = append(guess, slot.Options[floats.MaxIdx(scores)].Outcome)
	}
	return guess
}
