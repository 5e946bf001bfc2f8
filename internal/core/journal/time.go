package journal

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

var clockTime = regexp.MustCompile(`^(\d+:([0-5]?\d:)?[0-5]\d(\.\d+)?|(\d+\.?\d*|\.\d+)([eE][-+]?\d\d?)?)$`)

// ParseTime reads a time as people write it: seconds, m:ss or h:mm:ss, each with optional decimals.
func ParseTime(text string) (float64, error) {
	clock := strings.TrimSpace(strings.TrimSuffix(strings.TrimSpace(text), "s"))
	if !clockTime.MatchString(clock) {
		return 0, fmt.Errorf("%q is not a time: write seconds (75.5), m:ss (1:15.5) or h:mm:ss", text)
	}
	seconds := 0.0
	for part := range strings.SplitSeq(clock, ":") {
		value, err := strconv.ParseFloat(part, 64)
		if err != nil {
			return 0, err
		}
		seconds = 60*seconds + value
	}
	return seconds, nil
}
