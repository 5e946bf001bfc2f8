package generate

import (
	"fmt"
	"slices"
	"strings"
)

// Chance is true with probability p.
func (s *Stage) Chance(p float64) bool { return s.Rand.Float64() < p }

// Between draws a whole number from low to high, both included.
func (s *Stage) Between(low, high int) int { return low + s.Rand.IntN(high-low+1) }

// OneOf draws one of the choices.
func OneOf[T any](s *Stage, choices []T) T { return choices[s.Rand.IntN(len(choices))] }

// Shuffled gives the items in a random order.
func Shuffled[T any](s *Stage, items []T) []T {
	items = slices.Clone(items)
	s.Rand.Shuffle(len(items), func(i, j int) { items[i], items[j] = items[j], items[i] })
	return items
}

// Phrase fills in one of several ways of saying the same thing.
func (s *Stage) Phrase(ways []string, words ...any) string {
	return fmt.Sprintf(OneOf(s, ways), words...)
}

// List words categories as "the mug, the pen and the vase".
func List(categories []string) string {
	last := len(categories) - 1
	if last == 0 {
		return "the " + categories[0]
	}
	return "the " + strings.Join(categories[:last], ", the ") + " and the " + categories[last]
}
