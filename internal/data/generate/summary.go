package generate

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"rrbench/internal/data/task"
)

// Summary tells what a dataset holds.
type Summary struct {
	Contexts, Houses int
	Seconds          float64
	// Queries and Twins count the queries of each family, and those of them that have a twin.
	Queries, Twins map[string]int
	// Episodes counts the episodes that were kept, and Retries those given up, by cause.
	Episodes int
	Retries  map[string]int
	// LeftOut names the given houses that hold no context, by cause.
	LeftOut map[string][]string
}

// Text is the summary for people, with families in the given order.
func (s Summary) Text(families task.Families) string {
	var b strings.Builder
	fmt.Fprintf(&b, "contexts: %d, houses: %d, minutes of recording: %.0f\n", s.Contexts, s.Houses, s.Seconds/60)
	for _, f := range families {
		if n := s.Queries[f.Name()]; n > 0 {
			fmt.Fprintf(&b, "%-8s %5d queries, %d in twins\n", f.Title(), n, s.Twins[f.Name()])
		}
	}
	for _, reason := range slices.Sorted(maps.Keys(s.LeftOut)) {
		const named = 50
		houses := s.LeftOut[reason]
		if n := len(houses); n > named {
			houses = append(houses[:named:named], fmt.Sprintf("and %d more", n-named))
		}
		fmt.Fprintf(&b, "left out, as %s: %s\n", reason, strings.Join(houses, ", "))
	}
	return b.String()
}
