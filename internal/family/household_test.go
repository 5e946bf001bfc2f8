package family_test

import (
	"fmt"
	"strings"
	"testing"

	"rrbench/internal/core/fact"
	"rrbench/internal/core/journal"
	"rrbench/internal/core/vocab"
	"rrbench/internal/data/generate"
	"rrbench/internal/data/reference"
	"rrbench/internal/data/task"
	"rrbench/internal/family/locate"
	"rrbench/internal/family/resume"
	"rrbench/internal/family/routine"
	"rrbench/internal/sys/expect"
)

func day(n float64) journal.Period {
	return journal.Period{From: journal.Monday + n*journal.FullDay, To: journal.Monday + (n+1)*journal.FullDay - 1}
}

func kitchen(surface string) journal.Spot { return journal.Spot{Room: "kitchen", Surface: surface} }

func asking(ref locate.Ref) locate.Meaning {
	return locate.Meaning{LivedIn: true, Things: []locate.Ref{ref}}
}

const mugsWeek = `
	[Mon 09:00:00] I see the striped red mug on the desk in the kitchen.
	[Mon 09:00:00] I see the red mug on the desk in the kitchen.
	[Mon 09:00:00] Right next to the black kettle lies the red mug.
	[Mon 09:00:00] I see the black kettle on the desk in the kitchen.
	[Mon 09:00:00] Just to the left of the red mug lies the striped red mug.
	[Mon 09:00:00] Just to the left of the black kettle lies the red mug.
	[Tue 09:00:00] I see the red mug on the desk in the kitchen.
	[Tue 09:00:10] The person in green holds the red mug over the desk in the kitchen.
	[Tue 09:05:00] I see the red mug on the shelf in the kitchen.
	[Tue 09:06:00] I see the blue watch on the cart in the kitchen.
	[Tue 09:06:00] I see the red bag on the cart in the kitchen.
	[Tue 09:06:00] Inside the red bag is the blue watch.
	[Wed 09:00:00] I see the red bag on the table in the kitchen.
	[Wed 09:01:00] All of the cart in the kitchen is in view.
	[Wed 09:02:00] All of the desk in the kitchen is in view.
	[Wed 09:02:00] I see the black kettle on the desk in the kitchen.`

const restlessHat = `
	[Mon 09:00:00] I see the red hat on the desk in the kitchen.
	[Mon 09:05:00] I see the red hat on the cart in the kitchen.
	[Tue 09:00:00] I see the red hat on the desk in the kitchen.
	[Tue 09:05:00] I see the red hat on the cart in the kitchen.`

const twoBowls = `
	[Mon 09:00:00] I see the white bowl on the desk in the kitchen.
	[Mon 09:01:00] I see the white bowl on the cart in the kitchen.
	[Tue 09:00:00] I see the white bowl on the desk in the kitchen.
	[Tue 09:00:10] The person in red holds the white bowl over the desk in the kitchen.
	[Tue 09:02:00] The person in red holds the white bowl over the shelf in the kitchen.
	[Tue 09:02:10] I see the white bowl on the shelf in the kitchen.
	[Tue 09:09:00] I see the white bowl on the cart in the kitchen.`

// puts writes people putting mugs down, an hour apart, from lines such as "green blue desk".
func puts(acts ...string) string {
	var b strings.Builder
	b.WriteString("[Mon 00:00:00] I see the blue mug on the sink in the kitchen.\n")
	for i, act := range acts {
		words := strings.Fields(act)
		fmt.Fprintf(&b, "[Mon %02d:00:00] The person in %s holds the %s mug over the %s in the kitchen.\n", i, words[0], words[1], words[2])
		fmt.Fprintf(&b, "[Mon %02d:00:09] I see the %s mug on the %s in the kitchen.\n", i, words[1], words[2])
		fmt.Fprintf(&b, "[Mon %02d:30:00] I see the %s mug on the sink in the kitchen.\n", i, words[1])
	}
	return b.String()
}

func TestProofsInALivedInHome(t *testing.T) {
	redMug := locate.Ref{Category: "mug", Colour: "red", Pattern: "plain"}
	taken := locate.Ref{Clue: &reference.Clue{How: reference.Took, When: day(1), Where: journal.Spot{Room: "kitchen"}, Who: "green"}}
	by := func(how reference.How, neighbour locate.Ref) locate.Ref {
		return locate.Ref{Clue: &reference.Clue{How: how, When: day(0), Neighbour: &neighbour}}
	}
	blueMug := routine.Meaning{Item: &reference.Ref{Category: "mug", Colour: "blue"}, Who: "green"}
	job := func(kind resume.Kind, category string) resume.Meaning {
		command := resume.Command{Kind: kind, Count: 3, Category: category, To: kitchen("desk")}
		return resume.Meaning{Tasks: []resume.Task{{Command: command, Said: journal.Utterance{Text: "Do it."}, Since: day(0).From}}}
	}
	for name, c := range map[string]struct {
		family  generate.Miner
		meaning task.Meaning
		facts   string
		want    string
		unsure  bool
	}{
		"by look":       {locate.Finding{}, asking(redMug), mugsWeek, "mug: kitchen/shelf", false},
		"two fit":       {locate.Finding{}, asking(locate.Ref{Category: "mug"}), mugsWeek, "mug: kitchen/shelf", true},
		"gone":          {locate.Finding{}, asking(locate.Ref{Pattern: "striped"}), mugsWeek, "mug: gone from kitchen/desk", false},
		"in a bag":      {locate.Finding{}, asking(locate.Ref{Category: "watch"}), mugsWeek, "watch: kitchen/table", false},
		"by person":     {locate.Finding{}, asking(taken), mugsWeek, "mug: kitchen/shelf", false},
		"by neighbour":  {locate.Finding{}, asking(locate.Ref{Clue: &reference.Clue{How: reference.Beside, When: day(0), Neighbour: &locate.Ref{Category: "kettle"}}}), mugsWeek, "mug: kitchen/shelf", false},
		"by side":       {locate.Finding{}, asking(by(reference.Right, redMug)), mugsWeek, "kettle: kitchen/desk", false},
		"by a chain":    {locate.Finding{}, asking(by(reference.Left, taken)), mugsWeek, "mug: gone from kitchen/desk", false},
		"no side seen":  {locate.Finding{}, asking(by(reference.Right, locate.Ref{Category: "kettle"})), mugsWeek, "mug: kitchen/shelf", true},
		"at a time":     {locate.Finding{}, locate.Meaning{Things: []locate.Ref{redMug}, When: new(day(0))}, mugsWeek, "mug: kitchen/desk", false},
		"it moved then": {locate.Finding{}, locate.Meaning{Things: []locate.Ref{redMug}, When: new(day(1))}, mugsWeek, "mug: kitchen/shelf", true},
		"identical":     {locate.Finding{}, asking(locate.Ref{Category: "bowl", Clue: &reference.Clue{How: reference.Lay, When: day(0), Where: kitchen("desk"), Several: true}}), twoBowls, "bowl: kitchen/shelf", false},
		"usual":         {locate.Restore{}, locate.Meaning{Things: []locate.Ref{taken}, Back: locate.Usual, Periods: []journal.Period{day(0), day(1), day(2)}}, mugsWeek, "mug: kitchen/shelf back to kitchen/desk", false},
		"usual or not":  {locate.Restore{}, locate.Meaning{Things: []locate.Ref{{Category: "hat"}}, Back: locate.Usual, Periods: []journal.Period{day(0), day(1)}}, restlessHat, "hat: kitchen/cart back to kitchen/desk", true},
		"whole surface": {locate.Restore{}, asking(locate.Ref{All: true, Clue: &reference.Clue{How: reference.Lay, When: day(1), Where: kitchen("desk")}}), mugsWeek, "mug: kitchen/shelf back to kitchen/desk", false},

		"habit with a lapse":  {routine.Family{}, blueMug, puts("red red desk", "red pink desk", "red red desk", "green blue cart"), "mug: kitchen/desk", false},
		"too few puts":        {routine.Family{}, blueMug, puts("red red desk", "red pink desk"), "mug: kitchen/desk", true},
		"changed":             {routine.Family{}, blueMug, puts("green red desk", "green pink desk", "red red desk", "red red cart", "red pink cart", "red red cart"), "mug: kitchen/cart", false},
		"excepted":            {routine.Family{}, blueMug, puts("red blue cart", "red red desk", "red blue cart", "red pink desk", "red blue cart", "red red desk"), "mug: kitchen/cart", false},
		"personal":            {routine.Family{}, blueMug, puts("green red cart", "red red desk", "green pink cart", "red pink desk", "green red cart", "red red desk"), "mug: kitchen/cart", false},
		"theirs or the mug's": {routine.Family{}, blueMug, puts("green red cart", "red red desk", "red pink cart", "green red cart", "red pink desk", "red pink cart", "green red cart", "red red desk"), "mug: kitchen/cart", true},

		"a thing taken back": {resume.Family{}, job(resume.Move, "mug"), mugsWeek, `"Do it.": 3 left`, false},
		"presses by anybody": {resume.Family{}, job(resume.Press, "kettle"), `
			[Mon 09:00:00] I am holding down the button of the black kettle.
			[Mon 09:00:07] I am holding down the button of the black kettle.
			[Tue 09:00:00] The person in red is holding down the button of the black kettle.`, `"Do it.": 1 left`, false},
	} {
		proof := fact.NewProof(fact.Read(c.facts))
		if got := c.family.Prove(proof, c.meaning).String(); got != c.want || (proof.Doubt != "") != c.unsure {
			t.Errorf("%s: got %s with doubt %q, want %s", name, got, proof.Doubt, c.want)
		}
	}
}

func TestGoneIsPartOfAnAnswer(t *testing.T) {
	v := expect.Value(vocab.Standard().With(vocab.Household()))
	for _, c := range []struct {
		truth, said string
		correct     float64
	}{
		{`"room": "kitchen", "gone": true`, `"room": "kitchen", "gone": "true"`, 1},
		{`"room": "kitchen", "gone": true`, `"room": "kitchen"`, 0},
		{`"room": "kitchen", "gone": false`, `"room": "kitchen", "gone": true`, 0},
		{`"room": "kitchen"`, `"room": "kitchen", "gone": true`, 1},
		{`"room": "kitchen"`, `"room": "green kitchen"`, 1},
		{`"room": "blue bedroom"`, `"room": "Blue Bedroom"`, 1},
		{`"room": "blue bedroom"`, `"room": "bedroom"`, 0},
		{`"room": "blue bedroom"`, `"room": "pink bedroom"`, 0},
	} {
		q := &task.Query{Truth: []byte(`[{"category": "mug", "surface": "desk", ` + c.truth + `}]`)}
		_, scores, err := task.Grade(locate.Finding{}, v, q, `{"selections": [{"category": "mug", "surface": "desk", `+c.said+`}]}`, task.Rules{})
		if err != nil || scores["correct"] != c.correct {
			t.Errorf("%s for %s: got %v, %v", c.said, c.truth, scores["correct"], err)
		}
	}
}
