package env

import (
	"bytes"
	"encoding/json"
	"math"
	"strings"
	"testing"

	"github.com/paulmach/orb"

	"rrbench/internal/act/skill"
	"rrbench/internal/core/journal"
	"rrbench/internal/core/vocab"
	"rrbench/internal/data/recording"
	"rrbench/internal/sim/house"
	"rrbench/internal/sim/world"
)

// studio is a kitchen that opens onto a living room, with two chairs and a table whose edge is on the boundary.
func studio(t testing.TB, mugOn int) *Kinematic {
	floor := func(x float64) orb.Ring { return orb.Ring{{x, 0}, {x + 4, 0}, {x + 4, 4}, {x, 4}, {x, 0}} }
	piece := func(name string, x, y, depth, width, height float64) house.Piece {
		return house.Piece{Name: name, Blocks: []house.Block{{Centre: orb.Point{x, y}, Yaw: math.Pi, Depth: depth, Width: width, Height: height}}}
	}
	scene := &world.Scene{Things: []journal.Thing{{Category: "mug"}}, House: &house.House{
		Palette: "dev", Rooms: []house.Room{{Type: "kitchen", Floor: floor(0)}, {Type: "living room", Floor: floor(4)}},
		Furniture: []house.Piece{piece("table", 3.9, 2, 0.9, 1.5, 0.75), piece("chair", 1.5, 0.5, 0.48, 0.48, 0.92), piece("chair", 1.5, 3.5, 0.48, 0.48, 0.92)},
	}}
	w := world.Begin(scene, 1)
	if err := w.Put(0, world.Target{Piece: mugOn}); err != nil {
		t.Fatal(err)
	}
	rec := recording.NewDrawn(&journal.Journal{Frames: 1, Cameras: []string{journal.Exo1}}, scene, w.Timeline())
	k := NewKinematic(func(Start) (recording.Recording, error) { return rec, nil })
	if err := k.Reset(t.Context(), Start{Policy: Perfect}); err != nil {
		t.Fatal(err)
	}
	return k
}

func TestFurnitureAtARoomsEdgeBelongsToThatRoom(t *testing.T) {
	for _, surface := range []string{"table", "desk"} { // no desk stands there, so the word can only mean the table
		k := studio(t, 0)
		o := k.navigate(skill.Command{Room: "kitchen", Surface: surface, Object: "mug"})
		if s, _ := k.State(t.Context()); o.Result != skill.OK || s.Room != "kitchen" || s.Things[0].Spot != (journal.Spot{Room: "kitchen", Surface: "table"}) {
			t.Errorf("%+v, %+v", o, s)
		}
	}
}

func TestWhereAThingLiesDoesNotChooseAmongFurniture(t *testing.T) {
	var stories []string
	for _, chair := range []int{1, 2} {
		k, story := studio(t, chair), ""
		for range 2 {
			story += string(k.navigate(skill.Command{Room: "kitchen", Surface: "chair", Object: "mug"}).Result) + " "
		}
		stories = append(stories, story)
	}
	if all := strings.Join(stories, "| "); all != "ok ok | absent ok " && all != "absent ok | ok ok " {
		t.Errorf("the same chair must come first either way: %s", all)
	}
}

func TestMeasuredRates(t *testing.T) {
	for distance, want := range map[float64]float64{0.45: 0.12, 0.65: 0.08} {
		const draws = 20000
		lifted := 0.0
		for seed := range uint32(draws / 10) {
			k := Kinematic{start: Start{Policy: Measured, Seed: seed}}
			for range 10 {
				if k.grasps(distance) {
					lifted++
				}
			}
		}
		if math.Abs(lifted/draws-want) > 0.007 {
			t.Errorf("at %g m, %.3f of picks work", distance, lifted/draws)
		}
	}
}

func FuzzState(f *testing.F) {
	f.Add(`{"steps": 3, "room": "LivingRoom", "things": [{"category": "Mugs", "room": "kitchen", "surface": "couch"}, {"category": "egg", "held": true}]}`)
	f.Add(`{"steps": -1, "room": "kitchen", "entered": ["attic"]}`)
	f.Fuzz(func(t *testing.T, line string) {
		var s State
		v := vocab.Standard()
		if json.Unmarshal([]byte(line), &s) != nil || NewRemote("", 0, v).standardise(&s) != nil {
			return
		}
		for _, thing := range s.Things {
			if thing.Category != v.Name(vocab.Object, thing.Category) || thing.Surface != v.Name(vocab.Surface, thing.Surface) || (thing.Held || thing.Away) != (thing.Surface == "") {
				t.Errorf("%+v is not in standard form", thing)
			}
		}
	})
}

func FuzzServe(f *testing.F) {
	for _, line := range []string{
		`{"op": "state"}`, `{"op": "do", "skill": "pick", "object": "mug"}`, `{"op": "observe", "camera": "tail"}`, `{"op": "do"}`, `[`,
		`{"op": "reset", "protocol": 2}`, `{"op": "reset", "protocol": 1, "policy": "perfect", "frame": -4}`, `{"op": "do", "skill": "place", "surface": "floor"}`,
	} {
		f.Add(line)
	}
	f.Fuzz(func(t *testing.T, line string) {
		line = "{" + strings.TrimPrefix(strings.ReplaceAll(line, "\n", " "), "{")
		var out bytes.Buffer
		if err := Serve(t.Context(), studio(t, 0), strings.NewReader(line+"\n\n"+`{"op": "state"}`), &out); err != nil {
			t.Fatal(err)
		}
		answers := strings.Split(strings.TrimSpace(out.String()), "\n")
		if len(answers) != 2 || !json.Valid([]byte(answers[0])) || !json.Valid([]byte(answers[1])) {
			t.Errorf("two messages got %q", answers)
		}
	})
}
