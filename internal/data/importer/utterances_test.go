package importer

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"

	"rrbench/internal/core/journal"
	"rrbench/internal/sys/expect"
)

var spellings = map[string]string{
	"srt":                 "1\n00:00:01,500 --> 00:00:03,000\nPut it <i>there</i>,\nplease.\n\n2\n00:01:15,000 --> 00:01:16,000\n42\n",
	"srt without numbers": "00:00:01,500 --> 00:00:03,000\nPut it there, please.\n\n00:01:15.000 --> 00:01:16.000\n42",
	"srt without gaps":    "1\n00:00:01,500 --> 00:00:03,000\n{\\an8}Put it there, please.\n2\n00:01:15,000 --> 00:01:16,000\n42\n",
	"srt double-spaced":   "1\r\r00:00:01,500 --> 00:00:03,000\r\rPut it there, please.\r\r\r\r2\r\r00:01:15,000 --> 00:01:16,000\r\r42\r\r",
	"vtt":                 "WEBVTT\nKind: captions\n\nNOTE by\nhand\n\nintro\n00:01.500 --> 00:03.000 align:start\n<v Ann>Put it&nbsp;there, please.\n\nNOTE end\n\n01:15.000 --> 01:16.000\n42\n",
	"csv":                 "t,text\n75,42\n1.5,\"Put it there, please.\"\n",
	"spreadsheet":         "What was said;;\n\nSpeaker;Utterance;Time (s)\nAnn;Put it there, please.;1,5\n;;\nAnn;42;1:15\n",
	"tabs":                "start\tend\ttext\n0:00:01.5\t3\tPut it there, please.\n75 s\t76\t42\n",
}

func TestEverySpellingGivesTheSameUtterances(t *testing.T) {
	want := []journal.Utterance{{T: 1.5, Text: "Put it there, please."}, {T: 75, Text: "42"}}
	for name, text := range spellings {
		if got, err := parseUtterances([]byte(text), 100); err != nil || !slices.Equal(got, want) {
			t.Errorf("%s: %v, %v", name, got, err)
		}
	}
}

// srt makes subtitles of cues that are each a start, an end and rows, between bars.
func srt(cues ...string) (text string) {
	for _, c := range cues {
		parts := strings.Split(c, "|")
		text += fmt.Sprintf("00:%s --> 00:%s align:start\n%s\n\n", parts[0], parts[1], strings.Join(parts[2:], "\n"))
	}
	return text
}

func TestRollingCaptionsGiveEachLineOnce(t *testing.T) {
	for name, c := range map[string]struct{ text, want string }{
		"automatic": {"WEBVTT\nKind: captions\n\n" + srt(
			"01.000|02.990| |press<00:00:01.500><c> it</c>", "02.990|03.000|press it| ",
			"03.000|04.990|press it|press<00:00:03.500><c> it</c>", "04.990|05.000|press it| ",
			"05.000|07.000|press it|now<00:00:05.500><c> stop</c>", "20.000|20.010|now stop| "),
			"[{1 press it} {3 press it} {5 now stop}]"},
		"three rows": {srt("01,000|02,000|a", "02,000|03,000|a|b", "03,000|04,000|a|b|c", "04,000|05,000|b|c|d"), "[{1 a} {2 b} {3 c} {4 d}]"},
		"word by word": {srt("01,000|02,000|put", "02,000|03,000|put it", "03,000|04,000|put it down|thank", "04,000|05,000|put it down|thank you"),
			"[{1 put it down} {3 thank you}]"},
		"underlined": {srt("01,000|02,000|<u>put</u> it", "02,000|03,000|put <u>it</u>", "09,000|09,500|<u>put</u> it"), "[{1 put it} {9 put it}]"},
		"said twice": {srt("01,000|02,000|Again.", "02,000|03,000|Again.", "03,000|04,000|Stop."), "[{1 Again.} {2 Again.} {3 Stop.}]"},
	} {
		if got, err := parseUtterances([]byte(c.text), 10); err != nil || fmt.Sprint(got) != c.want {
			t.Errorf("%s: %v, %v", name, got, err)
		}
	}
}

func TestAHugeLineIsRefusedWithoutLookingAtEachCell(t *testing.T) {
	line := []byte(strings.Repeat("ab,", 1<<20))
	allocations := testing.AllocsPerRun(1, func() {
		_, err := parseUtterances(line, 100)
		expect.Refusal(t, err, "1: expected SRT")
	})
	if allocations > 10_000 {
		t.Errorf("%.0f allocations", allocations)
	}
}

func TestDoubtfulUtterancesAreRefusedByLine(t *testing.T) {
	for text, want := range map[string]string{
		"t,text\n1,":                                     "2: there are times",
		"when,what\n1,hello":                             "1: expected SRT",
		"t,text\n1,hello, you":                           "2: 3 cells",
		"t,text\n1,\"hello\n2,bye\n":                     "2: extraneous or missing",
		"t,text\n\n1500,hello":                           "3: 1500 is after the video's end",
		"t,text\n\"1,500\",hello":                        "2: the comma",
		"t,text\n" + strings.Repeat("9", 400) + ",hello": `2: "99999999999999999999"... is too long`,
		"t,text\n-1,hello":                               `2: "-1" is not a time`,
		"t,text\nNaN,hello":                              `2: "NaN" is not a time`,
		"t,text\n1,caf\xe9":                              "2: not UTF-8",
		"1\n00:00:01,000 --> 00:00:02,000\nhello\n\n2\n00:00:03,000 -> 00:00:04,000\nbye": "6: expected times",
	} {
		if _, err := parseUtterances([]byte(text), 100); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func FuzzUtterances(f *testing.F) {
	for _, text := range spellings {
		f.Add([]byte(text))
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		got, _ := parseUtterances(text, 100)
		inOrder := slices.IsSortedFunc(got, func(a, b journal.Utterance) int { return cmp.Compare(a.T, b.T) })
		if !inOrder || slices.ContainsFunc(got, func(u journal.Utterance) bool { return !(u.T >= 0 && u.T <= 100) || u.Text == "" }) {
			t.Errorf("read %v", got)
		}
	})
}
