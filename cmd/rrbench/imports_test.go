package main

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

// layers are the folders of internal/, as in docs/architecture.md. None imports a later layer.
var layers = [][]string{
	{"vocab", "journal", "fact", "textfile", "folder", "reply", "prompt", "child", "table", "stats", "progress", "version", "lists", "expect"},
	{"model", "method", "harness", "execution/skill", "execution/controller"},
	{"mesh", "shape", "route", "house", "world", "render", "video", "recording"},
	{"task", "dataset", "importer", "generate"},
	{"execution/env", "execution/goal", "family", "prior", "audit"},
	{"store", "run", "results", "slurm"},
	{"execution", "subtask", "choices", "ask", "explain", "pages"},
	{"cli", "runtest"},
}

// blind counts the first layers, which know nothing of the world and its truths.
const blind = 2

func layerOf(path string) int {
	return slices.IndexFunc(layers, func(layer []string) bool {
		return slices.ContainsFunc(layer, func(folder string) bool { return within(path, folder) })
	})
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
		if !within(path, "method") && !within(path, "model") && !within(path, "harness") && !within(path, "execution/controller") {
			continue
		}
		checked++
		for _, other := range imports {
			if layer := layerOf(other); layer < 0 || layer >= blind {
				t.Errorf("%s reaches %s", path, other)
			}
		}
	}
	if checked < 10 {
		t.Errorf("only %d packages were found to check", checked)
	}
}
