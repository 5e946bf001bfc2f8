package recording

import (
	"fmt"
	"sort"

	"rrbench/internal/sys/lists"
)

// steps is a value that changes at some frames.
type steps[T any] struct {
	frames []int
	values []T
}

func (s *steps[T]) add(frame int, value T) error {
	if frame <= s.end() {
		return fmt.Errorf(`"frame" is %d, but must be later than %d: put the lines in order, one for each frame`, frame, s.end())
	}
	s.frames, s.values = append(s.frames, frame), append(s.values, value)
	return nil
}

func (s steps[T]) end() int {
	if len(s.frames) == 0 {
		return -1
	}
	return s.frames[len(s.frames)-1]
}

// at gives the zero value before the first step.
func (s steps[T]) at(frame int) (value T) {
	if n := sort.SearchInts(s.frames, frame+1); n > 0 {
		return s.values[n-1]
	}
	return value
}

func (s steps[T]) mustStart(path, what string) error {
	if len(s.frames) == 0 || s.frames[0] != 0 {
		return fmt.Errorf("%s: %s needs a line for frame 0", path, what)
	}
	return nil
}

func allAt[T any](all []steps[T], frame int) []T {
	return lists.Map(all, func(s steps[T]) T { return s.at(frame) })
}
