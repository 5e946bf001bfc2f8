package index

import (
	"iter"
	"slices"

	"rrbench/internal/memory/method"
	"rrbench/internal/sys/lists"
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
		if s.Has(number) {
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

// Has tells whether a note was taken.
func (s *Selection) Has(number int) bool { return s.lines[number] != "" }

// More takes notes that were not taken before, up to a further size, and gives their lines.
func (s *Selection) More(numbers iter.Seq[int], size int) []string {
	before := len(s.Numbers)
	s.Take(numbers, s.bytes+size)
	return s.linesOf(s.Numbers[before:])
}

// Lines gives the lines in the order of their notes.
func (s *Selection) Lines() []string { return s.linesOf(s.Numbers) }

func (s *Selection) linesOf(numbers []int) []string {
	return lists.Map(slices.Sorted(slices.Values(numbers)), func(number int) string { return s.lines[number] })
}

func (s *Selection) String() string { return method.Lines(s.Lines()) }
