package importer

import (
	"encoding/csv"
	"errors"
	"io"
	"regexp"
	"slices"
	"strings"

	"rrbench/internal/sys/lists"
)

// The headers of a table's two columns, best first, in lower case and without other signs.
var (
	timeHeaders = []string{"t", "start", "starttime", "starts", "starttimes", "startseconds", "time", "times", "ts", "timesec", "timeseconds", "seconds", "timestamp"}
	textHeaders = []string{"text", "utterance", "speech", "command", "instruction", "caption"}
	notLetters  = regexp.MustCompile(`[^a-z]`)
	thousands   = regexp.MustCompile(`^[1-9]\d{0,2},\d{3}$`)
)

const headerWithin = 16 << 10

// tableCues reads a table with a header, which tells its separator.
func tableCues(text string) ([]cue, error) {
	for _, separator := range ",;\t|" {
		table := csv.NewReader(strings.NewReader(text))
		table.Comma, table.FieldsPerRecord, table.LazyQuotes, table.TrimLeadingSpace = separator, -1, true, separator != '\t'
		for header, err := table.Read(); err == nil && table.InputOffset() <= headerWithin; header, err = table.Read() {
			names := lists.Map(header, func(cell string) string { return notLetters.ReplaceAllString(strings.ToLower(cell), "") })
			if at, say := column(names, timeHeaders), column(names, textHeaders); at >= 0 && say >= 0 {
				table.LazyQuotes = false // a quote left open would swallow the rows after it
				return tableRows(table, header, at, say)
			}
		}
	}
	return nil, lineError(1, `expected SRT or VTT subtitles, or a table whose header names the columns "t" (seconds) and "text" within its first %d KiB`, headerWithin>>10)
}

func column(header, names []string) int {
	for _, name := range names {
		if at := slices.Index(header, name); at >= 0 {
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
