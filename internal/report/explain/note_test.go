package explain

import (
	"strings"
	"testing"

	"rrbench/internal/core/vocab"
	"rrbench/internal/sys/expect"
)

var proseCases = []struct{ line, want string }{
	{"[t=7.5s] I see the red mug on the table in the kitchen.", "[t=7.5s] I see the red mug on the table in the kitchen."},
	{"[t=7s] I see the red mugs on the couch in the LivingRoom.", "[t=7s] I see the red mug on the sofa in the living room."},
	{"[t=7s] I see the red mug and a pen on the desk in the bedroom.",
		"[t=7s] I see the red mug on the desk in the bedroom.|[t=7s] I see the pen on the desk in the bedroom."},
	{"- Red mug: on the kitchen table (t=7s), then on the couch in the living room at 1:30.",
		"[t=7s] I see the red mug on the table in the kitchen.|[t=90s] I see the red mug on the sofa in the living room."},
	{"At 45 s I moved the blue bowl from the counter in the kitchen to the nightstand in the bedroom.",
		"[t=45s] I picked up the blue bowl from on the countertop in the kitchen.|[t=45s] I put the blue bowl on the side table in the bedroom."},
	{"Bedroom desk: laptop, phone", "?I see the laptop on the desk in the bedroom.|?I see the cell phone on the desk in the bedroom."},
	{"The vase is on the shelf, in the bathroom, t=12.5", "[t=12.5s] I see the vase on the shelf in the bathroom."},
	{"- yellow plate: side table, bedroom 7.5-22.5; sink, kitchen 90.",
		"[t=7.5s] I see the yellow plate on the side table in the bedroom.|[t=90s] I see the yellow plate on the sink in the kitchen."},
	{"mug: latest place: desk in the bedroom, last noted at 45 s; previous place: countertop in the kitchen",
		"[t=45s] I see the mug on the desk in the bedroom.|?I see the mug on the countertop in the kitchen."},
	{"[Tue 18:05:30] I see the striped red mug on the desk in the green bedroom.", "[Tue 18:05:30] I see the striped red mug on the desk in the green bedroom."},
	{"e7 [Tue 18:05:30] The blue bedroom desk (one end not seen) holds a checked red hat and a green pen.",
		"[Tue 18:05:30] I see the checked red hat on the desk in the blue bedroom.|[Tue 18:05:30] I see the green pen on the desk in the blue bedroom."},
	{"On the desk: a pen, a closed laptop and a red vase in front of a dotted blue vase hidden by the chair.",
		"?I see the pen on the desk in the .|?I see the laptop on the desk in the .|?I see the red vase on the desk in the .|?I see the dotted blue vase on the desk in the ."},
	// A model wrote the next four.
	{"The whole living room sofa holds a striped pink shirt, an orange hat, a shut red bag, and a checked red sock.",
		"?I see the striped pink shirt on the sofa in the living room.|?I see the orange hat on the sofa in the living room.|" +
			"?I see the red bag on the sofa in the living room.|?I see the checked red sock on the sofa in the living room."},
	{"The orange bedroom dresser top now holds only a dotted white vase and a red vase.",
		"?I see the dotted white vase on the dresser in the orange bedroom.|?I see the red vase on the dresser in the orange bedroom."},
	{"A shut red bag lies on the kitchen chair next to the table.", "?I see the red bag on the chair in the kitchen."},
	{"I opened the green bag on the living room coffee table.", "?I see the green bag on the coffee table in the living room."},
	{"The sofa is empty: the hat, the sock and the shirt are gone.", ""},
	{"At 60s the egg is no longer on the bed in the bedroom.", ""},
	{`At 4s the user said "put three eggs on the bed".`, ""},
	{"t=30s opened the fridge in the kitchen; t=50s pressed the toaster.",
		"[t=30s] I opened the fridge in the kitchen.|[t=50s] I pressed the button of the toaster."},
	{"At 20 s I picked up the spoon. Then I put it in the sink in the bathroom at 41 s.",
		"[t=20s] I picked up the spoon from on the  in the .|[t=41s] I put the spoon on the sink in the bathroom."},
}

func TestProseIsReadAsNotes(t *testing.T) {
	v := expect.Value(vocab.Standard().With(vocab.Household()))
	for _, c := range proseCases {
		var got []string
		for _, n := range readLine(v, c.line) {
			text := n.String()
			if n.vague {
				_, text, _ = strings.Cut(text, "] ")
				text = "?" + text
			}
			if n.words == "" || !strings.Contains(c.line, n.words) {
				t.Errorf("%s is quoted as %q", c.line, n.words)
			}
			got = append(got, text)
		}
		if strings.Join(got, "|") != c.want {
			t.Errorf("%s\n got %s\nwant %s", c.line, strings.Join(got, "|"), c.want)
		}
	}
}

func FuzzReadLine(f *testing.F) {
	for _, c := range proseCases {
		f.Add(c.line)
	}
	f.Add(strings.Repeat("mug, pen and ", 900) + strings.Repeat("table, ", 900))
	f.Fuzz(func(t *testing.T, line string) {
		notes := readLine(vocab.Standard(), line)
		if len(notes) > mostThings*longestLine/3 {
			t.Fatalf("%d notes from %d bytes", len(notes), len(line))
		}
		for _, n := range notes {
			if _, ok := standard(vocab.Standard(), n.Fact); !ok {
				t.Fatalf("%v has a word outside the vocabulary", n)
			}
		}
	})
}
