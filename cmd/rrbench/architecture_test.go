package main

import (
	"maps"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"rrbench/internal/sys/expect"
)

var codeSpan = regexp.MustCompile("`([^`]+)`")

// documented reads the table of layers. A row that names no layer carries on the one above.
func documented(t *testing.T) (order, packages []string) {
	t.Helper()
	page := string(expect.Value(os.ReadFile("../../docs/architecture.md")))
	_, section, _ := strings.Cut(page, "## Layers")
	section, _, _ = strings.Cut(section, "\n## ")
	for line := range strings.Lines(section) {
		cells := strings.Split(line, "|")
		if len(cells) < 4 {
			continue
		}
		if layer := codeSpan.FindStringSubmatch(cells[1]); layer != nil {
			order = append(order, layer[1])
		}
		for _, name := range codeSpan.FindAllStringSubmatch(cells[2], -1) {
			packages = append(packages, path.Join(order[len(order)-1], name[1]))
		}
	}
	return order, packages
}

func TestTheArchitecturePageMatchesTheFolders(t *testing.T) {
	order, named := documented(t)
	if !slices.Equal(order, layers) {
		t.Errorf("docs/architecture.md has the layers %v, want %v", order, layers)
	}
	existing := reach(t)
	for _, name := range named {
		if _, ok := existing["rrbench/internal/"+name]; !ok {
			t.Errorf("docs/architecture.md names %s, which is no package", name)
		}
	}
	for _, full := range slices.Sorted(maps.Keys(existing)) {
		name := strings.TrimPrefix(full, "rrbench/internal/")
		if !slices.Contains(named, name) && !slices.Contains(order, name) {
			t.Errorf("docs/architecture.md lacks %s: add it to the table of layers", name)
		}
	}
}
