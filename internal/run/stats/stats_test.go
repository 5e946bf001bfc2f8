package stats

import (
	"math"
	"math/rand/v2"
	"strconv"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"
	"pgregory.net/rapid"
)

// world draws right and wrong answers whose chance differs from house to house.
type world struct {
	houses       int
	mean, within float64 // within is the correlation of two answers in one house
}

func (w world) chance(rng *rand.Rand) float64 {
	size := 1/w.within - 1
	return distuv.Beta{Alpha: w.mean * size, Beta: (1 - w.mean) * size, Src: rng}.Rand()
}

func draw(rng *rand.Rand, p float64) float64 { return math.Floor(p + rng.Float64()) }

func TestIntervalsCover(t *testing.T) {
	const trials, lead = 3000, 0.8
	for _, w := range []world{{50, 0.5, 0.2}, {50, 0.15, 0.1}, {100, 0.9, 0.2}, {30, 0.4, 0.05}, {15, 0.5, 0.3}} {
		rng := rand.New(rand.NewPCG(1, uint64(w.houses)))
		var means, differences, unclustered float64
		covers := func(e Estimate, truth float64) float64 {
			if e.Low <= truth && truth <= e.High {
				return 1.0 / trials
			}
			return 0
		}
		for range trials {
			var scores, pairs, apart []Sample
			for h := range w.houses {
				p, other := w.chance(rng), w.chance(rng)
				for range 4 + rng.IntN(17) {
					score := draw(rng, p)
					scores = append(scores, Sample{Value: score, House: strconv.Itoa(h)})
					pairs = append(pairs, Sample{Value: score - draw(rng, lead*(p+other)/2), House: strconv.Itoa(h)})
					apart = append(apart, Sample{Value: score, House: strconv.Itoa(len(apart))})
				}
			}
			means += covers(Mean(scores), w.mean)
			differences += covers(Difference(pairs), w.mean*(1-lead))
			unclustered += covers(Mean(apart), w.mean)
		}
		t.Logf("%+v: means %.3f, differences %.3f, ignoring houses %.3f", w, means, differences, unclustered)
		if min(means, differences) < 0.93 || max(means, differences) > 0.97 {
			t.Errorf("%+v: coverage is outside 93%% to 97%%", w)
		}
		if unclustered >= 0.93 {
			t.Errorf("%+v: the house effect is too weak to test anything", w)
		}
	}
}

func TestIntervalsHoldTheMeanAndStayInRange(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		samples := rapid.SliceOf(rapid.Custom(func(t *rapid.T) Sample {
			return Sample{Value: rapid.SampledFrom([]float64{0, 1, 1.0 / 3}).Draw(t, "value"), House: rapid.StringMatching("[a-d]").Draw(t, "house")}
		})).Draw(t, "samples")
		if e := Mean(samples); !(0 <= e.Low && e.Low <= e.Mean && e.Mean <= e.High && e.High <= 1 && e.Low < e.High) {
			t.Fatalf("mean %+v", e)
		}
		if e := Difference(samples); !(-1 <= e.Low && e.Low <= e.Mean && e.Mean <= e.High && e.High <= 1 && e.Low < e.High) {
			t.Fatalf("difference %+v", e)
		}
	})
}

func TestLittleDataDecidesNothing(t *testing.T) {
	oneHouse := make([]Sample, 50)
	for i := range oneHouse {
		oneHouse[i] = Sample{1, "a", 0}
	}
	for _, samples := range [][]Sample{nil, oneHouse, {{1, "a", 0}, {1, "b", 0}, {1, "c", 0}, {0, "d", 0}}} {
		if e := Difference(samples); e.Decided() {
			t.Errorf("%+v is decided", e)
		}
	}
	if n := Difference([]Sample{{1, "a", 0}, {1, "b", 0}, {-1, "c", 0}, {0, "d", 0}}).HousesToDecide(); n < 50 || n > 70 {
		t.Errorf("a mean of 0.25 with a spread of 0.96 needs about 59 houses, not %d", n)
	}
}
