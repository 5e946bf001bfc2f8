package importer

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"errors"
	"fmt"
	"html"
	"io"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"rrbench/internal/journal"
	"rrbench/internal/textfile"
)

const maxUtterancesFile = 8 << 20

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
	if strings.HasPrefix(text, "WEBVTT") || timing.MatchString(text) || strings.TrimSpace(text) == "" {
		parse = subtitleCues
	}
	cues, err := parse(text)
	if err != nil {
		return nil, err
	}
	var utterances []journal.Utterance
	for _, c := range cues {
		t, err := journal.ParseTime(c.time)
		if err != nil {
			return nil, lineError(c.line, "%w", err)
		}
		if t > seconds {
			return nil, lineError(c.line, "%s is after the video's end at %.2f s: times are seconds from its first frame", c.time, seconds)
		}
		if words := strings.Fields(c.text); len(words) > 0 {
			utterances = append(utterances, journal.Utterance{T: t, Text: strings.Join(words, " ")})
		}
	}
	if len(cues) > 0 && len(utterances) == 0 {
		return nil, lineError(cues[0].line, "there are times, but no text goes with any")
	}
	slices.SortStableFunc(utterances, func(a, b journal.Utterance) int { return cmp.Compare(a.T, b.T) })
	return utterances, nil
}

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

// The headers of a table's two columns, best first, in lower case and without other signs.
var (
	timeHeaders = []string{"t", "start", "starttime", "starts", "starttimes", "startseconds", "time", "times", "ts", "timesec", "timeseconds", "seconds", "timestamp"}
	textHeaders = []string{"text", "utterance", "speech", "command", "instruction", "caption"}
	notLetters  = regexp.MustCompile(`[^a-z]`)
	thousands   = regexp.MustCompile(`^[1-9]\d{0,2},\d{3}$`)
)

// tableCues reads a table with a header, which tells its separator.
func tableCues(text string) ([]cue, error) {
	for _, separator := range ",;\t|" {
		table := csv.NewReader(strings.NewReader(text))
		table.Comma, table.FieldsPerRecord, table.LazyQuotes, table.TrimLeadingSpace = separator, -1, true, separator != '\t'
		for header, err := table.Read(); err == nil; header, err = table.Read() {
			if at, say := column(header, timeHeaders), column(header, textHeaders); at >= 0 && say >= 0 {
				table.LazyQuotes = false // a quote left open would swallow the rows after it
				return tableRows(table, header, at, say)
			}
		}
	}
	return nil, lineError(1, `expected SRT or VTT subtitles, or a table whose header names the columns "t" (seconds) and "text"`)
}

func column(header, names []string) int {
	for _, name := range names {
		at := slices.IndexFunc(header, func(cell string) bool { return notLetters.ReplaceAllString(strings.ToLower(cell), "") == name })
		if at >= 0 {
			return at
		}
	}
	return -1
}

func tableRows(table *csv.Reader, header []string, at, say int) (cues []cue, err error) {
	for {
		row, err := table.Read()
		if broken, ok := errors.AsType[*csv.ParseError](err); ok {
			return nil, lineError(broken.StartLine, `%w: put the text in quotes, and double each quote within it`, broken.Err)
		} else if errors.Is(err, io.EOF) {
			return cues, nil
		}
		line, _ := table.FieldPos(0)
		blank := func(cells []string) bool { return strings.TrimSpace(strings.Join(cells, "")) == "" }
		switch {
		case blank(row) || slices.Equal(row, header) || strings.HasPrefix(row[0], "#") && len(row) == 1:
			continue
		case len(row) <= max(at, say) || (len(row) > len(header) && !blank(row[len(header):])):
			return nil, lineError(line, "%d cells, but the header has %d: put a text that holds %q in quotes", len(row), len(header), table.Comma)
		case table.Comma != ';' && thousands.MatchString(strings.TrimSpace(row[at])):
			return nil, lineError(line, "the comma in %q could mark thousands or decimals: write the seconds with a point or no mark", row[at])
		}
		cues = append(cues, cue{line: line, time: strings.Replace(row[at], ",", ".", 1), text: row[say]})
	}
}
