package tagged

import (
	"context"
	"slices"
	"strings"
	"testing"

	"rrbench/internal/core/journal"
	"rrbench/internal/core/prompt"
	"rrbench/internal/core/reply"
	"rrbench/internal/core/vocab"
	"rrbench/internal/memory/method"
	"rrbench/internal/model"
)

// written has a window of 30 s for each reply, and a command at 30 s.
func written(t testing.TB, replies ...string) (Method, []method.State) {
	prompts, _ := prompt.Load("")
	m := Method{method.Kit{Vocab: vocab.Standard(), Prompts: prompts, Pictures: 8}, Settings{Ledger: true, Entries: 50}}
	var states []method.State
	for i, said := range replies {
		w := method.Window{
			Pictures: []model.Picture{{Frame: 2 * i, T: float64(30 * i)}, {Frame: 2*i + 1, T: float64(30*i + 15)}},
			Ask: func(_ context.Context, _ method.Call, out any) (bool, error) {
				return reply.Decode(said, out) == nil, nil
			},
		}
		if i == 1 {
			w.Utterances = []journal.Utterance{{T: 30, Text: "Move two eggs."}}
		}
		s, err := m.Write(context.Background(), states, w)
		if err != nil {
			t.Fatal(err)
		}
		states = append(states, s)
	}
	return m, states
}

var day = []string{
	`{"entries": [
		{"picture": 1, "text": "Two soap bottles stand here.", "obj": ["soap dispensers"], "act": "look", "room": "Bathroom", "surf": "sink", "image": true},
		{"picture": 1, "text": "A hat.", "obj": ["hat"], "act": "look", "room": "bathroom", "surf": "shelf"},
		{"picture": 2, "text": "I put an egg down.", "obj": "egg", "act": "Put down", "room": "couch", "surf": "living_room"}]}`,
	`{"entries": [
		{"picture": 1, "text": "I put it on the desk.", "obj": ["potato", "egg"], "act": "place", "room": "bedroom", "surf": "desk", "n": "1"},
		{"picture": 2, "text": "And another.", "obj": ["egg"], "act": "place", "room": "bedroom", "surf": "desk", "n": 2},
		{"picture": 2, "text": "A cat sleeps.", "obj": ["cat"], "act": "look", "room": "hall", "surf": "rug"}]}`,
}

func recall(t *testing.T, m Method, states []method.State, text string) method.Recollection {
	r, err := m.Recall(t.Context(), states, method.Query{Question: journal.Question{Text: text}})
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestTagsAreCheckedAsTheyAreStored(t *testing.T) {
	m, states := written(t, day...)
	for _, want := range []string{"e3 [t=15s] I put an egg down. (act=place, obj=egg, surf=sofa, room=living room)", "A cat sleeps. (act=look, obj=cat)"} {
		if !strings.Contains(m.Text(states), want) {
			t.Errorf("no %q in:\n%s", want, m.Text(states))
		}
	}
}

func TestSearchFindsClassMatesAndNotTheRest(t *testing.T) {
	m, states := written(t, day...)
	r := recall(t, m, states, "Put away the spray bottle.")
	if !strings.Contains(r.Text, "Two soap bottles") || strings.Contains(r.Text, "A hat") || len(r.Pictures) != 1 || !strings.HasPrefix(r.Pictures[0].Caption, "e1") {
		t.Errorf("got %+v", r)
	}
	m.Entries = 1
	if r := recall(t, m, states, "Where are the cats?"); !strings.Contains(r.Text, "A cat sleeps") {
		t.Errorf("got %s", r.Text)
	}
}

func TestTheReaderIsToldOfNoFalseMoveOrVisit(t *testing.T) {
	m, states := written(t, `{"entries": [
		{"picture": 1, "text": "A red hat.", "obj": ["hat"], "act": "look", "room": "kitchen", "surf": "table"},
		{"picture": 2, "text": "A grey hat, next door.", "obj": ["hat"], "act": "look", "room": "bedroom", "surf": "bed"}]}`,
		`{"entries": [{"picture": 1, "text": "The red hat is gone from the table.", "obj": ["hat"], "act": "look", "room": "kitchen"},
		{"picture": 2, "text": "I came in.", "act": "navigate", "room": "bathroom"}]}`)
	text := recall(t, m, states, "Fetch the hat.").Text
	wantIn(t, text, "grey hat: look at 15 s, bed in the bedroom (e2); latest place: bed in the bedroom, last noted at 15 s\n",
		"gone at 30 s (e3); latest place: table in the kitchen, last noted at 0 s, and gone since\n", "rooms: kitchen, bathroom")
	if strings.Contains(text, "previous place") {
		t.Errorf("got:\n%s", text)
	}
}

func TestTimelineAndLedger(t *testing.T) {
	m, states := written(t, day...)
	text := recall(t, m, states, "Put the egg back.").Text
	for _, want := range []string{
		"latest place: desk in the bedroom, last noted at 45 s; previous place: sofa in the living room",
		"In all: place egg/potato -> sofa x1; place egg/potato -> desk x2; rooms: bathroom, living room, bedroom",
		"Since the command at 30 s: place egg/potato -> desk x2; rooms: living room, bedroom",
	} {
		if !strings.Contains(text, want) {
			t.Errorf("no %q in:\n%s", want, text)
		}
	}
	m.Ledger = false
	if text := recall(t, m, states, "Put the egg back.").Text; strings.Contains(text, "Ledger") {
		t.Error("the ledger is still there")
	}
}

func TestTheWriterIsRemindedOfPlacesAndCounts(t *testing.T) {
	m, states := written(t, day[0], `{"entries": [
		{"picture": 1, "text": "I shut the egg in.", "obj": ["egg"], "act": "close", "room": "kitchen", "surf": "fridge"},
		{"picture": 2, "text": "The hat is gone from the shelf.", "obj": ["hat"], "act": "look", "room": "kitchen", "surf": ""}]}`)
	reminder := m.reminder(m.digest(states))
	for _, want := range []string{"close fridge x1", "fridge in the kitchen: egg\n", "shelf in the bathroom: hat\n"} {
		if !strings.Contains(reminder, want) {
			t.Errorf("no %q in:\n%s", want, reminder)
		}
	}
}

func TestAKeptDigestChangesNothingAndIsNotChanged(t *testing.T) {
	m, states := written(t, slices.Repeat(day, 2*digestEvery)...)
	var plain []method.State
	for n, p := range method.States[page](states) {
		p.before = nil
		plain = append(plain, p)
		if got, want := m.reminder(m.digest(states[:n+1])), m.reminder(m.digest(plain)); got != want {
			t.Fatalf("after %d windows:\n%s\nand from the start:\n%s", n+1, got, want)
		}
	}
}

func FuzzWrite(f *testing.F) {
	f.Add(day[0])
	f.Add(`{"entries": {"picture": -4, "text": "a\nb", "obj": null, "n": -1}}`)
	f.Fuzz(func(t *testing.T, said string) {
		m, states := written(t, said)
		recall(t, m, states, "egg")
		for _, e := range joined(states) {
			if strings.Contains(e.String(), "\n") || e.Room != "" && !slices.Contains(m.Vocab.Names(vocab.Room), e.Room) {
				t.Errorf("stored %q", e)
			}
		}
	})
}
