package main

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestChoiceCoversRareNames(t *testing.T) {
	var all []sighting
	for frame := range 200 {
		all = append(all, sighting{frame: frame, label: label{"mug", "table", "kitchen"}})
	}
	all[7].Object, all[9].Surface = "vase", "cart"
	chosen := choose(all, 10, rand.New(rand.NewPCG(1, 0)))
	for _, frame := range []int{7, 9} {
		if len(chosen) != 10 || !slices.ContainsFunc(chosen, func(s sighting) bool { return s.frame == frame }) {
			t.Errorf("want 10 frames with number %d among them, got %v", frame, chosen)
		}
	}
}

func TestScoreTakesSynonymsAndCountsSilenceAsWrong(t *testing.T) {
	key, answers := filepath.Join(t.TempDir(), "key.json"), filepath.Join(t.TempDir(), "answers.json")
	const frame = `{"object": "mug", "surface": "sofa", "room": "bedroom"}`
	for path, text := range map[string]string{
		key:     `{"1": ` + frame + `, "2": ` + frame + `, "3": {"object": "moka pot", "surface": "bed", "room": "kitchen"}, "4": {"object": "pot", "surface": "bed", "room": "kitchen"}}`,
		answers: `{"1": {"object": "cup", "surface": "Couch", "room": "bedroom"}, "3": {"object": "Moka pot"}, "4": {"object": "moka pot"}}`,
	} {
		if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	var out strings.Builder
	if err := score(&out, key, answers); err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{`1: mug taken for "cup"`, `4: pot taken for "moka pot"`, "object: 1 of 4", "surface: 1 of 4", "room: 1 of 4"} {
		if !strings.Contains(out.String(), want) {
			t.Errorf("no %q in:\n%s", want, &out)
		}
	}
}
