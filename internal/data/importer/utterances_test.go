package importer

import (
	"cmp"
	"slices"
	"strings"
	"testing"

	"rrbench/internal/core/journal"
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

func TestDoubtfulUtterancesAreRefusedByLine(t *testing.T) {
	for text, want := range map[string]string{
		"t,text\n1,":                 "2: there are times",
		"when,what\n1,hello":         "1: expected SRT",
		"t,text\n1,hello, you":       "2: 3 cells",
		"t,text\n1,\"hello\n2,bye\n": "2: extraneous or missing",
		"t,text\n\n1500,hello":       "3: 1500 is after the video's end",
		"t,text\n\"1,500\",hello":    "2: the comma",
		"t,text\n-1,hello":           `2: "-1" is not a time`,
		"t,text\nNaN,hello":          `2: "NaN" is not a time`,
		"t,text\n1,caf\xe9":          "2: not UTF-8",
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
