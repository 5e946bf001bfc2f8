package cli

import (
	"fmt"
	"strconv"
	"strings"
)

// numberList is a flag such as 0,187,300-310.
type numberList []int

const maxListed = 10_000_000

func (l *numberList) Set(text string) error {
	for item := range strings.SplitSeq(text, ",") {
		from, to, isRange := strings.Cut(item, "-")
		if !isRange {
			to = from
		}
		first, firstErr := strconv.Atoi(strings.TrimSpace(from))
		last, lastErr := strconv.Atoi(strings.TrimSpace(to))
		if firstErr != nil || lastErr != nil || last < first {
			return fmt.Errorf("%q is neither a whole number from 0 nor a range such as 300-310", item)
		}
		if last-first >= maxListed-len(*l) {
			return fmt.Errorf("the limit is %d numbers", maxListed)
		}
		for step := range last - first + 1 {
			*l = append(*l, first+step)
		}
	}
	return nil
}

func (l *numberList) String() string { return strings.Trim(fmt.Sprint(*l), "[]") }
func (*numberList) Type() string     { return "list" }
