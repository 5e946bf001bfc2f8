package importer

import (
	"slices"
	"strings"
)

// caption is what one cue of a subtitle file puts on screen.
type caption struct {
	cue
	start, end float64
	rows       []string
	// marked tells that markup points at the word being spoken.
	marked bool
}

// brief captions are too short to be read, and only bridge two others.
func (c caption) brief() bool { return c.end-c.start < 0.1 }

func (c caption) touches(before caption) bool { return c.start <= before.end+0.05 }

// carried counts the first rows that were the last of the caption before. The last of them may have grown.
func (c caption) carried(before caption) (rows int, grown string) {
	const mostRows = 4 // of a roll-up window
	for n := min(len(before.rows), len(c.rows), mostRows); n > 0; n-- {
		old := before.rows[len(before.rows)-n:]
		grown, ok := strings.CutPrefix(c.rows[n-1]+" ", old[n-1]+" ")
		if ok && slices.Equal(old[:n-1], c.rows[:n-1]) {
			return n, grown
		}
	}
	return 0, ""
}

// rolls tells automatic and live captions, which keep a line on screen over several cues,
// from subtitles in which somebody says a thing twice.
func rolls(captions []caption) bool {
	restated := 0
	for i := 1; i < len(captions); i++ {
		c := captions[i]
		rows, grown := c.carried(captions[i-1])
		if rows > 0 && c.touches(captions[i-1]) && (rows < len(c.rows) || grown != "" || c.brief() || c.marked) {
			restated++
		}
	}
	return restated > 0 && 3*restated >= len(captions)-1
}

// spoken gives each line once, at the time when it first shows.
func spoken(captions []caption) []cue {
	words, last, rolling := make([][]string, len(captions)), 0, rolls(captions)
	for i, c := range captions {
		words[i] = slices.Clip(c.rows)
		if rolling && i > 0 {
			rows, grown := c.carried(captions[i-1])
			if rows > 0 && (rows < len(c.rows) || c.brief() || c.touches(captions[i-1])) {
				words[last] = append(words[last], grown)
				words[i] = words[i][rows:]
			}
		}
		if len(words[i]) > 0 {
			last = i
		}
	}
	cues := make([]cue, len(captions))
	for i, c := range captions {
		cues[i] = cue{c.line, c.time, strings.Join(words[i], " ")}
	}
	return cues
}
