package importer

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"rrbench/internal/core/journal"
	"rrbench/internal/sys/textfile"
)

const (
	maxUtterancesFile = 8 << 20
	longestTime       = 100 // characters
)

// cue is an utterance as a file spells it.
type cue struct {
	line       int
	time, text string
}

// lineError is printed after the file's name and a colon.
func lineError(line int, format string, args ...any) error {
	return fmt.Errorf("%d: %w", line, fmt.Errorf(format, args...))
}

// readUtterances reads an SRT, VTT or CSV file for a video of so many seconds.
func readUtterances(path string, seconds float64) ([]journal.Utterance, error) {
	text, err := textfile.Read(path, maxUtterancesFile)
	if err != nil {
		return nil, err
	}
	utterances, err := parseUtterances(text, seconds)
	if err != nil {
		return nil, fmt.Errorf("%s:%w", path, err)
	}
	return utterances, nil
}

func parseUtterances(data []byte, seconds float64) ([]journal.Utterance, error) {
	if !utf8.Valid(data) || bytes.Contains(data, []byte{0}) {
		before := data[:bytes.IndexAny(data, "\x00\ufffd")]
		return nil, lineError(1+bytes.Count(before, []byte("\n")), "not UTF-8 text: save the file as UTF-8")
	}
	text := strings.NewReplacer("\r", "\n", "\ufeff", "").Replace(string(data))
	parse := tableCues
	if strings.HasPrefix(text, "WEBVTT") || (strings.Contains(text, "-->") && timing.MatchString(text)) || strings.TrimSpace(text) == "" {
		parse = subtitleCues
	}
	cues, err := parse(text)
	if err != nil {
		return nil, err
	}
	var utterances []journal.Utterance
	for _, c := range cues {
		if len(c.time) > longestTime {
			return nil, lineError(c.line, "%.20q... is too long for a time", c.time)
		}
		t, err := journal.ParseTime(c.time)
		if err != nil {
			return nil, lineError(c.line, "%w", err)
		}
		words := strings.Fields(c.text)
		if len(words) == 0 {
			continue
		}
		if t > seconds {
			return nil, lineError(c.line, "%s is after the video's end at %.2f s: times are seconds from its first frame", c.time, seconds)
		}
		utterances = append(utterances, journal.Utterance{T: t, Text: strings.Join(words, " ")})
	}
	if len(cues) > 0 && len(utterances) == 0 {
		return nil, lineError(cues[0].line, "there are times, but no text goes with any")
	}
	slices.SortStableFunc(utterances, func(a, b journal.Utterance) int { return cmp.Compare(a.T, b.T) })
	return utterances, nil
}
