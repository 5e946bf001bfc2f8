package method

import (
	"iter"
	"slices"

	"rrbench/internal/model"
)

// Matched pairs pictures with a writer's reports of them, by their numbers from 1. If there is a
// report for each picture and some number is missing, their order counts instead.
func Matched[R any](shown []model.Picture, reports []R, number func(R) int) iter.Seq2[model.Picture, R] {
	places := make([]int, len(shown))
	for i := range shown {
		places[i] = slices.IndexFunc(reports, func(r R) bool { return number(r) == i+1 })
	}
	byOrder := len(reports) == len(shown) && slices.Contains(places, -1)
	return func(yield func(model.Picture, R) bool) {
		for i, place := range places {
			if byOrder {
				place = i
			}
			if place >= 0 && !yield(shown[i], reports[place]) {
				return
			}
		}
	}
}
