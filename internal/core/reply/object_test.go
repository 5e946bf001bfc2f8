package reply

import (
	"encoding/json"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

var replies = map[string]string{
	"{\"a\":\u00a01}": `{"a": 1}`,
	`{"a":1}`:         `{"a":1}`,
	"Sure {really}!\n```json\n{\"a\":1}\n```\nDone.": `{"a":1}`,
	`{"a":[1,2,],}`:                  `{"a":[1,2]}`,
	`{"a":"x,}"}`:                    `{"a":"x,}"}`,
	"{\"a\":\"two\nlines\"}":         `{"a":"two\u000alines"}`,
	`{"a":1} no, {"a":2}`:            `{"a":2}`,
	`{"a":1} or {"a":[{"a":2},`:      `{"a":1}`,
	`{"a":1} with {"note":2} and {}`: `{"a":1}`,
	`{"a":"I begin again {"a":2}`:    `{"a":2}`,
	`<think>{"a":1}</think>{"a":2}`:  `{"a":2}`,
	`{"a":1}<think>{"a":2}</think>`:  `{"a":1}`,
	`{"a":1}<THINK>{"a":2}</Think>`:  `{"a":1}`,
	`{"a":"<think>"}`:                `{"a":"<think>"}`,
	`<think>{"a":1}`:                 ``,
	`so {"a":1}</think> I give up`:   ``,
	`{"a":[{"a":1},{"a":2}`:          ``,
	strings.Repeat(`{"a":1}`, 1e6):   ``,
	`{"a":1 2}`:                      ``,
	strings.Repeat(`{"a":`, 1e5):     ``,
	"":                               ``,

	`{"a":1} {"reasoning":"x"}`:                   `{"a":1}`,
	`{"a":1} {"explanation":"x","abstain":false}`: `{"a":1}`,
	`{"a":1} {"abstain":true}`:                    `{"abstain":true}`,
	`{"reasoning":"x","answer":{"a":1}}`:          `{"a":1}`,
	`{"name":"find","arguments":{"a":1}}`:         `{"a":1}`,
	`{"a":1} fits {"properties":{"a":{}}}`:        `{"a":1}`,
	`{'a':[True,None,'it\'s "so"','it's',]}`:      `{"a":[true,null,"it's \"so\"","it's"]}`,
	`{“a”：[1，2]}`:                                 `{"a":[1,2]}`,
	"{a:1,// one\nb:/* two */2# three\n}":         `{"a":1,"b":2}`,
	`{"a":"http://x # y"}`:                        `{"a":"http://x # y"}`,
	`{"a":"side\_table\\"}`:                       `{"a":"side_table\\"}`,
	`{"a":"I heard "stop" and left"}`:             `{"a":"I heard \"stop\" and left"}`,
	`{{"a":1}}`:                                   `{"a":1}`,
	`{"a":"<|begin_of_box|>bed<|end_of_box|>"}`:   `{"a":"bed"}`,
	`<answer>{"a":1}</answer><|im_end|>`:          `{"a":1}`,
	`{"a":1}<|im_end|><|im_start|>user {"a":2}`:   `{"a":1}`,
	`{'a':[{'a':1},{'a':2}`:                       ``,
	`{"a":"x" "b":"y"}`:                           ``,
	strings.Repeat(`{'x `, 1e5):                   ``,
}

// thoughts are how models open and close their thinking.
var thoughts = [][2]string{
	{"<think>", "</think>"}, {"◁think▷", "◁/think▷"}, {"[THINK]", "[/THINK]"}, {"<seed:think>", "</seed:think>"},
	{"<REASONING>", "</REASONING>"}, {"<|channel>thought\n", "<channel|>"}, {"<unused94>thought\n", "<unused95>"},
	{"<|START_THINKING|>", "<|END_THINKING|><|START_RESPONSE|>"}, {"", "[BEGIN FINAL RESPONSE]"}, {"", "◁/think▷"},
	{"<|channel|>analysis<|message|>", "<|end|><|start|>assistant<|channel|>final<|message|>"},
}

func TestAThoughtIsNeverTheAnswer(t *testing.T) {
	for _, marks := range thoughts {
		thought := marks[0] + `maybe {"a":1} no` + marks[1]
		if got, err := Object(thought+"I cannot tell.", "a"); err == nil {
			t.Errorf("%s gives %s", thought, got)
		}
		if got, _ := Object(thought+`{"a":2}`, "a"); string(got) != `{"a":2}` {
			t.Errorf("%s and an answer give %s", thought, got)
		}
		if got, _ := Prose(thought + "A mug.<end_of_turn>"); !strings.HasSuffix(got, "A mug.") || strings.ContainsAny(got, "{<[◁") {
			t.Errorf("%s and prose give %q", thought, got)
		}
	}
}

func TestObject(t *testing.T) {
	for text, want := range replies {
		if got, err := Object(text, "a", "reasoning", "explanation", "abstain"); string(got) != want || (err != nil) != (want == "") {
			t.Errorf("%.50q gives %s, %v; want %s", text, got, err, want)
		}
	}
}

func TestAReplyCutAnywhereIsNeverCompleted(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		words := rapid.StringMatching(`[a-z ,:"\\\[\]]{0,8}`)
		whole, _ := json.MarshalIndent(map[string]any{"a": rapid.SliceOf(rapid.MapOfN(words, words, 0, 3)).Draw(t, "items")}, "", " ")
		if _, err := Object(string(whole)); err != nil {
			t.Fatal(err)
		}
		cut := whole[:rapid.IntRange(0, len(whole)-1).Draw(t, "cut")]
		if got, err := Object(string(cut)); err == nil {
			t.Fatalf("%s gives %s", cut, got)
		}
	})
}

func TestValuesInOtherForms(t *testing.T) {
	var v struct {
		Counts []Int
		Yes    Bool
		Text   Text
		List   List[struct{ N Int }]
	}
	err := Decode(`{"counts": [2, "2", 2.0, "Two presses"], "yes": "True", "text": 3, "list": {"n": 4}}`, &v)
	if got, _ := json.Marshal(v); err != nil || string(got) != `{"Counts":[2,2,2,2],"Yes":true,"Text":"3","List":[{"N":4}]}` {
		t.Errorf("got %s, %v", got, err)
	}
	for _, count := range []string{`2.5`, `"2 or three"`} {
		if Decode(`{"counts": [`+count+`]}`, &v) == nil {
			t.Errorf("%s passed for a count", count)
		}
	}
}

func TestRefusals(t *testing.T) {
	for text, want := range map[string]bool{
		"I'm sorry, but I can’t assist with that.":   true,
		"I am unable to view images.":                true,
		"I cannot tell where the mug is.":            false,
		"I can't see any objects in these pictures.": false,
		`{"explanation": "I can't help but guess."}`: false,
		"<think>I can't help it</think>A red mug.":   false,
	} {
		if IsRefusal(text) != want {
			t.Errorf("%q: want %v", text, want)
		}
	}
}

func FuzzObject(f *testing.F) {
	for text := range replies {
		f.Add(text[:min(len(text), 500)])
	}
	f.Fuzz(func(t *testing.T, text string) {
		object, err := Object(text, "a")
		if err != nil {
			return
		}
		if again, err := Object(string(object)); !json.Valid(object) || err != nil || string(again) != string(object) {
			t.Fatalf("%q gives %s, which gives %s, %v", text, object, again, err)
		}
	})
}
