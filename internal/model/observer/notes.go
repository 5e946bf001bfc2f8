package observer

import (
	"math"
	"slices"
	"strings"

	"rrbench/internal/core/fact"
	"rrbench/internal/core/journal"
)

// notes repeats the facts that the request holds, but for an empty gripper that stays empty.
func notes(v View) string {
	empty := false
	facts := slices.DeleteFunc(v.Facts(), func(f fact.Fact) bool {
		repeated := empty && f.Verb == fact.Empty
		empty = f.Verb == fact.Empty || empty && f.Verb != fact.Hold
		return repeated
	})
	if v.Request.Words == 0 {
		return fact.Write(facts)
	}
	return shorten(facts, v.Request.Words)
}

// How much a fact is needed, most first.
const (
	lastTime  = iota // the last time that it held
	dayEnd           // the first or the last time on some day
	repeated         // any other time
	overheard        // speech, which the reader gets anyway
)

// shorten keeps the facts that are most needed, and of equals the latest, up to some words.
func shorten(facts []fact.Fact, words int) string {
	needs := needs(facts)
	lines := make([]string, len(facts))
	for need := lastTime; need <= overheard; need++ {
		for i := len(facts) - 1; i >= 0 && words > 0; i-- {
			if needs[i] != need {
				continue
			}
			line := facts[i].String()
			words -= strings.Count(line, " ") + 1
			if words >= 0 {
				lines[i] = line
			}
		}
	}
	return strings.Join(slices.DeleteFunc(lines, func(line string) bool { return line == "" }), "\n")
}

func needs(facts []fact.Fact) []int {
	times := map[fact.Fact][]int{}
	for i, f := range facts {
		f.T = 0
		times[f] = append(times[f], i)
	}
	day := func(i int) float64 { return math.Floor(facts[i].T / journal.FullDay) }
	needs := make([]int, len(facts))
	for f, at := range times {
		last := at[len(at)-1]
		for n, i := range at {
			switch {
			case f.Verb == fact.Said:
				needs[i] = overheard
			case facts[i].T == facts[last].T:
				needs[i] = lastTime
			case n == 0 || day(at[n-1]) != day(i) || day(at[n+1]) != day(i):
				needs[i] = dayEnd
			default:
				needs[i] = repeated
			}
		}
	}
	return needs
}
