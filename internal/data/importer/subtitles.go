package importer

import (
	"html"
	"regexp"
	"strings"

	"rrbench/internal/core/journal"
)

var (
	timing    = regexp.MustCompile(`(?m)^[\t\pZ]*(\d+:[\d:.,]+)[\t\pZ]*-->[\t\pZ]*([\d:.,]*)`)
	badTiming = regexp.MustCompile(`^\d+:\d+.*\d:\d+:\d|^\d+:\d.*->|-->\s*\d+:\d`)
	vttBlock  = regexp.MustCompile(`^(WEBVTT|NOTE|STYLE|REGION)(\s|$)`)
	markup    = regexp.MustCompile(`(?i)</?(b|i|u|c|v|font|lang|ruby|rt)([ .][^<>]*)?>|<[\d:.]+>|\{\\[^{}]*\}`)
	highlight = regexp.MustCompile(`<u>[^<]*</u> | <u>|<\d[\d:.]+>`)
	digits    = regexp.MustCompile(`^\d+$`)
)

// subtitleCues reads SRT and VTT, in which a cue is an optional label, a timing line and lines of text.
func subtitleCues(text string) ([]cue, error) {
	var captions []caption
	lines := strings.Split(text+"\n", "\n")
	vtt, afterBlank, skipping := strings.HasPrefix(text, "WEBVTT"), true, false
	for i := range lines {
		line := strings.TrimSpace(lines[i])
		switch times := timing.FindStringSubmatch(line); {
		case line == "":
			skipping = false
		case times != nil:
			captions, skipping = append(captions, newCaption(i+1, times[1], times[2])), false
		case skipping || (vtt && afterBlank && vttBlock.MatchString(line)):
			skipping = true
		case (vtt && afterBlank && timing.MatchString(lines[i+1])) || (digits.MatchString(line) && isNumberOfCue(lines[i+1:], afterBlank)):
		case len(captions) == 0 || badTiming.MatchString(line):
			return nil, lineError(i+1, "expected times such as 00:00:01,000 --> 00:00:04,000")
		default:
			captions[len(captions)-1].addRow(line)
		}
		afterBlank = line == ""
	}
	return spoken(captions), nil
}

// newCaption leaves a bad start for its reader to refuse. The end only helps to tell rolling captions.
func newCaption(line int, start, end string) caption {
	c := caption{cue: cue{line: line, time: strings.Replace(start, ",", ".", 1)}}
	c.start, _ = journal.ParseTime(c.time)
	c.end, _ = journal.ParseTime(strings.Replace(end, ",", ".", 1))
	return c
}

func (c *caption) addRow(line string) {
	c.marked = c.marked || highlight.MatchString(line)
	if words := strings.Fields(html.UnescapeString(markup.ReplaceAllString(line, ""))); len(words) > 0 {
		c.rows = append(c.rows, strings.Join(words, " "))
	}
}

// isNumberOfCue tells a cue's number from a text that is a number, by the lines after it.
func isNumberOfCue(rest []string, afterBlank bool) bool {
	if afterBlank && len(rest) > 1 && strings.TrimSpace(rest[0]) == "" { // double-spaced by a conversion of line ends
		rest = rest[1:]
	}
	return timing.MatchString(rest[0])
}
