package journal

import (
	"fmt"
	"slices"
	"sort"
	"strconv"
	"strings"
	"time"
)

// Day is a stretch of a recording with a clock. The hours between two days are not recorded.
type Day struct {
	Frame int `json:"frame"`
	// Start is the time at that frame, in seconds since the first Monday began.
	Start float64 `json:"start"`
}

// Monday is the Unix time of that midnight. No recording is as long, so a time tells whether it has a clock.
const Monday = 1704067200

// Lengths of time, in seconds.
const (
	Hour    = 3600
	FullDay = 24 * Hour
	week    = 7 * FullDay
)

// Clock is the time of a frame as methods and models are told it: Unix time if the recording
// has days, and otherwise seconds from the first frame.
func (j *Journal) Clock(frame int) float64 {
	if len(j.Days) == 0 {
		return j.Time(frame)
	}
	later := sort.Search(len(j.Days), func(i int) bool { return j.Days[i].Frame > frame })
	day := j.Days[max(later-1, 0)]
	return Monday + day.Start + j.Time(frame) - j.Time(day.Frame)
}

// Clocked gives utterances the times of Clock, unless they have them.
func (j *Journal) Clocked(utterances []Utterance) []Utterance {
	if len(j.Days) == 0 {
		return utterances
	}
	clocked := slices.Clone(utterances)
	for i, u := range clocked {
		if u.T < Monday {
			clocked[i].T = j.Clock(j.Frame(u.T))
		}
	}
	return clocked
}

// FormatClock writes a time of a recording with days: "Tue 18:05:30", or later "week 2 Tue 18:05:30".
func FormatClock(t float64) string {
	text := time.Unix(int64(t), 0).UTC().Format("Mon 15:04:05")
	if weeks := int(t-Monday) / week; weeks > 0 {
		return fmt.Sprintf("week %d %s", weeks+1, text)
	}
	return text
}

// ParseClock undoes FormatClock.
func ParseClock(text string) (float64, bool) {
	words, weeks := strings.Fields(text), 1
	if len(words) == 4 && words[0] == "week" {
		weeks, _ = strconv.Atoi(words[1])
		words = words[2:]
	}
	if len(words) != 2 || weeks < 1 {
		return 0, false
	}
	day := slices.Index([]string{"Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"}, words[0])
	seconds, err := ParseTime(words[1])
	return float64(Monday+(weeks-1)*week+day*FullDay) + seconds, day >= 0 && err == nil
}

// Period is a stretch of clock time that a query can name, such as a day's recording. It includes both ends.
type Period struct {
	From float64 `json:"from"`
	To   float64 `json:"to"`
}

// Has tells whether a time lies in the period.
func (p Period) Has(t float64) bool { return p.From <= t && t <= p.To }
