package results

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	"rrbench/internal/data/task"
)

// sliced divides a family's rows into its slices, which overlap.
func sliced(rows []*Row, family string) map[string][]*Row {
	parts := map[string][]*Row{}
	for _, row := range rows {
		if row.Query.Family == family {
			for _, name := range slicesOf(row.Query) {
				parts[name] = append(parts[name], row)
			}
		}
	}
	return parts
}

func slicesOf(q *task.Query) []string {
	var names []string
	add := func(prefix string, words ...string) {
		for _, word := range words {
			if word != "" && !slices.Contains(names, prefix+word) {
				names = append(names, prefix+word)
			}
		}
	}
	if add("flag ", q.Flags...); len(q.Flags) == 0 {
		add("kind ", q.Kind)
		add("tag ", q.Tags...)
		// Queries written by hand have the fixed field and no tags.
		if hiddenTruth.Match(q.Truth) {
			add("tag ", "hidden")
		}
	}
	return names
}

var hiddenTruth = regexp.MustCompile(`"hidden"\s*:\s*true`)

// sliceNames puts the flags last.
func sliceNames(parts map[string][]*Row) []string {
	flag := func(name string) float64 { return task.Point(strings.HasPrefix(name, "flag ")) }
	return slices.SortedFunc(maps.Keys(parts), func(a, b string) int { return cmp.Or(cmp.Compare(flag(a), flag(b)), cmp.Compare(a, b)) })
}
