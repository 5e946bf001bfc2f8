package captions

import (
	"cmp"
	"math"
	"regexp"
	"strings"

	"rrbench/internal/core/journal"
)

var clockTime = regexp.MustCompile(`^(week \d+ )?(mon|tue|wed|thu|fri|sat|sun)[a-z]*,?(?: (\d\d?:\d\d)(:\d\d)?)?$`)

// period reads "Tue", "Tuesday 18:05", "[Tue 18:05:30]" or "t=12s" as the day, minute or second that it names.
// No text names all time.
func period(text string) (journal.Period, bool) {
	text = strings.ToLower(strings.Trim(text, " []"))
	if text == "" || text == "null" {
		return journal.Period{To: math.MaxFloat32}, true
	}
	m := clockTime.FindStringSubmatch(text)
	if m == nil {
		const rounding = 0.5
		t, err := journal.ParseTime(strings.TrimPrefix(text, "t="))
		return journal.Period{From: t - rounding, To: t + rounding}, err == nil
	}
	length := 1.0
	switch {
	case m[3] == "":
		length = journal.FullDay
	case m[4] == "":
		length = 60
	}
	t, ok := journal.ParseClock(m[1] + strings.ToUpper(m[2][:1]) + m[2][1:] + " " + cmp.Or(m[3], "0:00") + cmp.Or(m[4], ":00"))
	return journal.Period{From: t, To: t + length}, ok
}
