package results

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"regexp"
	"slices"
	"strings"

	"rrbench/internal/run/store"
	"rrbench/internal/sys/table"
)

const nothing = "-"

func (s *Score) String() string {
	if s == nil {
		return nothing
	}
	return fmt.Sprintf("%.3f [%s]", s.Mean, s.Ends(", "))
}

// Ends writes the interval's ends, rounded outwards so that it never looks narrower than it is.
func (s *Score) Ends(between string) string {
	return fmt.Sprintf("%.2f%s%.2f", math.Floor(100*s.Low+1e-9)/100, between, math.Ceil(100*s.High-1e-9)/100)
}

// share never rounds to all what is not all.
func share(part, whole int) string { return fmt.Sprintf("%d%%", 100*part/max(whole, 1)) }

// Dollars writes a cost with two digits that matter, and never writes an unknown one as free.
func Dollars(cost *float64) string {
	switch {
	case cost == nil:
		return "unknown"
	case *cost == 0:
		return "$0"
	}
	return fmt.Sprintf("$%.*f", max(2, 1-int(math.Floor(math.Log10(*cost)))), *cost)
}

func privilege(privileged bool) string {
	if privileged {
		return "*"
	}
	return ""
}

var script = regexp.MustCompile(`^exec:.*?([^\s/\\"']+\.[a-z]{1,3})["']?( .*)?$`)

// Label is a method's name in a table, with a star if it is privileged. A plug-in goes by its script and arguments.
func Label(m store.Method) string {
	return script.ReplaceAllString(m.Name, "$1$2") + privilege(m.Privileged)
}

// Title names a setup, and says so if it is no model.
func Title(s store.Setup) string {
	title := s.Model
	if s.Writer != s.Model {
		title += " reading the memories of " + s.Writer
	}
	if s.Simulated {
		title += " (simulated observer, not a model)"
	}
	return title + ", input " + s.Input
}

// Mark ends a table's notes with what a star means, if it shows one.
func Mark(t table.Table) table.Table {
	starred := func(cell string) bool { return strings.HasSuffix(cell, "*") }
	if slices.ContainsFunc(t.Header, starred) || slices.ContainsFunc(t.Rows, func(row []string) bool { return slices.ContainsFunc(row, starred) }) {
		t.Notes = append(t.Notes, "* Privileged: gets the recorded events or segments, not only frames and speech.")
	}
	return t
}

// tell lists the counts that are not zero, largest first.
func tell(counts map[string]int) string {
	var parts []string
	for _, name := range slices.SortedFunc(maps.Keys(counts), func(a, b string) int { return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b)) }) {
		if counts[name] > 0 {
			parts = append(parts, fmt.Sprintf("%d %s", counts[name], name))
		}
	}
	return strings.Join(parts, ", ")
}

func count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
