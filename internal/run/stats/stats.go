// Package stats gives means and paired differences with 95% intervals clustered by house.
// Queries of one house share its rooms and recordings, so they are not independent draws.
package stats

import (
	"encoding/json"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat/distuv"

	"rrbench/internal/sys/lists"
)

// Sample is one query's value, and the house that it was asked in.
type Sample struct {
	Value float64
	House string
	// Slack is how much higher the value could end, once its unscored rows have scores.
	Slack float64
}

// Estimate is a mean with its 95% interval. Fewer than two houses say nothing about other
// houses, so the interval is then the whole range.
type Estimate struct {
	Mean   float64 `json:"mean"`
	Low    float64 `json:"low"`
	High   float64 `json:"high"`
	N      int     `json:"n"`
	Houses int     `json:"houses"`
	// Range is set if any sample has slack. Mean, Low and High are then NaN, and so compare with nothing.
	Range *Range `json:"range,omitempty"`

	standardError float64
}

// Range holds the estimates at which one with slack could end.
type Range struct{ Worst, Best Estimate }

// MarshalJSON gives the two means.
func (r Range) MarshalJSON() ([]byte, error) {
	return json.Marshal([]float64{r.Worst.Mean, r.Best.Mean})
}

// Worst is the estimate if all slack is lost.
func (e Estimate) Worst() Estimate {
	if e.Range != nil {
		return e.Range.Worst
	}
	return e
}

// Best is the estimate if all slack is won.
func (e Estimate) Best() Estimate {
	if e.Range != nil {
		return e.Range.Best
	}
	return e
}

// Decided tells whether a difference's interval excludes zero, however its slack ends.
func (e Estimate) Decided() bool { return e.Worst().Low > 0 || e.Best().High < 0 }

func ranged(samples []Sample, estimate func([]Sample) Estimate) Estimate {
	worst := estimate(samples)
	if !slices.ContainsFunc(samples, func(s Sample) bool { return s.Slack > 0 }) {
		return worst
	}
	best := estimate(lists.Map(samples, func(s Sample) Sample { return Sample{Value: s.Value + s.Slack, House: s.House} }))
	unknown := math.NaN()
	return Estimate{Mean: unknown, Low: unknown, High: unknown, N: worst.N, Houses: worst.Houses, Range: &Range{worst, best}}
}

// Mean estimates a score from 0 to 1. The interval is Wilson's at the effective sample size,
// so it stays within range and does not vanish when every answer is right.
func Mean(samples []Sample) Estimate { return ranged(samples, mean) }

func mean(samples []Sample) Estimate {
	e, variance := jackknife(samples)
	e.Low, e.High = 0, 1
	if e.Houses < 2 {
		return e
	}
	p, n, t := e.Mean, float64(e.N), critical(e.Houses)
	if spread := p * (1 - p); spread > 0 && variance*n > spread {
		n = spread / variance
	}
	k := t * t / n
	centre, half := (p+k/2)/(1+k), math.Sqrt(max(0, k*p*(1-p))+k*k/4)/(1+k)
	e.Low, e.High = max(0, min(p, centre-half)), min(1, max(p, centre+half))
	return e
}

// Difference estimates the mean of paired differences, each from -1 to 1.
func Difference(samples []Sample) Estimate { return ranged(samples, difference) }

func difference(samples []Sample) Estimate {
	e, variance := jackknife(samples)
	e.Low, e.High = -1, 1
	if e.Houses < 2 {
		return e
	}
	// A few pairs that happen to agree have no variance. The floor is that of one more discordant pair.
	e.standardError = max(math.Sqrt(variance), 1/float64(e.N+2))
	half := critical(e.Houses) * e.standardError
	e.Low, e.High = max(-1, e.Mean-half), min(1, e.Mean+half)
	return e
}

// HousesToDecide guesses how many houses would decide a difference of the size seen, or gives 0.
func (e Estimate) HousesToDecide() int {
	if e.Houses < 2 || e.Range != nil || math.Abs(e.Mean) < 1e-9 {
		return 0
	}
	perHouse := e.standardError * math.Sqrt(float64(e.Houses))
	houses := max(e.Houses+1, int(math.Pow(distuv.UnitNormal.Quantile(0.975)*perHouse/e.Mean, 2)))
	for critical(houses)*perHouse/math.Sqrt(float64(houses)) >= math.Abs(e.Mean) {
		houses += 1 + houses/50
	}
	return houses
}

// jackknife gives the mean, and its variance from leaving out one house at a time.
func jackknife(samples []Sample) (Estimate, float64) {
	type house struct{ sum, n float64 }
	var houses []house // in order of appearance, so that rounding is the same every time
	index, total := map[string]int{}, 0.0
	for _, s := range samples {
		i, seen := index[s.House]
		if !seen {
			i, index[s.House], houses = len(houses), len(houses), append(houses, house{})
		}
		houses[i].sum += s.Value
		houses[i].n++
		total += s.Value
	}
	n, g := float64(len(samples)), float64(len(houses))
	e := Estimate{Mean: total / max(n, 1), N: len(samples), Houses: len(houses)}
	if g < 2 {
		return e, 0
	}
	variance := 0.0
	for _, h := range houses {
		shift := (total-h.sum)/(n-h.n) - e.Mean
		variance += shift * shift
	}
	return e, variance * (g - 1) / g
}

func critical(houses int) float64 {
	return distuv.StudentsT{Sigma: 1, Nu: float64(houses - 1)}.Quantile(0.975)
}
