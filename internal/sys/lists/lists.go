// Package lists holds what package slices lacks. Nothing here changes the list that it is given.
package lists

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// Where gives the items that pass a test, or nil.
func Where[T any](all []T, keep func(T) bool) []T {
	var kept []T
	for _, item := range all {
		if keep(item) {
			kept = append(kept, item)
		}
	}
	return kept
}

// Map gives what each item becomes, or nil if there are none.
func Map[T, U any](all []T, convert func(T) U) []U {
	converted := slices.Grow([]U(nil), len(all))
	for _, item := range all {
		converted = append(converted, convert(item))
	}
	return converted
}

// Distinct gives each value once, in order.
func Distinct[T cmp.Ordered](values []T) []T {
	return slices.Compact(slices.Sorted(slices.Values(values)))
}

// Commonest is the value that most items give. Of equals, the one given last wins.
func Commonest[T any, V comparable](items []T, value func(T) V) V {
	var best V
	votes := map[V]int{}
	for _, item := range items {
		v := value(item)
		votes[v]++
		if votes[v] >= votes[best] {
			best = v
		}
	}
	return best
}

// Few joins the first few of a list into a phrase.
func Few(items []string, separator string) string {
	const few = 5
	if len(items) > few {
		return fmt.Sprintf("%s%sand %d more", strings.Join(items[:few], separator), separator, len(items)-few)
	}
	return strings.Join(items, separator)
}

// OneOf draws one of the choices.
func OneOf[T any](r *rand.Rand, choices []T) T { return choices[r.IntN(len(choices))] }

// Shuffled gives the items in a random order.
func Shuffled[T any](r *rand.Rand, items []T) []T {
	items = slices.Clone(items)
	r.Shuffle(len(items), func(i, j int) { items[i], items[j] = items[j], items[i] })
	return items
}

// Indices counts from 0 to just under n.
func Indices(n int) []int {
	indices := make([]int, n)
	for i := range indices {
		indices[i] = i
	}
	return indices
}

// Inverse gives the key of each value.
func Inverse[K, V comparable](values map[K]V) map[V]K {
	keys := make(map[V]K, len(values))
	for key, value := range values {
		keys[value] = key
	}
	return keys
}
