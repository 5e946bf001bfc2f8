package results

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"regexp"
	"slices"
	"strings"

	"rrbench/internal/run/stats"
	"rrbench/internal/run/store"
	"rrbench/internal/sys/table"
)

const nothing = "-"

func (s *Score) String() string {
	if s == nil {
		return nothing
	}
	if s.Range != nil {
		return s.Ends(" to ")
	}
	return fmt.Sprintf("%.3f [%s]", s.Mean, s.Ends(", "))
}

// among writes a score in a row of scores on n queries.
func (s *Score) among(n int) string {
	if s != nil && s.N < n {
		return fmt.Sprintf("%s n=%d", s, s.N)
	}
	return s.String()
}

// Ends writes the ends of the interval, or of the range.
func (s *Score) Ends(between string) string {
	if s.Range != nil {
		return outwards("%.2f", s.Worst().Mean, between, s.Best().Mean)
	}
	return outwards("%.2f", s.Low, between, s.High)
}

// outwards rounds two ends so that they never look closer than they are.
func outwards(format string, low float64, between string, high float64) string {
	hundredths := func(n float64) string { return fmt.Sprintf(format, float64(int(n))/100) } // an int has no -0
	return hundredths(math.Floor(100*low+1e-9)) + between + hundredths(math.Ceil(100*high-1e-9))
}

// brief writes a mean, or the range that stands in for it.
func brief(format string, e stats.Estimate) string {
	if e.Range != nil {
		return outwards(strings.Replace(format, ".3", ".2", 1), e.Worst().Mean, " to ", e.Best().Mean)
	}
	return fmt.Sprintf(format, e.Mean)
}

// RangeNote explains the ranges in a table.
const RangeNote = `"A to B" is the range that a cell could end in once all its rows are scored.`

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

// The marks after a method's name.
const (
	privilegedMark = "*"
	exemptMark     = "†"
)

// MarkOf gives the mark that follows a method's name, or "".
func MarkOf(m store.Method) string {
	switch {
	case m.Exempt:
		return exemptMark
	case m.Privileged:
		return privilegedMark
	}
	return ""
}

// ExemptNote explains that mark.
const ExemptNote = exemptMark + " Exempt from the budget: a reference point, not a memory."

var script = regexp.MustCompile(`^exec:.*?([^\s/\\"']+\.[a-z]{1,3})["']?( .*)?$`)

// Label is a method's name in a table, with its mark. A plug-in goes by its script and arguments.
func Label(m store.Method) string {
	return script.ReplaceAllString(m.Name, "$1$2") + MarkOf(m)
}

// Title names a setup, and says so if it is no model.
func Title(s store.Setup) string { return modelTitle(s) + ", input " + s.Shown() }

func modelTitle(s store.Setup) string {
	title := s.Model
	if s.Writer != s.Model {
		title += " reading the memories of " + s.Writer
	}
	if s.Simulated {
		title += " (simulated observer, not a model)"
	}
	return title
}

var shownRange = regexp.MustCompile(`^[+-]?\d\.\d\d to `)

// Mark ends a table's notes with what a mark or a range means, if it shows one.
func Mark(t table.Table) table.Table {
	shows := func(test func(string) bool) bool {
		return slices.ContainsFunc(slices.Concat(t.Header, slices.Concat(t.Rows...)), test)
	}
	if shows(shownRange.MatchString) {
		t.Notes = append(t.Notes, RangeNote)
	}
	if shows(func(cell string) bool { return strings.HasSuffix(cell, privilegedMark) }) {
		t.Notes = append(t.Notes, privilegedMark+" Privileged: gets the recorded events or segments, not only frames and speech.")
	}
	if shows(func(cell string) bool { return strings.HasSuffix(cell, exemptMark) }) {
		t.Notes = append(t.Notes, ExemptNote)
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
