package generate

import (
	"fmt"
	"strings"

	"rrbench/internal/sys/lists"
)

// Chance is true with probability p.
func (s *Stage) Chance(p float64) bool { return s.Rand.Float64() < p }

// Between draws a whole number from low to high, both included.
func (s *Stage) Between(low, high int) int { return low + s.Rand.IntN(high-low+1) }

// Phrase fills in one of several ways of saying the same thing.
func (s *Stage) Phrase(ways []string, words ...any) string {
	return fmt.Sprintf(lists.OneOf(s.Rand, ways), words...)
}

// List words categories as "the mug, the pen and the vase".
func List(categories []string) string {
	last := len(categories) - 1
	if last == 0 {
		return "the " + categories[0]
	}
	return "the " + strings.Join(categories[:last], ", the ") + " and the " + categories[last]
}
