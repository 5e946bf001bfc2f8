package main

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

// layers are the folders of internal/, as in docs/architecture.md. None imports a later one.
var layers = []string{"sys", "core", "model", "memory", "sim", "data", "act", "family", "run", "track", "report", "cli"}

// firstWithTruth is the first layer that knows of the world.
const firstWithTruth = "sim"

func layerOf(path string) int {
	return slices.IndexFunc(layers, func(layer string) bool { return within(path, layer) })
}

func within(path, folder string) bool {
	return strings.HasPrefix(path+"/", "rrbench/internal/"+folder+"/")
}

// reach gives, for each package of internal/, all that it imports, directly or not.
func reach(t *testing.T) map[string][]string {
	t.Helper()
	out, err := exec.Command("go", "list", "-f", `{{.ImportPath}} {{join .Deps " "}}`, "rrbench/internal/...").Output()
	if err != nil {
		t.Fatal(err)
	}
	packages := map[string][]string{}
	for line := range strings.Lines(string(out)) {
		paths := strings.Fields(line)
		packages[paths[0]] = slices.DeleteFunc(paths[1:], func(path string) bool { return !strings.HasPrefix(path, "rrbench/") })
	}
	return packages
}

func TestImportsRunOneWay(t *testing.T) {
	for path, imports := range reach(t) {
		if layerOf(path) < 0 {
			t.Errorf("%s is in no layer", path)
			continue
		}
		for _, other := range imports {
			if layerOf(other) > layerOf(path) {
				t.Errorf("%s reaches %s, of a later layer", path, other)
			}
		}
	}
}

func TestMethodsAndModelsCannotReachTheTruth(t *testing.T) {
	checked := 0
	for path, imports := range reach(t) {
		if !within(path, "memory") && !within(path, "model") && !within(path, "act/controller") {
			continue
		}
		checked++
		for _, other := range imports {
			if layerOf(other) >= slices.Index(layers, firstWithTruth) && !within(other, "act/skill") {
				t.Errorf("%s reaches %s", path, other)
			}
		}
	}
	if checked < 10 {
		t.Errorf("only %d packages were found to check", checked)
	}
}

// ownFamilies lists the tracks that are about particular families.
var ownFamilies = map[string][]string{"track/subtask": {"locate", "nextstep"}, "track/choices": {"locate", "nextstep"}}

func TestOnlyTheListImportsAFamily(t *testing.T) {
	out, err := exec.Command("go", "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, "rrbench/...").Output()
	if err != nil {
		t.Fatal(err)
	}
	imported := 0
	for line := range strings.Lines(string(out)) {
		paths := strings.Fields(line)
		importer := strings.TrimPrefix(paths[0], "rrbench/internal/")
		for _, other := range paths[1:] {
			name, concrete := strings.CutPrefix(other, "rrbench/internal/family/")
			if !concrete {
				continue
			}
			imported++
			if importer != "family" && !slices.Contains(ownFamilies[importer], name) {
				t.Errorf("%s imports %s", importer, other)
			}
		}
	}
	if imported == 0 {
		t.Error("no import of a family was found")
	}
}

func TestResultsDoNotReachTheGeneratorOrTheRenderer(t *testing.T) {
	imports := reach(t)["rrbench/internal/run/results"]
	if len(imports) == 0 {
		t.Fatal("the package was not found")
	}
	for _, other := range imports {
		if within(other, "data/generate") || within(other, "sim/render") {
			t.Errorf("results reaches %s", other)
		}
	}
}
