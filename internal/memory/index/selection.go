package index

import (
	"iter"
	"slices"

	"rrbench/internal/memory/method"
)

// Selection gathers notes for a reader, a line each.
type Selection struct {
	// Line writes the note of a number.
	Line func(number int) string
	// Numbers are those taken so far, in the order of taking.
	Numbers []int

	lines map[int]string
	bytes int
}

// Take adds notes until the next would take all the lines past a size in bytes.
func (s *Selection) Take(numbers iter.Seq[int], size int) {
	if s.lines == nil {
		s.lines = map[int]string{}
	}
	for number := range numbers {
		if s.lines[number] != "" {
			continue
		}
		line := s.Line(number)
		if s.bytes+len(line)+1 > size {
			return
		}
		s.lines[number] = line
		s.Numbers = append(s.Numbers, number)
		s.bytes += len(line) + 1
	}
}

// Lines gives the lines in the order of their notes.
func (s *Selection) Lines() []string {
	lines := make([]string, len(s.Numbers))
	for i, number := range slices.Sorted(slices.Values(s.Numbers)) {
		lines[i] = s.lines[number]
	}
	return lines
}

func (s *Selection) String() string { return method.Lines(s.Lines()) }
