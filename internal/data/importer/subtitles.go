package importer

import (
	"html"
	"regexp"
	"strings"
)

var (
	timing    = regexp.MustCompile(`(?m)^[\t\pZ]*(\d+:[\d:.,]+)[\t\pZ]*-->`)
	badTiming = regexp.MustCompile(`^\d+:\d+.*\d:\d+:\d|^\d+:\d.*->|-->\s*\d+:\d`)
	vttBlock  = regexp.MustCompile(`^(WEBVTT|NOTE|STYLE|REGION)(\s|$)`)
	markup    = regexp.MustCompile(`(?i)</?(b|i|u|c|v|font|lang|ruby|rt)([ .][^<>]*)?>|<[\d:.]+>|\{\\[^{}]*\}`)
	digits    = regexp.MustCompile(`^\d+$`)
)

// subtitleCues reads SRT and VTT, in which a cue is an optional label, a timing line and lines of text.
func subtitleCues(text string) (cues []cue, err error) {
	lines := strings.Split(text+"\n", "\n")
	vtt, afterBlank, skipping := strings.HasPrefix(text, "WEBVTT"), true, false
	for i := range lines {
		line := strings.TrimSpace(lines[i])
		switch times := timing.FindStringSubmatch(line); {
		case line == "":
			skipping = false
		case times != nil:
			cues, skipping = append(cues, cue{line: i + 1, time: strings.Replace(times[1], ",", ".", 1)}), false
		case skipping || (vtt && afterBlank && vttBlock.MatchString(line)):
			skipping = true
		case (vtt && afterBlank && timing.MatchString(lines[i+1])) || (digits.MatchString(line) && isNumberOfCue(lines[i+1:], afterBlank)):
		case len(cues) == 0 || badTiming.MatchString(line):
			return nil, lineError(i+1, "expected times such as 00:00:01,000 --> 00:00:04,000")
		default:
			cues[len(cues)-1].text += " " + html.UnescapeString(markup.ReplaceAllString(line, ""))
		}
		afterBlank = line == ""
	}
	return cues, nil
}

// isNumberOfCue tells a cue's number from a text that is a number, by the lines after it.
func isNumberOfCue(rest []string, afterBlank bool) bool {
	if afterBlank && len(rest) > 1 && strings.TrimSpace(rest[0]) == "" { // double-spaced by a conversion of line ends
		rest = rest[1:]
	}
	return timing.MatchString(rest[0])
}
