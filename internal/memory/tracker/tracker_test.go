package tracker

import (
	"context"
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"rrbench/internal/core/fact"
	"rrbench/internal/core/journal"
	"rrbench/internal/core/prompt"
	"rrbench/internal/core/reply"
	"rrbench/internal/core/vocab"
	"rrbench/internal/memory/method"
	"rrbench/internal/model"
)

func newMethod() Method {
	prompts, _ := prompt.Load("")
	return Method{method.Kit{Vocab: vocab.Standard(), Prompts: prompts, Pictures: 8}}
}

// wrote gives the state of a window with one picture for each 7.5 s, and this reply.
func wrote(said string, pictures int) []method.State {
	w := method.Window{Ask: func(_ context.Context, _ method.Call, out any) (bool, error) {
		return reply.Decode(said, out) == nil, nil
	}}
	for i := range pictures {
		w.Pictures = append(w.Pictures, model.Picture{Frame: i, T: 7.5 * float64(i)})
	}
	state, _ := newMethod().Write(context.Background(), nil, w)
	return []method.State{state}
}

// saw writes reports from lines such as "kitchen | table: red mug, blue pen | hold: hat".
func saw(lines ...string) []method.State {
	var pictures []map[string]any
	for i, line := range lines {
		fields := strings.Split(line, " | ")
		picture, surfaces := map[string]any{"picture": i + 1, "room": fields[0]}, []any{}
		for _, field := range fields[1:] {
			switch name, things, _ := strings.Cut(field, ": "); name {
			case "hold":
				picture["holding"] = things
			case "press":
				picture["pressing"] = things
			default:
				surfaces = append(surfaces, map[string]any{"name": name, "on": strings.Split(things, ", ")})
			}
		}
		picture["surfaces"] = surfaces
		pictures = append(pictures, picture)
	}
	said, _ := json.Marshal(map[string]any{"pictures": pictures})
	return wrote(string(said), len(lines))
}

// slipping is a stretch elsewhere in which the writer shows that it makes slips.
var slipping = []string{
	"bathroom | sink: white sponge", "bathroom | cart: white sponge", "bathroom | sink: white sponge", "bathroom | sink: white sock",
	"bathroom | sink: white sponge", "kitchen | sink: white sponge", "bathroom | sink: white sponge", "bathroom | sink: white sponge",
}

func recall(t testing.TB, states []method.State, q journal.Question) method.Recollection {
	r, err := newMethod().Recall(context.Background(), states, method.Query{Question: q})
	if err != nil {
		t.Fatal(err)
	}
	return r
}

// places gives the stays of each thing of a kind, as a reader of the recalled facts finds them.
func places(t *testing.T, question, category string, lines ...string) string {
	text := recall(t, saw(lines...), journal.Question{Text: question}).Text
	t.Log(text)
	var things []string
	for _, h := range fact.Histories(fact.Read(text), category) {
		var stays []string
		for _, stay := range h.Stays {
			stays = append(stays, stay.Room+" "+stay.Surface)
		}
		things = append(things, strings.Join(stays, " > "))
	}
	slices.Sort(things)
	return strings.Join(things, "; ")
}

func TestHistoriesSurviveMistakes(t *testing.T) {
	for name, c := range map[string]struct {
		question, want string
		lines          []string
	}{
		"a drifting name": {"Put the mug back.", "kitchen table > bedroom bed", []string{
			"kitchen | table: red cup", "kitchen | table | hold: red mug", "bedroom | bed | hold: red vase", "bedroom | bed: red candle", "bedroom | bed: red mug"}},
		"a name never given": {"Fetch the mug.", "kitchen table", []string{"kitchen | table: red cup", "kitchen | table: red cup"}},
		"drifting furniture": {"Put the mug back.", "kitchen table", []string{
			"kitchen | table: red mug, blue pen", "kitchen | table: red mug, blue pen", "kitchen | desk: red mug, blue pen"}},
		"a drifting room": {"Fetch the mug.", "bedroom bed", []string{"bedroom | bed", "kitchen | bed: red mug", "bedroom | bed"}},
		"overlooked where it was put": {"Fetch the mug.", "kitchen table > bedroom bed", []string{
			"kitchen | table: red mug", "kitchen | table | hold: red mug", "bedroom | hold: red mug", "bedroom | bed", "bedroom | bed"}},
		"overlooked for a while": {"Fetch the mug.", "kitchen table", []string{
			"kitchen | table: red mug", "kitchen | table", "kitchen | table", "kitchen | table: red mug"}},
		"a drifting colour": {"Fetch all the mugs.", "kitchen table", []string{
			"kitchen | table: red mug", "kitchen | table: red mug", "kitchen | table: orange mug", "kitchen | table: red mug", "kitchen | table: red mug"}},
		"two of a kind": {"Fetch all the mugs.", "bedroom bed; kitchen table", []string{
			"kitchen | table: red mug", "kitchen | table: red mug", "bedroom | bed: blue mug", "bedroom | bed: blue mug"}},
		"one of two by its colour": {"Fetch the blue mug.", "bedroom bed", []string{
			"kitchen | table: red mug", "kitchen | table: red mug", "kitchen | table: red mug", "bedroom | bed: blue mug"}},
		"moved by somebody else": {"Put the mug back.", "kitchen table > bedroom bed", []string{
			"kitchen | table: red mug", "kitchen | table: red mug", "bedroom | bed", "bedroom | bed", "kitchen | table", "kitchen | table",
			"bedroom | bed: red mug", "bedroom | bed: red mug"}},
	} {
		t.Run(name, func(t *testing.T) {
			if got := places(t, c.question, "mug", slices.Concat(slipping, c.lines)...); got != c.want {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}

func TestOnlyAFaultlessWriterIsTakenAtItsWord(t *testing.T) {
	lines := slices.Concat(slices.Repeat([]string{"kitchen | table: red mug, blue pen"}, 20), []string{"kitchen | sink", "kitchen | sink", "kitchen | chair: red mug"})
	if got := places(t, "Fetch the mug.", "mug", lines...); got != "kitchen table > kitchen chair" {
		t.Errorf("from a faultless writer: %q", got)
	}
	if got := places(t, "Fetch the mug.", "mug", slices.Concat(slipping, lines)...); got != "kitchen table" {
		t.Errorf("from a careless writer: %q", got)
	}
}

func TestActionsComeFromChangesOfState(t *testing.T) {
	got := newMethod().Text(saw(
		"kitchen | table: red mug", "kitchen | table: red mug", "kitchen | table | hold: red mug", "bedroom | bed | hold: red mug", "bedroom | floor: red mug"))
	want := `[t=0s] I am in the kitchen.
[t=0s] I see the red mug on the table in the kitchen.
[t=7.5s] I see the red mug on the table in the kitchen.
[t=15s] I picked up the red mug from on the table in the kitchen.
[t=22.5s] I entered the bedroom.
[t=30s] I dropped the red mug and it came to rest on the floor in the bedroom.`
	if got != want {
		t.Errorf("got:\n%s", got)
	}
}

func TestCounts(t *testing.T) {
	const idle, down = "kitchen | table: black toaster", "kitchen | table: black toaster | press: black toaster"
	for want, lines := range map[string][]string{
		// One press shows in two pictures, and in another the toaster is not listed on its surface.
		"toaster pressed x3": {idle, down, down, idle, down, idle, "kitchen | table | press: toaster", idle},
		// A picture that overlooks the toaster is no press.
		"toaster pressed x2": slices.Concat(slipping, []string{idle, down, idle, "kitchen | table", idle, down}),
		// The reader is told that nothing was missed.
		"It was not pressed while I faced its place: 3 pictures, from [t=30s] to [t=45s].":     {idle, down, idle, down, idle, idle, idle, "bedroom | bed"},
		"It was neither held nor pressed while I saw it: 2 pictures, from [t=0s] to [t=7.5s].": {idle, idle},
		"it was not reported there: 1 picture, at [t=15s].":                                    {idle, idle, "kitchen | table"},
		// Two eggs look exactly alike.
		"egg moved to the bed in the bedroom x2": {
			"kitchen | table: white egg, white egg, white egg", "kitchen | table: white egg, white egg | hold: white egg", "bedroom | bed: white egg",
			"kitchen | table: white egg, white egg", "kitchen | table: white egg | hold: white egg", "bedroom | bed: white egg, white egg"},
	} {
		q := journal.Question{Commands: []journal.Utterance{{Text: "Press the toaster and move the eggs."}}}
		if text := recall(t, saw(lines...), q).Text; !strings.Contains(text, want) {
			t.Errorf("no %q in:\n%s", want, text)
		}
	}
}

func TestPicturesShowEachEndOfAMove(t *testing.T) {
	states := saw("kitchen | table: red mug", "kitchen | table: red cup", "kitchen | hold: red mug", "bedroom | bed: red mug", "bedroom | desk: blue pen")
	got := recall(t, states, journal.Question{Text: "Put the mug back."}).Pictures
	if len(got) != 2 || got[0].Frame != 0 || got[1].Frame != 3 {
		t.Errorf("got %v", got)
	}
}

func TestARealModelsWordsAreRead(t *testing.T) {
	got := newMethod().Text(wrote("Sure!\n```json\n"+`{"pictures": [{"picture": "0", "room": "Living Room (probably)", "holding": "none", "pressing": null,
		"surfaces": [{"name": "wooden coffee table", "room": "", "open": "false", "inside": "", "on": ["a dark gray TV remote", "orange", {"colour": "red", "name": "mug"}]}]}]}`+"\n```", 1))
	for _, thing := range []string{"grey remote control", "orange", "red mug"} {
		if !strings.Contains(got, "I see the "+thing+" on the coffee table in the living room.") {
			t.Errorf("no %s in:\n%s", thing, got)
		}
	}
	if strings.Contains(got, "hold") {
		t.Errorf("the gripper is not empty in:\n%s", got)
	}
}

func TestEverySightingEndsUpInOneTrack(t *testing.T) {
	things := rapid.SampledFrom([]string{"red mug", "red cup", "mug", "blue pen", "cat", ""})
	line := rapid.Custom(func(t *rapid.T) string {
		line := rapid.SampledFrom([]string{"kitchen", "bedroom", "hall", ""}).Draw(t, "room")
		for _, name := range rapid.SliceOfN(rapid.SampledFrom([]string{"table", "bed", "floor", "rug", "hold", "press"}), 0, 4).Draw(t, "surfaces") {
			line += " | " + name + ": " + things.Draw(t, "thing") + ", " + things.Draw(t, "thing")
		}
		return line
	})
	rapid.Check(t, func(rt *rapid.T) {
		states := saw(rapid.SliceOfN(line, 0, 25).Draw(rt, "lines")...)
		a := newMethod().account(states, shifted, journal.Question{})
		all := slices.Sorted(slices.Values(slices.Concat(a.tracks...)))
		if len(all) != len(a.sightings) || len(slices.Compact(all)) != len(a.sightings) {
			rt.Fatalf("tracks %v for %d sightings", a.tracks, len(a.sightings))
		}
		for _, track := range a.tracks {
			if len(slices.CompactFunc(slices.Clone(track), func(i, j int) bool { return a.sightings[i].frame == a.sightings[j].frame })) < len(track) {
				rt.Fatalf("track %v is in two places at once", track)
			}
		}
		recall(t, states, journal.Question{Text: "Put the mug and the cat back."})
	})
}

func FuzzWrite(f *testing.F) {
	f.Add(`{"pictures": [{"picture": 1, "room": "kitchen", "surfaces": [{"name": "desk", "open": true, "inside": ["red mug"]}], "holding": "pen"}]}`)
	f.Add(`{"pictures": {"picture": 2, "pressing": "kettle"}}`)
	f.Fuzz(func(t *testing.T, said string) {
		states := wrote(said, 3)
		recall(t, states, journal.Question{Text: "Put the mug back.", Commands: []journal.Utterance{{Text: "Move the mug to the desk."}}})
		for line := range strings.Lines(newMethod().Text(states)) {
			if len(fact.Read(line)) != 1 {
				t.Errorf("%q is no fact", line)
			}
		}
	})
}

func BenchmarkExplainTenMinutes(b *testing.B) {
	visit := slices.Concat(slipping, []string{
		"kitchen | table: red mug, blue pen | sink | fridge", "kitchen | desk: red cup | sink | fridge", "kitchen | table: blue pen | chair | hold: red mug",
		"bedroom | bed: green hat | dresser | hold: red mug", "bedroom | bed: green hat, red mug | shelf: grey laptop", "bedroom | sofa: green sock | shelf: grey laptop",
		"living room | sofa: pink pillow | tv stand: black remote | armchair", "living room | sofa: pink pillow | tv stand: black phone | cart"})
	frames := method.Last[*page](saw(slices.Repeat(visit, 5)...)).Frames
	for b.Loop() {
		explain(vocab.Standard(), frames, shifted)
	}
}
