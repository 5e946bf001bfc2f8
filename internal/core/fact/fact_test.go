package fact

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"rrbench/internal/core/journal"
	"rrbench/internal/core/vocab"
)

func TestEveryFactReadsBackAmongOtherText(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		f := Fact{T: float64(rapid.IntRange(0, 9000).Draw(t, "t")) / 10, Verb: rapid.SampledFrom(verbs).Draw(t, "verb")}
		for blank, words := range map[string][]string{
			"room": vocab.Standard().Names(vocab.Room), "surface": vocab.Standard().Names(vocab.Surface),
			"thing": vocab.Standard().Names(vocab.Object), "other": {"blue bag"}, "who": journal.Colours, "on": {"on", "inside"}, "text": {`Say "hi". Then stop.`},
		} {
			if strings.Contains(string(f.Verb), "{"+blank+"}") {
				f.fill(blank, words[int(f.T*10)%len(words)])
			}
		}
		if f.Thing.Category != "" {
			f.Thing.Colour = rapid.SampledFrom(append([]string{""}, journal.Colours...)).Draw(t, "colour")
		}
		if got := Read("Notes:\r\n- " + f.String() + "\r\n[t=3s] Nothing happened."); len(got) != 1 || got[0] != f {
			t.Fatalf("%s reads back as %v", f, got)
		}
	})
}
