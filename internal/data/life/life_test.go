package life

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"rrbench/internal/core/journal"
	"rrbench/internal/core/vocab"
	"rrbench/internal/sim/house"
	"rrbench/internal/sim/world"
	"rrbench/internal/sys/expect"
	"rrbench/internal/sys/lists"
)

func lived(d Dials, seed uint64) *Life {
	return expect.Value(Live(house.GenerateFamily("home", seed, d.Things), nil, vocab.Standard(), d, seed))
}

func TestALifeHasItsDials(t *testing.T) {
	for seed, d := range []Dials{{15, 3, 80, [2]int{3, 3}}, {24, 1, 60, [2]int{1, 1}}} {
		l := lived(d, uint64(seed))
		scene := l.Scenes[0]
		if l.Journal.Frames != d.Minutes*d.Days*minute || len(l.Journal.Days) != d.Days || len(scene.Things) != d.Things || len(scene.People) != d.People[0] {
			t.Errorf("%+v gave %d frames, %d days, %d things and %d people", d, l.Journal.Frames, len(l.Journal.Days), len(scene.Things), len(scene.People))
		}
		expect.NoError(t, l.Timeline.Check(scene))
		checkTwin(t, l)
		checkStays(t, l)
		if again := lived(d, uint64(seed)); !reflect.DeepEqual(again.Timeline, l.Timeline) || !reflect.DeepEqual(again.Journal, l.Journal) {
			t.Error("one seed gave two lives")
		}
	}
}

func checkTwin(t *testing.T, l *Life) {
	t.Helper()
	own, twin := lists.Map(l.Scenes[0].Things, journal.Thing.String), lists.Map(l.Scenes[1].Things, journal.Thing.String)
	moved := lists.Where(lists.Indices(len(own)), func(i int) bool { return own[i] != twin[i] })
	if 3*len(moved) < 2*len(own) || !slices.Equal(slices.Sorted(slices.Values(own)), slices.Sorted(slices.Values(twin))) {
		t.Errorf("the twin must have the same looks, mostly on other things; %d of %d are", len(moved), len(own))
	}
	for _, job := range l.Jobs {
		if thing := job.Things[0]; l.Scenes[0].Things[thing].Category != l.Scenes[1].Things[thing].Category {
			t.Errorf("%q is about other things in the twin", job.Terms[0].Said.Text)
		}
	}
}

// checkStays holds the stays, which follow the events, to the states of frames between them.
func checkStays(t *testing.T, l *Life) {
	t.Helper()
	for frame := 0; frame < l.Journal.Frames; frame += 997 {
		state := l.Timeline.At(frame)
		for thing := range state.Things {
			stay, rest := l.Stay(thing, frame), l.Scenes[0].Rest(state, thing)
			if stay.Piece != rest.Piece || stay.Held != rest.Held || rest.Piece == world.None && !rest.Held && !rest.Away {
				t.Fatalf("frame %d: thing %d is at %+v, and its stay says %+v", frame, thing, rest, stay.Rest)
			}
		}
	}
}

func TestGroupsUseTheVocabulary(t *testing.T) {
	v := expect.Value(vocab.Standard().With(vocab.Household()))
	for _, g := range groups() {
		for kind, words := range map[vocab.Kind][]string{vocab.Object: g.things, vocab.Surface: slices.Concat(g.on, g.inside), vocab.Room: g.never} {
			for _, word := range words {
				if word != "" && !slices.Contains(v.Names(kind), word) {
					t.Errorf("%q is no %s", word, kind)
				}
			}
		}
	}
}

func TestDialsPastTheLimitsAreRefused(t *testing.T) {
	people := [2]int{2, 2}
	for want, d := range map[string]Dials{
		"--minutes": {5, 1, 80, people}, "--days": {60, 0, 80, people}, "--things": {60, 1, 501, people},
		"--people": {60, 1, 80, [2]int{7, 7}}, "100 hours": {60, 101, 80, people},
	} {
		if err := d.Check(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v: got %v, want a word on %s", d, err, want)
		}
	}
	expect.NoError(t, Dials{60, 100, 500, people}.Check())
}
