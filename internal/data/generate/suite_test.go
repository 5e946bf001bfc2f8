package generate_test

import (
	"os"
	"strings"
	"testing"

	"rrbench/internal/data/generate"
	"rrbench/internal/data/suite"
	"rrbench/internal/family"
	"rrbench/internal/sys/expect"
)

// A suite's name is a promise: if this fails, undo the change, or give the suite a new name.
func TestTheNamedSuitesComeOutAsTheyDid(t *testing.T) {
	names := os.Getenv("RRBENCH_SUITES")
	if names == "" {
		t.Skip("takes four minutes of CPU; set RRBENCH_SUITES=short-1,hour-1,week-1")
	}
	for _, s := range generate.Suites {
		if !strings.Contains(names, s.Name) {
			continue
		}
		data, _ := generated(t, generate.Options{Contexts: s.Contexts, Dials: s.Dials, Families: family.All})
		if got := expect.Value(data.Hashes()); got != suite.Named[s.Name] {
			t.Errorf("%s has the hashes %q", s.Name, got)
		}
	}
}
