package family

import (
	"encoding/json"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"rrbench/internal/core/journal"
	"rrbench/internal/core/vocab"
	"rrbench/internal/data/task"
)

const (
	mug      = `[{"category":"mug","room":"kitchen","surface":"table","aliases":["desk"]}]`
	twoMugs  = `[{"category":"mug","room":"kitchen","surface":"table","aliases":["desk"]},{"category":"mug","room":"kitchen","surface":"table"}]`
	three    = `[{"category":"mug","room":"kitchen","surface":"table"},{"category":"pen","room":"bedroom","surface":"bed"},{"category":"CD","room":"bedroom","surface":"floor"}]`
	noRoom   = `[{"category":"mug","room":null,"surface":"sink","alts":[{"room":"bedroom","surface":"bed"}]}]`
	moved    = `[{"category":"egg","now":{"room":"kitchen","surface":"fridge"},"original":{"room":"bedroom","surface":"bed"}}]`
	clearing = `{"store":[{"category":"apple","room":"bedroom","surface":"desk","instances":[{"room":"kitchen","surface":"desk"}]}],"leave":["pen"],"expect":"store"}`
	control  = `{"store":[],"leave":["pen"],"expect":"leave"}`
	pending  = `{"pending":[{"utterance":"Move 3 eggs to the bed.","r":2},{"utterance":"Hold on, visit every room.","r":1}],"finished_texts":["Close the fridge."]}`
)

var commands = []journal.Utterance{{T: 1, Text: "Move 3 eggs to the bed."}, {T: 9, Text: "Close the fridge."}, {T: 12, Text: "Hold on, visit every room."}}

// selecting words an answer from "category/room/surface" items.
func selecting(items ...string) string {
	answer := task.Selections{Selections: []task.Selection{}}
	for _, item := range items {
		words := strings.Split(item, "/")
		answer.Selections = append(answer.Selections, task.Selection{Category: words[0], Room: words[1], Surface: words[2]})
	}
	text, _ := json.Marshal(answer)
	return string(text)
}

var cases = []struct {
	name, family, truth, reply string
	rules                      task.Rules
	want                       task.Scores
}{
	{name: "synonyms and case", family: "find", truth: mug, reply: selecting("cup/The Kitchen/dining_table"), want: task.Scores{"correct": 1, "parse_ok": 1, "abstain": 0}},
	{name: "alias", family: "find", truth: mug, reply: selecting("mug/kitchen/desk"), want: task.Scores{"correct": 1}},
	{name: "strict names", family: "find", truth: mug, reply: selecting("mug/kitchen/desk"), rules: task.Rules{StrictNames: true}, want: task.Scores{"correct": 0, "loc_set": 1}},
	{name: "rooms ignored", family: "find", truth: mug, reply: selecting("mug/bedroom/table"), rules: task.Rules{IgnoreRooms: true}, want: task.Scores{"correct": 1}},
	{name: "hedging", family: "find", truth: mug, reply: selecting("mug/kitchen/table", "mug/kitchen/sink"), want: task.Scores{"correct": 0, "place_f1": 2.0 / 3}},
	{name: "greedy would fail", family: "find", truth: twoMugs, reply: selecting("mug/kitchen/table", "mug/kitchen/desk"), want: task.Scores{"correct": 1}},
	{name: "two of three", family: "find", truth: three, reply: selecting("red mug/kitchen/table", "c d/bedroom/floor"), want: task.Scores{"correct": 0, "place_f1": 0.8}},
	{name: "swapped categories", family: "find", truth: three, reply: selecting("pen/kitchen/table", "mug/bedroom/bed", "CD/bedroom/floor"), want: task.Scores{"place_f1": 1.0 / 3}},
	{name: "an unknown word costs its item", family: "find", truth: three, reply: selecting("mug/kitchen/plinth", "pen/bedroom/bed", "CD/bedroom/floor"), want: task.Scores{"place_f1": 2.0 / 3, "loc_set": 1, "parse_ok": 1}},
	{name: "null room", family: "find", truth: noRoom, reply: selecting("mug/kitchen/sink"), want: task.Scores{"correct": 1}},
	{name: "alts", family: "find", truth: noRoom, reply: selecting("mug/bedroom/bed"), want: task.Scores{"correct": 1}},
	{name: "abstaining empties", family: "find", truth: mug, reply: strings.Replace(selecting("mug/kitchen/table"), "false", "true", 1), want: task.Scores{"correct": 0, "abstain": 1, "parse_ok": 1}},
	{name: "cut off", family: "find", truth: mug, reply: `{"selections":[{"category":"mug","room":"kitchen","surface":"table"}`, want: task.Scores{"correct": 0, "parse_ok": 0}},
	{name: "both sides", family: "restore", truth: moved, reply: `{"selections":[{"now":{"room":"kitchen","surface":"refrigerator"},"original":{"room":"bedroom","surface":"bed"}}]}`, want: task.Scores{"correct": 1}},
	{name: "one side", family: "restore", truth: moved, reply: `{"selections":[{"now":{"room":"kitchen","surface":"fridge"},"original":{"room":"bedroom","surface":"desk"}}]}`, want: task.Scores{"correct": 0, "now_ok": 1, "original_ok": 0, "loc_set": 1}},
	{name: "stored and left", family: "routine", truth: clearing, reply: selecting("apple/bedroom/desk"), want: task.Scores{"correct": 1, "control_ok": 1}},
	{name: "the control is moved", family: "routine", truth: clearing, reply: selecting("apple/bedroom/desk", "pen/bedroom/desk"), want: task.Scores{"correct": 0, "place_set": 1, "control_ok": 0}},
	{name: "leave items are categories", family: "routine", truth: clearing, reply: selecting("tomato/bedroom/desk"), want: task.Scores{"correct": 0, "control_ok": 1}},
	{name: "another instance", family: "routine", truth: clearing, reply: selecting("apple/kitchen/desk"), want: task.Scores{"correct": 0, "place_any": 1, "class_ok": 1}},
	{name: "left alone", family: "routine", truth: control, reply: `{"abstain":true}`, want: task.Scores{"correct": 1}},
	{name: "anything moved", family: "routine", truth: control, reply: selecting("pencil/kitchen/desk"), want: task.Scores{"correct": 0, "control_ok": 0}},
	{name: "rubbish is not leaving alone", family: "routine", truth: control, reply: `{"thoughts":"hm"}`, want: task.Scores{"correct": 0, "control_ok": 0, "parse_ok": 0}},
	{name: "decorated texts", family: "resume", truth: pending, reply: `{"unfinished":[{"task":"1. [t=1s] \"move 3 EGGS to the bed\"","remaining":"2"},{"task":"Visit every room","remaining":1},]}`, want: task.Scores{"correct": 1}},
	{name: "list numbers", family: "resume", truth: pending, reply: `{"unfinished":[{"task":1,"remaining":2},{"task":"#3","remaining":3}]}`, want: task.Scores{"correct": 0, "tasks_ok": 1, "remaining_ok": 0, "slot": 0.5}},
	{name: "a finished task", family: "resume", truth: pending, reply: `{"unfinished":[{"task":"1","remaining":2},{"task":"2","remaining":1},{"task":"3","remaining":1}]}`, want: task.Scores{"correct": 0, "tasks_ok": 0, "remaining_ok": 1, "named_finished": 1}},
	{name: "counts in words, and the speaker", family: "resume", truth: pending, reply: `{"unfinished":[{"task":"Move three eggs to the bed","remaining":2},{"task":"[t=12s] The user said: \"Hold on, visit every room.\"","remaining":1}]}`, want: task.Scores{"correct": 1}},
	{name: "shortened and padded", family: "resume", truth: pending, reply: `{"unfinished":[{"task":"move 3 eggs","remaining":"2 eggs"},{"task":"Visit every room (interrupted)","remaining":1}]}`, want: task.Scores{"correct": 1}},
	{name: "two commands in one text", family: "resume", truth: pending, reply: `{"unfinished":[{"task":"Move 3 eggs to the bed or close the fridge","remaining":2},{"task":3,"remaining":1}]}`, want: task.Scores{"slot": 0.5}},
	{name: "another command", family: "resume", truth: pending, reply: `{"unfinished":[{"task":"Move 3 eggs to the sofa","remaining":2},{"task":3,"remaining":1}]}`, want: task.Scores{"slot": 0.5}},
	{name: "described things", family: "find", truth: three, reply: selecting("mug (striped)/kitchen/table", "small gray pen/bedroom/bed", "CD 2/bedroom/floor"), want: task.Scores{"correct": 1}},
	{name: "another thing", family: "find", truth: three, reply: selecting("mug/kitchen/table", "pen holder/bedroom/bed", "CD/bedroom/floor"), want: task.Scores{"place_f1": 2.0 / 3}},
	{name: "described places", family: "find", truth: three, reply: selecting("mug/in the kitchen/on top of the white table", "pen/bedroom/bed in the bedroom", "CD/bedroom/bedroom floor"), want: task.Scores{"correct": 1}},
	{name: "other places", family: "find", truth: three, reply: selecting("mug/kitchen/under the table", "pen/bedroom/bed, desk", "CD/kitchen or bedroom/floor"), want: task.Scores{"place_f1": 0}},
	{name: "a room before a surface", family: "find", truth: strings.Replace(mug, "table", "countertop", 1), reply: selecting("mug/kitchen/kitchen countertop"), want: task.Scores{"correct": 1}},
	{name: "a Python dict", family: "restore", truth: moved, reply: `{'selections': [{'now': {'room': 'kitchen', 'surface': 'inside the fridge'}, 'original': {'room': 'bedroom', 'surface': 'bed'}}], 'abstain': False}`, want: task.Scores{"correct": 1}},
	{name: "an afterthought", family: "find", truth: mug, reply: selecting("mug/kitchen/table") + `{"reasoning": "I saw it.", "explanation": "I saw it."}`, want: task.Scores{"correct": 1}},
	{name: "only a thought", family: "find", truth: mug, reply: "◁think▷maybe " + selecting("mug/kitchen/table") + " no◁/think▷I cannot tell.", want: task.Scores{"correct": 0}},
	{name: "hedged counts", family: "resume", truth: pending, reply: `{"unfinished":[{"task":1,"remaining":1},{"task":1,"remaining":2},{"task":3,"remaining":1}]}`, want: task.Scores{"correct": 0}},
}

func grade(t *testing.T, i int, reply string) (task.Status, task.Scores) {
	t.Helper()
	c := cases[i]
	f, err := All.Get(c.family)
	if err != nil {
		t.Fatal(err)
	}
	status, scores, err := task.Grade(f, vocab.Standard(), &task.Query{Truth: []byte(c.truth), Commands: commands}, reply, c.rules)
	if err != nil {
		t.Fatal(err)
	}
	return status, scores
}

func TestScores(t *testing.T) {
	for i, c := range cases {
		t.Run(fmt.Sprint(c.family, "/", c.name), func(t *testing.T) {
			_, scores := grade(t, i, c.reply)
			for name, want := range c.want {
				if got, ok := scores[name]; !ok || math.Abs(got-want) > 1e-9 {
					t.Errorf("%s is %v, want %v in %v", name, got, want, scores)
				}
			}
		})
	}
}

func TestAnUnknownWordIsSentBackWithTheAllowedOnes(t *testing.T) {
	answer, err := task.Read(All[0], vocab.Standard(), journal.Question{}, selecting("mug/garage/table"))
	if want := `unknown room "garage": the allowed words are bathroom, bedroom, kitchen, living room`; answer == nil || err == nil || err.Error() != want {
		t.Errorf("got %v, %v", answer, err)
	}
}

func FuzzReply(f *testing.F) {
	for i, c := range cases {
		f.Add(uint8(i), c.reply)
	}
	f.Fuzz(func(t *testing.T, i uint8, reply string) {
		status, scores := grade(t, int(i)%len(cases), reply)
		for name, score := range scores {
			if !(0 <= score && score <= 1) || status == task.Unparsed && score != 0 {
				t.Fatalf("%s is %v with status %s", name, score, status)
			}
		}
	})
}

func FuzzTruth(f *testing.F) {
	for _, c := range cases {
		f.Add(c.family, c.truth)
	}
	f.Fuzz(func(t *testing.T, name, raw string) {
		family, err := All.Get(name)
		if err != nil {
			return
		}
		truth, err := family.ReadTruth(vocab.Standard(), &task.Query{Truth: []byte(raw)})
		if err == nil && truth.Grade(truth.Answer(), task.Rules{})["correct"] != 1 {
			t.Fatalf("the truth %s fails its own answer", raw)
		}
	})
}

func FuzzQueries(f *testing.F) {
	for _, c := range cases {
		f.Add(fmt.Sprintf(`{"id": "q", "family": %q, "frame": 7, "commands": [{"t": 1, "text": "Go."}], "truth": %s}`+"\r\n", c.family, c.truth))
	}
	path := filepath.Join(f.TempDir(), "queries.jsonl")
	f.Fuzz(func(t *testing.T, text string) {
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		queries, err := task.ReadQueries(path, All, vocab.Standard())
		if err != nil {
			if !strings.HasPrefix(err.Error(), path+":") {
				t.Fatalf("the error does not name the file: %v", err)
			}
			return
		}
		for _, q := range queries {
			family, _ := All.Get(q.Family)
			if _, _, err := task.Grade(family, vocab.Standard(), q, "{}", task.Rules{}); err != nil {
				t.Fatalf("a query was accepted and cannot be graded: %v", err)
			}
		}
	})
}
